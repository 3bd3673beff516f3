//! Image files to pixels, the right way up.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::read::{ReadError, limits};

/// Each text chunk may unpack to 2 MiB.
const MOST_CHUNKS: usize = 32;

fn name(format: ImageFormat) -> Option<&'static str> {
    Some(match format {
        ImageFormat::Png => "PNG",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        ImageFormat::Gif => "GIF",
        ImageFormat::Tiff => "TIFF",
        ImageFormat::Bmp => "BMP",
        _ => return None,
    })
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The size is checked in pixels instead, which is the limit that users can understand.
    reader.no_limits();
    reader.into_decoder()
}

/// How many pixels an image file declares, from its header alone.
pub fn pixel_count(bytes: &[u8]) -> Option<u64> {
    let (width, height) = decoder(bytes, image::guess_format(bytes).ok()?).ok()?.dimensions();
    Some(u64::from(width) * u64::from(height))
}

/// The first frame of an image file, and the text of its metadata.
pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<(DynamicImage, String), ReadError> {
    let name = name(format).ok_or(ReadError::UnknownFormat)?;
    let damaged = |cause: ImageError| ReadError::damaged(name, cause);
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(ReadError::damaged(name, "the file is cut short"));
    }
    let mut decoder = decoder(bytes, format).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::require(u64::from(width) * u64::from(height), limits::PIXELS, "pixels")?;
    if width == 0 || height == 0 {
        return Err(ReadError::damaged(name, "it has no pixels"));
    }
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok((image, png_text(bytes).unwrap_or_default()))
}

/// The decoder paints what is missing grey, which would hide the horizontal axis. A whole file ends its last scan.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let last = |marker: u8| memchr::memmem::rfind(jpeg, &[0xff, marker]);
    let (start_of_scan, end_of_image) = (last(0xda), last(0xd9));
    // Phones append other data, so an end anywhere past the first scans will do.
    end_of_image < start_of_scan && end_of_image.is_none_or(|end| end < jpeg.len() / 8)
}

/// The text chunks, which may be compressed, and may follow the pixels.
fn png_text(bytes: &[u8]) -> Option<String> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let last_data = memchr::memmem::rfind(bytes, b"IDAT")?;
    // To reach those, the decoder goes over the pixels once more.
    if [b"tEXt", b"zTXt", b"iTXt"].iter().any(|name| memchr::memmem::find(&bytes[last_data..], *name).is_some()) {
        reader.finish().ok()?;
    }
    let info = reader.info();
    let plain = info.uncompressed_latin1_text.iter().map(|chunk| chunk.text.clone());
    // `decompress_text` has a limit on the size, which `get_text` alone has not.
    let packed = info.compressed_latin1_text.iter().cloned();
    let packed = packed.filter_map(|mut chunk| chunk.decompress_text().and_then(|()| chunk.get_text()).ok());
    let unicode = info.utf8_text.iter().cloned();
    let unicode = unicode.filter_map(|mut chunk| chunk.decompress_text().and_then(|()| chunk.get_text()).ok());
    Some(plain.chain(packed.take(MOST_CHUNKS)).chain(unicode.take(MOST_CHUNKS)).collect::<Vec<_>>().join("\n"))
}
