//! The pages of a TIFF file.
//!
//! The `image` crate reads only the page that the header points to, and the `tiff` crate under it refuses palettes.
//! So both are given a copy in which the header points to the page in hand, and a palette's indices pass for greys.

use std::io::Cursor;

use image::{DynamicImage, GrayAlphaImage, ImageFormat, RgbImage};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};
use tiff::{ColorType, TiffError};

use super::decode::still;
use crate::read::{ReadError, limits};

/// The bits of `NewSubfileType` that mark a thumbnail or a mask.
const NO_PAGE: u32 = 0b101;

/// Whether a file starts as a TIFF or a BigTIFF does.
pub fn is_one(bytes: &[u8]) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|start| bytes.starts_with(*start))
}

fn damaged(cause: TiffError) -> ReadError {
    ReadError::damaged("TIFF", cause)
}

fn decoder(bytes: &[u8]) -> Result<Decoder<Cursor<&[u8]>>, TiffError> {
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(Limits::unlimited()))
}

/// One page, as its tags describe it.
pub struct Page {
    /// The byte offset of its image file directory (IFD).
    offset: u64,
    pub pixels: u64,
    /// All its reds, then its greens and its blues.
    palette: Option<Vec<u16>>,
}

pub fn pages(bytes: &[u8]) -> Result<Vec<Page>, ReadError> {
    let (mut decoder, mut pages) = (Decoder::new(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
    for count in 1.. {
        limits::require(count, limits::PAGES, "pages")?;
        let mut tag = |tag| decoder.find_tag_unsigned::<u32>(tag).map_err(damaged);
        let has_palette =
            tag(Tag::PhotometricInterpretation)? == Some(PhotometricInterpretation::RGBPalette.to_u16().into());
        if count == 1 || tag(Tag::NewSubfileType)?.is_none_or(|bits| bits & NO_PAGE == 0) {
            let (width, height) = decoder.dimensions().map_err(damaged)?;
            pages.push(Page {
                offset: decoder.ifd_pointer().map_or(0, |it| it.0),
                pixels: u64::from(width) * u64::from(height),
                palette: has_palette.then(|| decoder.get_tag_u16_vec(Tag::ColorMap)).transpose().map_err(damaged)?,
            });
        }
        if !decoder.more_images() {
            break;
        }
        decoder.next_image().map_err(damaged)?;
    }
    Ok(pages)
}

impl Page {
    /// Decodes the page. `copy` is a scratch copy of the whole file, which is patched in place.
    pub fn decode(&self, copy: &mut [u8]) -> Result<DynamicImage, ReadError> {
        limits::require(self.pixels, limits::PIXELS, "pixels")?;
        self.put_first(copy);
        let mut decoder = decoder(copy).map_err(damaged)?;
        let (colours, (width, height)) =
            (decoder.colortype().map_err(damaged)?, decoder.dimensions().map_err(damaged)?);
        let mut samples = || match decoder.read_image().map_err(damaged)? {
            DecodingResult::U8(samples) => Ok(samples),
            _ => Err(ReadError::damaged("TIFF", "its samples are not bytes")),
        };
        let picture = match (colours, &self.palette) {
            (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), Some(palette)) => {
                RgbImage::from_raw(width, height, looked_up(&samples()?, bits.into(), width as usize, palette))
                    .map(Into::into)
            }
            (ColorType::Multiband { bit_depth: 8, num_samples: 2 }, _) => {
                GrayAlphaImage::from_raw(width, height, samples()?).map(Into::into)
            }
            (ColorType::YCbCr(8), _) => {
                RgbImage::from_raw(width, height, samples()?.as_chunks().0.iter().flat_map(in_rgb).collect())
                    .map(Into::into)
            }
            _ => return still(copy, ImageFormat::Tiff),
        };
        picture.ok_or_else(|| ReadError::damaged("TIFF", "it has too few samples"))
    }

    /// Points the header at this page, and relabels a palette image as greyscale.
    fn put_first(&self, copy: &mut [u8]) {
        let (is_little_endian, is_big_tiff) = (copy[0] == b'I', copy[2..4].contains(&b'+'));
        let encoded = |number: u64, size: usize| match is_little_endian {
            true => number.to_le_bytes()[..size].to_vec(),
            false => number.to_be_bytes()[8 - size..].to_vec(),
        };
        // The sizes of an offset and of the count of tags. A tag is an id, a type, a count and a value.
        let (word, count) = if is_big_tiff { (8, 8) } else { (4, 2) };
        copy[word..2 * word].copy_from_slice(&encoded(self.offset, word));
        let id = encoded(Tag::PhotometricInterpretation.to_u16().into(), 2);
        let mut tags = copy[self.offset as usize + count..].chunks_exact_mut(4 + 2 * word);
        if let Some(tag) = self.palette.as_ref().and_then(|_| tags.find(|tag| tag.starts_with(&id))) {
            let grey = encoded(PhotometricInterpretation::BlackIsZero.to_u16().into(), 2);
            tag[4 + word..][..2].copy_from_slice(&grey);
        }
    }
}

/// Expands rows of bit-packed palette indices to RGB bytes.
fn looked_up(indices: &[u8], bits: usize, width: usize, palette: &[u16]) -> Vec<u8> {
    let colour = |row: &[u8], x: usize| {
        let index = usize::from(row.get(x * bits / 8).map_or(0, |byte| byte << (x * bits % 8)) >> (8 - bits));
        [0, 1, 2].map(|channel| palette.get(channel * palette.len() / 3 + index).map_or(0, |it| (it >> 8) as u8))
    };
    indices
        .chunks((width * bits).div_ceil(8).max(1))
        .flat_map(|row| (0..width).flat_map(move |x| colour(row, x)))
        .collect()
}

/// YCbCr to RGB, with the ITU-R BT.601 coefficients that JPEG uses.
fn in_rgb(&[luma, blue, red]: &[u8; 3]) -> [u8; 3] {
    let (luma, blue, red) = (f32::from(luma), f32::from(blue) - 128.0, f32::from(red) - 128.0);
    [luma + 1.402 * red, luma - 0.344 * blue - 0.714 * red, luma + 1.772 * blue].map(|it| it.round() as u8)
}

/// The first page's resolution, if its unit is the inch, which is the default.
pub fn dots_per_inch(bytes: &[u8]) -> Option<f64> {
    const INCH: u16 = 2;
    let mut decoder = tiff::decoder::Decoder::new(std::io::Cursor::new(bytes)).ok()?;
    let unit = decoder.find_tag_unsigned(tiff::tags::Tag::ResolutionUnit).ok()?.unwrap_or(INCH);
    match decoder.get_tag(tiff::tags::Tag::XResolution).ok()? {
        tiff::decoder::ifd::Value::Rational(dots, inches) if unit == INCH && inches > 0 => {
            Some(f64::from(dots) / f64::from(inches))
        }
        _ => None,
    }
}
