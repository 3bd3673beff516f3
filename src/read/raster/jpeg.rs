//! Detects truncated and corrupt JPEG files. A lenient decoder fills the gaps with grey, which could hide an axis.

use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Whether the end-of-image marker is missing.
pub fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Skip the segments before the first scan: a thumbnail there has its own end marker.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &END_OF_IMAGE).is_none()
}

/// Decodes the scans in strict mode, but the headers leniently: many usable files have flawed headers.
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
