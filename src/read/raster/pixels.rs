//! A closer look at a picture: the key beside a label, and the lines and markers of a plot.

use image::RgbImage;
use kurbo::{Point, Rect};

use super::{skyline, trace};
use crate::scene::{Colour, Form, Search, Shape, Source, Trace};

/// The palest key differs from its ground by this much.
const CONTRAST: u8 = 22;
/// In heights of the text: how far away a key may start, how long it may be, and the widest gap between its dashes.
const FARTHEST: f64 = 3.0;
const LONGEST: f64 = 8.0;
const DASH_GAP: f64 = 0.55;

/// A picture at the size of its sheet, with its text.
pub struct Pixels {
    pub image: RgbImage,
    pub paper: Colour,
}

impl Pixels {
    /// The nearest pixel.
    pub fn at(&self, x: f64, y: f64) -> Colour {
        let (width, height) = self.image.dimensions();
        Colour(self.image.get_pixel((x as u32).min(width - 1), (y as u32).min(height - 1)).0)
    }

    fn within(&self, region: Rect) -> impl Iterator<Item = Colour> {
        let row = move |y: u32| (region.x0 as u32..region.x1.ceil() as u32).map(move |x| self.at(x.into(), y.into()));
        (region.y0 as u32..region.y1.ceil() as u32).flat_map(row)
    }
}

/// The colour of a stroke, whose edges are blended with the ground.
fn stroke_colour(mut inked: Vec<Colour>, ground: Colour) -> Option<Colour> {
    inked.sort_by_key(|it| std::cmp::Reverse(it.distance(ground)));
    inked.truncate(inked.len() / 3 + 1);
    (!inked.is_empty()).then(|| middle(&mut inked))
}

/// Each channel's middle value.
pub fn middle(colours: &mut [Colour]) -> Colour {
    let half = colours.len() / 2;
    Colour([0, 1, 2].map(|channel| colours.select_nth_unstable_by_key(half, |it| it.0[channel]).1.0[channel]))
}

impl Source for Pixels {
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        let around = (-3..=12).flat_map(|step| [-0.9, 0.9].map(|side| (f64::from(step) / 4.0, side)));
        let mut around: Vec<Colour> =
            around.map(|(along, side)| self.at(from.x - way * along * height, from.y + side * height)).collect();
        let ground = middle(&mut around);
        // The stronger a key, the stronger the ringing that JPEG leaves around it.
        let beside =
            (7..25).map(|step| self.at(from.x + way * f64::from(step) * 0.1 * height, from.y).distance(ground));
        let contrast = CONTRAST.max(beside.max().unwrap_or(0) / 3);
        let inked = |x: f64, y: f64| self.at(x, y).distance(ground) > contrast;
        let rows = |reach: f64| (-(reach as i32)..=reach as i32).map(move |row| from.y + f64::from(row));
        let x_at = |step: usize| from.x + way * step as f64;
        let has_ink = |step: &usize| rows(0.45 * height).any(|y| inked(x_at(*step), y));

        // The first letter may stick out of its box.
        let clear = (0..=(0.6 * height) as usize + 1).find(|step| !has_ink(step))?;
        let first = (clear..(FARTHEST * height) as usize).find(has_ink)?;
        let column = |x: f64| rows(1.7 * height).filter(|&y| inked(x, y)).count() as f64;
        let mut last = first;
        while let Some(next) = (last + 1..=last + 1 + (DASH_GAP * height) as usize).find(has_ink) {
            // Only a line has dashes. What follows a swatch is something else, as a tall stroke is a frame.
            if next > last + 1 && column(x_at(last.max(first + 1) - 1)).max(column(x_at(next))) > 0.7 * height {
                break;
            }
            last = next;
            if (last - first) as f64 > LONGEST * height {
                return None;
            }
        }
        let (x0, x1) = (x_at(first).min(x_at(last)).floor(), x_at(first).max(x_at(last)).floor() + 1.0);
        let columns = || (0..(x1 - x0) as usize).map(|step| x0 + step as f64);
        let row_has_ink = |y: &f64| columns().any(|x| inked(x, *y));
        let seed =
            rows(0.45 * height).filter(row_has_ink).min_by(|a, b| (a - from.y).abs().total_cmp(&(b - from.y).abs()))?;
        let [y0, y1] = [-1.0, 1.0].map(|sign| {
            let outward = (0..(1.7 * height) as i32).map(|step| seed + sign * f64::from(step));
            outward.take_while(row_has_ink).last().unwrap_or(seed).floor() + sign.max(0.0)
        });
        let bounds = Rect::new(x0, y0, x1, y1);

        let core = Rect::from_center_size(
            (bounds.center().x, seed),
            (0.6 * bounds.width(), (0.5 * height.min(y1 - y0)).max(1.0)),
        );
        let ink: Vec<Colour> = self.within(bounds).filter(|it| it.distance(ground) > contrast).collect();
        let is_solid = ink.len() as f64 > 0.7 * bounds.area() && bounds.height() > 0.55 * height;
        let colour =
            if is_solid { middle(&mut self.within(core).collect::<Vec<_>>()) } else { stroke_colour(ink, ground)? };
        let form = match (is_solid, bounds.width() > 1.5 * bounds.height()) {
            (true, _) => Form::Block,
            (false, true) => Form::Line,
            (false, false) => Form::Dot,
        };
        (bounds.width() > 0.3 * height).then(|| Shape { bounds, colour: colour.on_white(self.paper), form })
    }

    fn skyline(&self, area: Rect, upright: bool, height: f64) -> Vec<Shape> {
        skyline::find(self, area, upright, height)
    }

    fn fill(&self, region: Rect) -> Option<Colour> {
        let mut colours: Vec<Colour> = self.within(region).step_by(region.area() as usize / 500 + 1).collect();
        (!colours.is_empty()).then(|| middle(&mut colours).on_white(self.paper))
    }

    fn ink(&self, region: Rect) -> Option<Colour> {
        let inked = self.within(region).filter(|it| it.distance(self.paper) > 2 * CONTRAST);
        // A title may be coloured where its labels are not.
        let is_coloured = |it: &Colour| it.distance(Colour([it.grey(); 3])) > 2 * CONTRAST;
        let (coloured, grey): (Vec<Colour>, Vec<Colour>) = inked.partition(is_coloured);
        stroke_colour(if 8 * coloured.len() > grey.len() { coloured } else { grey }, self.paper)
            .map(|colour| colour.on_white(self.paper))
    }

    fn traces(&self, search: &Search) -> Vec<Trace> {
        trace::find(self, search)
    }
}
