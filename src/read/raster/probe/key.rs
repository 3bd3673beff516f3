//! Finds the legend key beside a label: a swatch, a marker, or a line sample.

use kurbo::{Point, Rect};

use super::{CONTRAST, PixelProbe, stroke_colour};
use crate::scene::{Colour, Form, Shape};

/// In text heights: how far from its label a key may start, how long it may be, and the widest gap between its dashes.
const FARTHEST: f64 = 3.5;
const LONGEST: f64 = 8.0;
const DASH_GAP: f64 = 0.55;
/// In text heights from the label's midline: where a key must have some ink, and how far it may extend.
const LEVEL: f64 = 0.45;
const TALLEST: f64 = 1.7;

/// A horizontal scan away from one end of a label. `way` is -1 for leftward and 1 for rightward.
struct KeySearch<'a> {
    pixels: &'a PixelProbe,
    from: Point,
    way: f64,
    height: f64,
    ground: Colour,
    contrast: u8,
}

pub fn beside(pixels: &PixelProbe, from: Point, way: f64, height: f64) -> Option<Shape> {
    let around = (-3..=12).flat_map(|step| [-0.9, 0.9].map(|side| (f64::from(step) / 4.0, side)));
    let around = around.map(|(along, side)| pixels.at(from.x - way * along * height, from.y + side * height));
    let ground = Colour::middle(&mut around.collect::<Vec<_>>());
    // Raise the threshold for a high-contrast key, which has stronger JPEG ringing around it.
    let ahead = (7..25).map(|step| pixels.at(from.x + way * f64::from(step) * 0.1 * height, from.y).distance(ground));
    let contrast = CONTRAST.max(ahead.max().unwrap_or(0) / 3);
    KeySearch { pixels, from, way, height, ground, contrast }.key()
}

impl KeySearch<'_> {
    fn is_inked(&self, x: f64, y: f64) -> bool {
        self.pixels.at(x, y).distance(self.ground) > self.contrast
    }

    /// The y of each pixel row within `heights` text heights of the label's midline.
    fn rows(&self, heights: f64) -> impl Iterator<Item = f64> {
        let reach = (heights * self.height) as i32;
        (-reach..=reach).map(|row| self.from.y + f64::from(row))
    }

    /// The left and the right of the first ink past the label.
    fn sides(&self) -> Option<(f64, f64)> {
        let steps = |heights: f64| (heights * self.height) as i32;
        let x_at = |step: i32| self.from.x + self.way * f64::from(step);
        let has_ink = |step: &i32| self.rows(LEVEL).any(|y| self.is_inked(x_at(*step), y));
        let inked_rows = |step: i32| self.rows(TALLEST).filter(|&y| self.is_inked(x_at(step), y)).count();
        let is_tall = |step: i32| inked_rows(step) > steps(0.7) as usize;
        // The first letter may stick out of its box, or the box may reach into the key.
        let clear = (0..=steps(0.6) + 1).chain((-steps(0.4)..0).rev()).find(|step| !has_ink(step))?;
        let first = (clear..steps(FARTHEST)).find(has_ink)?;
        let mut last = first;
        while let Some(next) = (last + 1..=last + 1 + steps(DASH_GAP)).find(has_ink) {
            // Only line samples have gaps. Stop at a gap after a swatch, or before a tall stroke such as a frame.
            if next > last + 1 && (is_tall(last.max(first + 1) - 1) || is_tall(next)) {
                break;
            }
            last = next;
            if last - first > steps(LONGEST) {
                return None;
            }
        }
        Some((x_at(first).min(x_at(last)).floor(), x_at(first).max(x_at(last)).floor() + 1.0))
    }

    fn key(&self) -> Option<Shape> {
        let Self { pixels, from, height, ground, contrast, .. } = *self;
        let (x0, x1) = self.sides()?;
        let has_ink = |y: &f64| (0..(x1 - x0) as usize).any(|step| self.is_inked(x0 + step as f64, *y));
        let seed = self.rows(LEVEL).filter(has_ink).min_by(|a, b| (a - from.y).abs().total_cmp(&(b - from.y).abs()))?;
        let [y0, y1] = [-1.0, 1.0].map(|sign| {
            let outward = (0..(TALLEST * height) as i32).map(|step| seed + sign * f64::from(step));
            outward.take_while(has_ink).last().unwrap_or(seed).floor() + sign.max(0.0)
        });
        let bounds = Rect::new(x0, y0, x1, y1);

        let ink: Vec<Colour> = pixels.within(bounds).filter(|it| it.distance(ground) > contrast).collect();
        let (form, colour) = if ink.len() as f64 > 0.7 * bounds.area() && bounds.height() > 0.55 * height {
            let size = (0.6 * bounds.width(), (0.5 * height.min(y1 - y0)).max(1.0));
            let core = Rect::from_center_size((bounds.center().x, seed), size);
            (Form::Block, Colour::middle(&mut pixels.within(core).collect::<Vec<_>>()))
        } else {
            (if bounds.width() > 1.5 * bounds.height() { Form::Line } else { Form::Dot }, stroke_colour(ink, ground)?)
        };
        (bounds.width() > 0.3 * height).then(|| Shape { bounds, colour: colour.on_white(pixels.paper), form })
    }
}
