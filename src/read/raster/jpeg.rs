//! Whether a JPEG file is whole. A decoder paints what is missing grey, which could hide an axis.

use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A whole file ends its last scan.
pub fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the first scan may hold a thumbnail, which has an end of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &END_OF_IMAGE).is_none()
}

/// Its pixels, unless its scans break the format. Many sound files have flaws in their headers, which pass.
pub fn strictly(jpeg: &[u8]) -> Option<RgbImage> {
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options.set_strict_mode(false));
    decoder.decode_headers().ok()?;
    decoder.set_options(options.set_strict_mode(true));
    let (pixels, (width, height)) = (decoder.decode().ok()?, decoder.dimensions()?);
    RgbImage::from_raw(width as u32, height as u32, pixels)
}
