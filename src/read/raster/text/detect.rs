//! Where the lines of text are. `training/detector.py` defines the network and what it marks.

use std::f64::consts::{FRAC_PI_2, PI};

use image::GrayImage;
use kurbo::{Point, Vec2};

use crate::read::ReadError;
use crate::read::raster::bitmap::resized;
use crate::read::raster::runs::{self, Run};
use crate::read::raster::runtime::{Network, Planes};
use crate::scene::Text;

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../../models/detector.onnx")) };
}

/// The first look is at about this many pixels, which suits an ordinary single chart.
const FIRST_LOOK: f64 = 330_000.0;
/// Text outside these heights, in the pixels of the first look, gets a second at the height that suits it best.
const SUITABLE: std::ops::Range<f64> = 5.8..17.0;
const SMALL: f64 = 7.5;
const LARGE: f64 = 11.0;
/// Bounds the time and the memory of the closer look.
const CLOSEST_LOOK: f64 = 5e6;
/// As in training: a line's core stops this many heights short of each end.
const CORE_INSET: f64 = 0.18;
const USUAL_HEIGHT: f64 = 10.0;
/// The input's sides are multiples of the network's coarsest stride.
const STRIDE: usize = 32;

/// The lines of a picture, with nothing yet in their strings. Upright ones are taken to read upward.
pub fn lines(grey: &GrayImage) -> Result<Vec<Text>, ReadError> {
    let pixels = f64::from(grey.width()) * f64::from(grey.height());
    let first = (FIRST_LOOK / pixels).sqrt();
    // Resampling blurs small text, so a picture of nearly the right size is taken as it is.
    let first = if first > 0.85 { 1.0 } else { first };
    let found = look(grey, first)?;
    // Markers that pass for letters are short, and say nothing of the size of the text.
    let mut heights: Vec<f64> =
        found.iter().filter(|line| line.length > 1.3 * line.height).map(|line| line.height * first).collect();
    heights.sort_by(f64::total_cmp);
    let small = heights.get(heights.len() / 4).copied().filter(|_| heights.len() >= 4 || first == 1.0);
    let second = match small {
        Some(height) if SUITABLE.contains(&height) => return Ok(found),
        Some(height) if height > LARGE => return look(grey, first * LARGE / height),
        // The detector overrates text that is smaller than any it has seen.
        Some(height) => first * SMALL / height * if height < 4.5 { 1.25 } else { 1.0 },
        None => (2.0 * first).min(1.0),
    };
    let second = if (0.85..1.15).contains(&second) { 1.0 } else { second }.min((CLOSEST_LOOK / pixels).sqrt());
    if second > 1.1 * first { look(grey, second) } else { Ok(found) }
}

/// The lines that show at the scale which suits text of this height.
pub fn lines_of_height(grey: &GrayImage, height: f64) -> Result<Vec<Text>, ReadError> {
    look(grey, 0.8 * LARGE / height)
}

fn look(grey: &GrayImage, scale: f64) -> Result<Vec<Text>, ReadError> {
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
    let maps = Maps(NETWORK.with(|network| network.run(Planes { rows, columns, values }))?);

    let maps = &maps;
    let cores = (0..rows / 2).flat_map(|y| runs::in_row(y, (0..columns / 2).map(move |x| maps.logit(x, y) > -0.2)));
    let cores = runs::connect(cores.collect(), 0, 1, |_, _| true);
    let (x_scale, y_scale) = (width as f64 / f64::from(grey.width()), height as f64 / f64::from(grey.height()));
    let in_picture = |line: Text| Text {
        centre: Point::new(line.centre.x / x_scale, line.centre.y / y_scale),
        length: line.length / scale,
        height: line.height / scale,
        ..line
    };
    Ok(cores.iter().filter_map(|core| maps.line(core)).map(in_picture).collect())
}

/// The network's output, addressed at half the input's size.
struct Maps(Planes);

