//! Pixel sampling and image resizing.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::{GrayImage, ImageBuffer, Pixel, RgbImage};
use kurbo::{Point, Rect};

use crate::scene::Colour;

/// The colour of the nearest pixel.
#[inline]
pub fn nearest(image: &RgbImage, x: f64, y: f64) -> Colour {
    Colour(image.get_pixel((x as u32).min(image.width() - 1), (y as u32).min(image.height() - 1)).0)
}

/// The colour at a point, by bilinear interpolation.
pub fn blended(image: &RgbImage, point: Point) -> Colour {
    let (left, right, further) = straddle(point.x as f32 - 0.5, image.width());
    let (top, bottom, lower) = straddle(point.y as f32 - 0.5, image.height());
    let pixel = |x: usize, y: usize| image.as_raw().as_chunks::<3>().0[y * image.width() as usize + x].map(f32::from);
    let mix = |a: [f32; 3], b: [f32; 3], share: f32| [0, 1, 2].map(|it| a[it] + (b[it] - a[it]) * share);
    let [top, bottom] = [top, bottom].map(|y| mix(pixel(left, y), pixel(right, y), further));
    Colour(mix(top, bottom, lower).map(|channel| (channel + 0.5) as u8))
}

/// For linear interpolation along `size` pixels: the indices on either side of `place`, and the second's weight.
#[inline]
pub fn straddle(place: f32, size: u32) -> (usize, usize, f32) {
    let place = place.clamp(0.0, (size - 1) as f32);
    let first = place as u32;
    (first as usize, (first + 1).min(size - 1) as usize, place - first as f32)
}

pub fn to_grey(image: &RgbImage) -> GrayImage {
    let greys = image.as_raw().as_chunks::<3>().0.iter().map(|pixel| Colour(*pixel).grey()).collect();
    GrayImage::from_raw(image.width(), image.height(), greys).expect("a byte to a pixel")
}

/// Shrinks by averaging, and enlarges smoothly.
pub fn resized<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>, scale: f64) -> ImageBuffer<P, Vec<u8>> {
    stretched(image, bounds(image), scale, scale)
}

/// Crops to `part` and resizes, with separate horizontal and vertical scales.
pub fn stretched<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    part: Rect,
    across: f64,
    down: f64,
) -> ImageBuffer<P, Vec<u8>> {
    let part = part.intersect(bounds(image));
    let [width, height] = [part.width() * across, part.height() * down].map(|side| side.round().max(1.0) as u32);
    let kind = if P::CHANNEL_COUNT == 1 { PixelType::U8 } else { PixelType::U8x3 };
    let source = ImageRef::new(image.width(), image.height(), image.as_raw(), kind).expect("sized to match");
    let mut target = Image::new(width, height, kind);
    let filter = if across < 1.0 { FilterType::Hamming } else { FilterType::Bilinear };
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter));
    let options = options.crop(part.x0, part.y0, part.width(), part.height());
    Resizer::new().resize(&source, &mut target, &options).expect("of the same pixel type");
    ImageBuffer::from_raw(width, height, target.into_vec()).expect("sized to match")
}

pub fn bounds<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>) -> Rect {
    Rect::new(0.0, 0.0, image.width().into(), image.height().into())
}
