//! Decodes the text detector's output into rotated boxes. The detector marks each line's core, a shrunken box that
//! stays clear of its neighbours, and predicts its height and angle.

use std::f64::consts::FRAC_PI_2;

use kurbo::Vec2;

use crate::read::raster::components::{self, PixelRun};
use crate::read::raster::runtime::Planes;
use crate::scene::Text;

/// A core stops this many text heights short of each end of its line. Must match `training/detector.py`.
const CORE_INSET: f64 = 0.18;
/// The network predicts `ln(height / USUAL_HEIGHT)`, with heights in input pixels.
const USUAL_HEIGHT: f64 = 10.0;

/// `[7, height / 4, width / 4]`: the core logits of each cell's four quarters, the log of the text height, and the
/// cosine and sine of twice the angle. Methods take (x, y) in quarter cells, which is half the input's resolution.
pub struct Maps(pub Planes);

/// The middle of a pixel of the maps, in the input's pixels.
fn place(x: usize, y: usize) -> Vec2 {
    Vec2::new(2.0 * x as f64 + 1.0, 2.0 * y as f64 + 1.0)
}

fn pixels(core: &[PixelRun]) -> impl Iterator<Item = (usize, usize)> {
    core.iter().flat_map(|run| (run.start..run.end).map(|x| (x, run.y)))
}

impl Maps {
    /// One line for each connected component of the core mask, in the input's pixels.
    pub fn lines(&self) -> Vec<Text> {
        let in_row = |y: usize| components::in_row(y, (0..2 * self.0.columns).map(move |x| self.logit(x, y) > -0.2));
        let cores = components::connect((0..2 * self.0.rows).flat_map(in_row).collect(), 0, 1, |_, _| true);
        cores.iter().filter_map(|core| self.line(core)).collect()
    }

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

    /// The line around a core, unless the core is too small or too faint.
    fn line(&self, core: &[PixelRun]) -> Option<Text> {
        let weight: f64 = pixels(core).map(|(x, y)| self.cover(x, y)).sum();
        let mean = |of: &dyn Fn(usize, usize) -> f64| {
            pixels(core).map(|(x, y)| of(x, y) * self.cover(x, y)).sum::<f64>() / weight
        };
        let height = USUAL_HEIGHT * mean(&|x, y| self.at(4, x, y)).exp();
        if 4.0 * weight < 0.08 * height * height || pixels(core).all(|(x, y)| self.cover(x, y) < 0.6) {
            return None;
        }
        let middle = Vec2::new(mean(&|x, y| place(x, y).x), mean(&|x, y| place(x, y).y));
        let moment = |of: fn(Vec2) -> f64| mean(&|x, y| of(place(x, y) - middle));
        let elongation = Vec2::new(moment(|it| it.x * it.x - it.y * it.y), moment(|it| 2.0 * it.x * it.y));
        let guessed = Vec2::new(mean(&|x, y| self.at(5, x, y)), mean(&|x, y| self.at(6, x, y)));
        // For a long core, the principal axis from image moments is more accurate than the predicted angle.
        let is_long = elongation.hypot() > 0.25 * height * height;
        let angle = if is_long { elongation } else { guessed }.angle() / 2.0;
        let slack = if is_long { 0.1 } else { 0.25 };
        let angle = if angle.abs() < slack {
            0.0
        } else if FRAC_PI_2 - angle.abs() < slack {
            -FRAC_PI_2
        } else {
            angle
        };

        Some(self.placed(core, middle, height, angle))
    }

    /// Fits a line's box to a core with sub-pixel accuracy, from the partial coverage of the core's edge pixels.
    fn placed(&self, core: &[PixelRun], middle: Vec2, height: f64, angle: f64) -> Text {
        let direction = Vec2::from_angle(angle);
        let (mut start, mut end, mut aside, mut total) = (f64::MAX, f64::MIN, 0.0, 0.0);
        for (x, y) in pixels(core) {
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
        Text { centre, length, height, angle, digit_confidence: 1.0, ..Text::default() }
    }
}
