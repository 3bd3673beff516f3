//! Answers `SceneProbe` queries from pixels: the legend key beside a label, and the bars, lines and markers of a plot.

mod key;
mod skyline;
mod trace;

use image::RgbImage;
use kurbo::{Point, Rect};

pub use trace::{blend, unlikeness};

use crate::scene::{Colour, ProbeSource, Shape, Trace, TraceQuery};

/// The `Colour::distance` between the palest legend key and its background.
const CONTRAST: u8 = 22;

/// A picture at the scale of its `TextFreeCopy`, but with the text left in.
pub struct PixelProbe {
    pub image: RgbImage,
    pub paper: Colour,
}

impl PixelProbe {
    /// The nearest pixel.
    pub fn at(&self, x: f64, y: f64) -> Colour {
        crate::read::raster::bitmap::nearest(&self.image, x, y)
    }

    fn within(&self, region: Rect) -> impl Iterator<Item = Colour> {
        let row = move |y: u32| (region.x0 as u32..region.x1.ceil() as u32).map(move |x| self.at(x.into(), y.into()));
        (region.y0 as u32..region.y1.ceil() as u32).flat_map(row)
    }
}

/// A stroke's colour: the median of the third of its pixels furthest from the background, to avoid anti-aliased edges.
fn stroke_colour(mut inked: Vec<Colour>, ground: Colour) -> Option<Colour> {
    inked.sort_by_key(|it| std::cmp::Reverse(it.distance(ground)));
    inked.truncate(inked.len() / 3 + 1);
    (!inked.is_empty()).then(|| Colour::middle(&mut inked))
}

impl ProbeSource for PixelProbe {
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        key::beside(self, from, way, height)
    }

    fn skyline(&self, area: Rect, upright: bool, height: f64) -> Vec<Shape> {
        skyline::find(self, area, upright, height)
    }

    fn fill(&self, region: Rect) -> Option<Colour> {
        let mut colours: Vec<Colour> = self.within(region).step_by(region.area() as usize / 500 + 1).collect();
        (!colours.is_empty()).then(|| Colour::middle(&mut colours).on_white(self.paper))
    }

    fn ink(&self, region: Rect) -> Option<Colour> {
        let inked = self.within(region).filter(|it| it.distance(self.paper) > 2 * CONTRAST);
        let (coloured, grey): (Vec<Colour>, Vec<Colour>) = inked.partition(|it| it.has_hue());
        stroke_colour(if 8 * coloured.len() > grey.len() { coloured } else { grey }, self.paper)
            .map(|colour| colour.on_white(self.paper))
    }

    fn traces(&self, search: &TraceQuery) -> Vec<Trace> {
        trace::find(self, search)
    }
}
