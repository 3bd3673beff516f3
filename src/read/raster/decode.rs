//! Decodes image files, applying their EXIF orientation.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use super::{flatten, jpeg, tiff};
use crate::model::{Location, Origin};
use crate::read::{Content, ReadError, Visitor, limits};

/// Limits the PNG text chunks that are decompressed, since each may expand to 2 MiB.
const MOST_CHUNKS: usize = 32;
const POINTS_PER_INCH: f64 = 72.0;
const MIDDLE_FRAMES: &str = "the frames between its first and its last are not read";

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

/// How many pixels an image file declares for its largest page, from its headers alone.
pub fn pixel_count(bytes: &[u8]) -> Option<u64> {
    if tiff::is_one(bytes) {
        return tiff::pages(bytes).ok()?.iter().map(|page| page.pixels).max();
    }
    let (width, height) = decoder(bytes, image::guess_format(bytes).ok()?).ok()?.dimensions();
    Some(u64::from(width) * u64::from(height))
}

/// The format of an image file, if it is one.
pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    if tiff::is_one(bytes) { Some(ImageFormat::Tiff) } else { image::guess_format(bytes).ok() }
}

/// Visits a picture, each page of a TIFF, or the first and the last frame of an animation.
pub fn pictures(bytes: &[u8], format: ImageFormat, visit: &mut Visitor) -> Result<(), ReadError> {
    let points = dots_per_inch(bytes).map(|dots| POINTS_PER_INCH / dots);
    let origin = Origin { points, ..Origin::from_metadata(&png_text(bytes).unwrap_or_default()) };
    let at = |page, frame| Origin { location: Location { page, frame, ..Location::default() }, ..origin.clone() };
    if format == ImageFormat::Tiff {
        let (pages, mut copy) = (tiff::pages(bytes)?, bytes.to_vec());
        return (1..).zip(&pages).try_for_each(|(number, page)| {
            visit(at((pages.len() > 1).then_some(number), None), Content::Pixels(&flatten(page.decode(&mut copy)?)))
        });
    }
    let first = flatten(still(bytes, format)?);
    let last = last_frame(bytes, format);
    let has_middle = last.as_ref().is_ok_and(|last| last.as_ref().is_some_and(|(number, _)| *number > 2));
    let at = |frame| Origin { omission: has_middle.then_some(MIDDLE_FRAMES), ..at(None, frame) };
    visit(at(None), Content::Pixels(&first))?;
    match last {
        Ok(Some((number, last))) if last != first => visit(at(Some(number)), Content::Pixels(&last)),
        Ok(_) => Ok(()),
        Err(cause) => visit(at(None), Content::unread(&format!("its last frame was not read: {cause}"))),
    }
}

fn frames(bytes: &[u8], format: ImageFormat) -> Result<Option<Frames<'_>>, ImageError> {
    Ok(match format {
        ImageFormat::Gif => Some(GifDecoder::new(Cursor::new(bytes))?.into_frames()),
        ImageFormat::WebP => {
            Some(WebPDecoder::new(Cursor::new(bytes))?).filter(WebPDecoder::has_animation).map(|it| it.into_frames())
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::new(Cursor::new(bytes))?;
            decoder.is_apng()?.then(|| decoder.apng()).transpose()?.map(|it| it.into_frames())
        }
        _ => None,
    })
}

/// The last frame of an animation and its number, from 1. Each frame is drawn over earlier ones, so all are decoded.
fn last_frame(bytes: &[u8], format: ImageFormat) -> Result<Option<(u32, RgbImage)>, ReadError> {
    let damaged = |cause: ImageError| ReadError::damaged("animation", cause);
    let mut last = None;
    for (number, frame) in (1..).zip(frames(bytes, format).map_err(damaged)?.into_iter().flatten()) {
        let frame = frame.map_err(damaged)?.into_buffer();
        let pixels = u64::from(number - 1) * u64::from(frame.width()) * u64::from(frame.height());
        limits::require(pixels, limits::ANIMATED_PIXELS, "pixels in all frames")?;
        last = (number > 1).then_some((number, frame));
    }
    Ok(last.map(|(number, frame)| (number, flatten(frame.into()))))
}

/// The first frame or page of an image file.
pub(super) fn still(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, ReadError> {
    let name = name(format).ok_or(ReadError::UnknownFormat)?;
    let damaged = |cause: ImageError| ReadError::damaged(name, cause);
    if format == ImageFormat::Jpeg && jpeg::is_cut_short(bytes) {
        return Err(ReadError::damaged(name, "the file is cut short"));
    }
    let mut decoder = decoder(bytes, format).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    limits::require(u64::from(width) * u64::from(height), limits::PIXELS, "pixels")?;
    if width == 0 || height == 0 {
        return Err(ReadError::damaged(name, "it has no pixels"));
    }
    let orientation = decoder.orientation();
    let mut image = match format {
        ImageFormat::Jpeg => {
            jpeg::strictly(bytes).ok_or_else(|| ReadError::damaged(name, "its pixels are corrupt"))?.into()
        }
        _ => DynamicImage::from_decoder(decoder).map_err(damaged)?,
    };
    if let Ok(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

/// The resolution that a PNG, a JPEG or a TIFF file states.
fn dots_per_inch(bytes: &[u8]) -> Option<f64> {
    const INCH_IN_METRES: f64 = 0.0254;
    let dots = match bytes {
        // The unit of a JFIF header is an inch or a centimetre.
        [0xff, 0xd8, 0xff, 0xe0, _, _, b'J', b'F', b'I', b'F', 0, _, _, unit @ (1 | 2), high, low, ..] => {
            f64::from(u16::from_be_bytes([*high, *low])) * if *unit == 1 { 1.0 } else { 100.0 * INCH_IN_METRES }
        }
        _ if tiff::is_one(bytes) => tiff::dots_per_inch(bytes)?,
        _ => {
            let stated = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
            (stated.unit == png::Unit::Meter).then(|| f64::from(stated.xppu) * INCH_IN_METRES)?
        }
    };
    // Writers that know no resolution put in 1.
    (dots > 1.0).then_some(dots)
}

/// A PNG's text chunks, joined. They may be compressed, and may follow the pixel data.
fn png_text(bytes: &[u8]) -> Option<String> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let last_data = memchr::memmem::rfind(bytes, b"IDAT")?;
    // Reaching the chunks after the pixel data takes another pass over it, so only do that if there seem to be any.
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