impl Maps {
    fn at(&self, plane: usize, x: usize, y: usize) -> f64 {
        let inside = x / 2 < self.0.columns && y / 2 < self.0.rows;
        if inside { self.0.plane(plane)[y / 2 * self.0.columns + x / 2].into() } else { f64::MIN }
    }

    fn logit(&self, x: usize, y: usize) -> f64 {
        self.at(y % 2 * 2 + x % 2, x, y)
    }

    /// How much of a pixel the core covers.
    fn cover(&self, x: usize, y: usize) -> f64 {
        1.0 / (1.0 + (-self.logit(x, y)).exp())
    }

    /// The line around a core, in the input's pixels.
    fn line(&self, core: &[Run]) -> Option<Text> {
        let pixels = || core.iter().flat_map(|run| (run.start..run.end).map(|x| (x, run.y)));
        let place = |x: usize, y: usize| Vec2::new(2.0 * x as f64 + 1.0, 2.0 * y as f64 + 1.0);
        let weight: f64 = pixels().map(|(x, y)| self.cover(x, y)).sum();
        let mean =
            |of: &dyn Fn(usize, usize) -> f64| pixels().map(|(x, y)| of(x, y) * self.cover(x, y)).sum::<f64>() / weight;
        let height = USUAL_HEIGHT * mean(&|x, y| self.at(4, x, y)).exp();
        if 4.0 * weight < 0.08 * height * height || pixels().all(|(x, y)| self.cover(x, y) < 0.6) {
            return None;
        }
        let middle = Vec2::new(mean(&|x, y| place(x, y).x), mean(&|x, y| place(x, y).y));
        let moment = |of: fn(Vec2) -> f64| mean(&|x, y| of(place(x, y) - middle));
        let elongation = Vec2::new(moment(|it| it.x * it.x - it.y * it.y), moment(|it| 2.0 * it.x * it.y));
        let guessed = Vec2::new(mean(&|x, y| self.at(5, x, y)), mean(&|x, y| self.at(6, x, y)));
        // A long core shows its direction better than the network guesses it.
        let is_long = elongation.hypot() > 0.25 * height * height;
        let angle = if is_long { elongation } else { guessed }.angle() / 2.0;
        let slack = if is_long { 0.1 } else { 0.25 };
        let angle = if angle.abs() < slack {
            0.0
        } else if FRAC_PI_2 - angle.abs() < slack {
            -PI / 2.0
        } else {
            angle
        };

        // The rim's partial cover places the core to a fraction of a pixel.
        let direction = Vec2::from_angle(angle);
        let (mut start, mut end, mut aside, mut total) = (f64::MAX, f64::MIN, 0.0, 0.0);
        for (x, y) in pixels() {
            let beyond = |sign: f64| {
                let step = (direction * sign).round();
                self.cover(x.wrapping_add_signed(step.x as isize), y.wrapping_add_signed(step.y as isize)).min(0.5)
            };
            let (offset, own) = (place(x, y) - middle, self.cover(x, y));
            start = start.min(offset.dot(direction) + 1.0 - 2.0 * (own + beyond(-1.0)));
            end = end.max(offset.dot(direction) - 1.0 + 2.0 * (own + beyond(1.0)));
            for side in [-1.0, 0.0, 1.0] {
                let step = (direction.turn_90() * side).round();
                let cover = self.cover(x.wrapping_add_signed(step.x as isize), y.wrapping_add_signed(step.y as isize));
                if side == 0.0 || cover < 0.45 {
                    (aside, total) = (aside + cover * (offset + 2.0 * step).dot(direction.turn_90()), total + cover);
                }
            }
        }
        let centre = (middle + direction * start.midpoint(end) + direction.turn_90() * aside / total).to_point();
        let length = end - start + 2.0 * CORE_INSET * height;
        Some(Text { centre, length, height, angle, digit_confidence: 1.0, ..Text::default() })
    }
}
