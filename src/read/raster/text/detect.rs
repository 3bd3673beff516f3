//! Text detection, and the choice of scale for it. `training/detector.py` defines the network.

use image::GrayImage;
use kurbo::Point;

use super::cores::Maps;
use crate::read::ReadError;
use crate::read::raster::bitmap::resized;
use crate::read::raster::runtime::{Network, Planes};
use crate::scene::Text;

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../../models/detector.onnx")) };
}

/// The first pass shrinks the image to about this many pixels, which suits an ordinary single chart.
const FIRST_PASS: f64 = 330_000.0;
/// If the lower quartile of text heights, in first-pass pixels, is outside this range, a second pass rescales it to
/// `SMALL` or `LARGE`.
const SUITABLE: std::ops::Range<f64> = 5.8..17.0;
const SMALL: f64 = 7.5;
const LARGE: f64 = 11.0;
/// The most pixels in an enlarged second pass, to bound time and memory.
const LARGEST_PASS: f64 = 5e6;
/// The input's sides are multiples of the network's coarsest stride.
const STRIDE: usize = 32;

/// The boxes of a picture's lines of text, with empty strings. Vertical lines are assumed to read upward.
pub fn lines(grey: &GrayImage) -> Result<Vec<Text>, ReadError> {
    let pixels = f64::from(grey.width()) * f64::from(grey.height());
    let first = (FIRST_PASS / pixels).sqrt();
    // Resampling blurs small text, so a picture of nearly the right size is taken as it is.
    let first = if first > 0.85 { 1.0 } else { first };
    let found = look(grey, first)?;
    // Ignore short boxes, which may be markers mistaken for letters.
    let mut heights: Vec<f64> =
        found.iter().filter(|line| line.length > 1.3 * line.height).map(|line| line.height * first).collect();
    heights.sort_by(f64::total_cmp);
    let small = heights.get(heights.len() / 4).copied().filter(|_| heights.len() >= 4 || first == 1.0);
    let second = match small {
        Some(height) if SUITABLE.contains(&height) => return Ok(found),
        Some(height) if height > LARGE => return look(grey, first * LARGE / height),
        // The detector overestimates the height of text smaller than any it was trained on.
        Some(height) => first * SMALL / height * if height < 4.5 { 1.25 } else { 1.0 },
        None => (2.0 * first).min(1.0),
    };
    let second = if (0.85..1.15).contains(&second) { 1.0 } else { second }.min((LARGEST_PASS / pixels).sqrt());
    if second > 1.1 * first { look(grey, second) } else { Ok(found) }
}

/// Detects lines at the scale that suits text `height` pixels high.
pub fn lines_of_height(grey: &GrayImage, height: f64) -> Result<Vec<Text>, ReadError> {
    look(grey, 0.8 * LARGE / height)
}

/// Runs the detector once, on the image resized by `scale`. The boxes are in the original's pixels.
pub fn look(grey: &GrayImage, scale: f64) -> Result<Vec<Text>, ReadError> {
    let scaled = (scale != 1.0).then(|| resized(grey, scale));
    let image = scaled.as_ref().unwrap_or(grey);
    let (width, height) = (image.width() as usize, image.height() as usize);
    if width.min(height) < 16 {
        return Ok(Vec::new());
    }
    let (rows, columns) = (height.next_multiple_of(STRIDE), width.next_multiple_of(STRIDE));
    let mut values = Vec::with_capacity(rows * columns);
    for row in image.as_raw().chunks_exact(width) {
        values.extend(row.iter().map(|&grey| f32::from(255 - grey) / 255.0));
        values.resize(values.len() + columns - width, 0.0);
    }
    values.resize(rows * columns, 0.0);
    let [maps] = NETWORK.with(|network| network.run(Planes { rows, columns, values }))?.map(Maps);

    let (x_scale, y_scale) = (width as f64 / f64::from(grey.width()), height as f64 / f64::from(grey.height()));
    let in_picture = |line: Text| Text {
        centre: Point::new(line.centre.x / x_scale, line.centre.y / y_scale),
        length: line.length / scale,
        height: line.height / scale,
        ..line
    };
    Ok(maps.lines().into_iter().map(in_picture).collect())
}
