//! Builds the layout network's input: the resized picture, and masks of where the text is.

use image::RgbImage;
use kurbo::{Point, Rect, TranslateScale, Vec2};

use crate::read::raster::bitmap::{bounds, stretched};
use crate::read::raster::runtime::Planes;
use crate::scene::{Text, usual_height};

/// The input's usual pixel count, and the most that it may grow to when the text would otherwise be too small.
const PIXELS: (f64, f64) = (130_000.0, 500_000.0);
/// The least cap height, in input pixels. With smaller text, the panels are too small for the network.
const SMALLEST_TEXT: f64 = 2.7;
/// The limit on the input's longer side, in pixels, for very thin images.
const LONGEST_SIDE: f64 = 1600.0;
/// The network's stride. Sides are padded to a multiple of it, as in training.
const STRIDE: usize = 32;
/// A pixel within this much of the top left one in every channel counts as margin. It allows for JPEG noise.
const MARGIN_NOISE: u8 = 16;
/// This share of the content's longer side is kept around it, as the pictures in training have.
const KEPT_MARGIN: f64 = 0.02;
/// Red, green, blue, a mask of all text, and a mask of numeric text.
const PLANES: usize = 5;

/// The scale from a region's units to the network's input pixels.
pub fn scale(region: Rect, texts: &[Text]) -> f64 {
    let [least, most] = [PIXELS.0, PIXELS.1].map(|pixels| (pixels / region.area()).sqrt());
    let wanted = if texts.is_empty() { least } else { SMALLEST_TEXT / usual_height(texts) };
    wanted.max(least).min(most).min(LONGEST_SIDE / region.size().max_side())
}

/// The bounds of the picture without its blank margins.
pub fn content(image: &RgbImage) -> Rect {
    inked(image).map_or(bounds(image), |sides| {
        let [left, top, right, bottom] = sides.map(f64::from);
        let kept = (KEPT_MARGIN * (right - left).max(bottom - top)).floor();
        Rect::new(left, top, right, bottom).inflate(kept, kept).intersect(bounds(image))
    })
}

/// The input with its RGB planes filled from `part`, and the transform from image to input pixels. The planes are
/// stacked as `[PLANES * rows, columns]`, from 0 to 1. The aspect ratio is kept, or a flat pie would look tilted.
fn colours(image: &RgbImage, part: Rect, scale: f64) -> (Planes, TranslateScale) {
    let small = if part.area() > 0.0 { stretched(image, part, scale, scale) } else { RgbImage::new(1, 1) };
    let [columns, rows] = [small.width(), small.height()].map(|side| (side as usize).next_multiple_of(STRIDE));
    let (left, top) = ((columns - small.width() as usize) / 2, (rows - small.height() as usize) / 2);
    let mut values = vec![0.0; PLANES * rows * columns];
    for (channel, plane) in values.chunks_exact_mut(rows * columns).take(3).enumerate() {
        plane.fill(f32::from(small.get_pixel(0, 0)[channel]) / 255.0);
        for (target, row) in plane.chunks_exact_mut(columns).skip(top).zip(small.rows()) {
            target[left..].iter_mut().zip(row).for_each(|(value, pixel)| *value = f32::from(pixel[channel]) / 255.0);
        }
    }
    let to_planes = TranslateScale::new(Vec2::new(left as f64, top as f64) - part.origin().to_vec2() * scale, scale);
    (Planes { rows: PLANES * rows, columns, values }, to_planes)
}

/// The full input for `part` of a picture, and the transform from image to input pixels.
pub fn planes(image: &RgbImage, part: Rect, texts: &[Text]) -> (Planes, TranslateScale) {
    let (mut planes, to_planes) = colours(image, part, scale(part, texts));
    let (rows, columns) = (planes.rows / PLANES, planes.columns);
    let lettering = &mut planes.values[3 * rows * columns..];
    for text in texts {
        let mut text = Text { runners_up: Vec::new(), string: text.string.clone(), ..*text };
        text.transform(to_planes);
        let planes = lettering.chunks_exact_mut(rows * columns).take(1 + usize::from(is_numeric(&text.string)));
        planes.for_each(|plane| stamp(plane, columns, &text));
    }
    (planes, to_planes)
}

/// As in `training/targets.py`.
fn is_numeric(text: &str) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    digits > 0 && digits >= text.chars().filter(|it| it.is_alphabetic()).count()
}

/// Sets the pixels of a line's box to 1.
fn stamp(plane: &mut [f32], columns: usize, text: &Text) {
    let (region, direction) = (text.bounds().expand(), text.direction());
    let [along, across] = [text.length, text.height].map(|side| side.max(1.0) / 2.0);
    for (y, row) in plane.chunks_exact_mut(columns).enumerate().take(region.y1 as usize).skip(region.y0 as usize) {
        for (x, value) in row.iter_mut().enumerate().take(region.x1 as usize).skip(region.x0 as usize) {
            let offset = Point::new(x as f64 + 0.5, y as f64 + 0.5) - text.centre;
            if offset.dot(direction).abs() <= along && offset.cross(direction).abs() <= across {
                *value = 1.0;
            }
        }
    }
}

/// The left, top, right and bottom of the pixels that differ from the top left one.
fn inked(image: &RgbImage) -> Option<[u32; 4]> {
    let corner = image.get_pixel_checked(0, 0)?.0;
    let width = image.width() as usize;
    let (blank, mut mask) = (corner.repeat(width), vec![0; 3 * width]);
    let (mut left, mut right, mut rows) = (width, 0, None);
    for (y, row) in (0..).zip(image.as_raw().chunks_exact(3 * width)) {
        for (differs, (own, blank)) in mask.iter_mut().zip(row.iter().zip(&blank)) {
            *differs = u8::from(own.abs_diff(*blank) > MARGIN_NOISE);
        }
        if let Some((first, last)) = memchr::memchr(1, &mask).zip(memchr::memrchr(1, &mask)) {
            (left, right) = (left.min(first / 3), right.max(last / 3 + 1));
            rows = Some((rows.map_or(y, |(top, _)| top), y + 1));
        }
    }
    rows.map(|(top, bottom)| [left as u32, top, right as u32, bottom])
}
