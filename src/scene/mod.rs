//! What every reader produces: placed text and shapes, in the file's own units, with y growing downward.

mod colour;
mod disc;
mod layout;
mod probe;
mod shape;
mod text;
mod vision;

use kurbo::{Rect, TranslateScale};

pub use colour::Colour;
pub use disc::{Disc, Wedge};
pub use layout::{LARGEST_INSET, Layout, Mask, PlotArea, PlotKind, Role, Side};
pub use probe::{ProbeSource, SceneProbe, Trace, TraceQuery};
pub use shape::{Form, Shape, Silhouette};
pub use text::{CAPITAL, OVERPRINTED, RIGHT_TO_LEFT_WORD, Text, UNREAD_WORD, usual_height};

/// One picture, page or notebook output, with its parts and what they are for.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// The whole picture.
    pub bounds: Rect,
    /// Single lines of text.
    pub texts: Vec<Text>,
    /// Everything else that is drawn.
    pub shapes: Vec<Shape>,
    /// The discs among the shapes that are cut into wedges.
    pub discs: Vec<Disc>,
    /// A vector file's clip rectangles. Many plotting tools clip marks to the plot area.
    pub clips: Vec<Rect>,
    /// The unclipped boxes of the blocks that a clip rectangle cuts short.
    pub overflowing: Vec<Rect>,
    /// The layout network's predictions, if it has been run.
    pub layout: Option<Layout>,
    /// Whether the colours were inverted because the file has a dark background.
    pub is_negative: bool,
    /// Answers further queries about regions of the file.
    pub probe: SceneProbe,
}

impl Scene {
    /// Moves and scales all that it holds.
    pub fn transform(&mut self, by: TranslateScale) {
        self.bounds = by * self.bounds;
        self.texts.iter_mut().for_each(|text| text.transform(by));
        self.shapes.iter_mut().for_each(|shape| shape.transform(by));
        self.discs.iter_mut().for_each(|disc| (disc.centre, disc.radius) = (by * disc.centre, by.scale * disc.radius));
        self.clips.iter_mut().chain(&mut self.overflowing).for_each(|it| *it = by * *it);
        self.layout.iter_mut().for_each(|layout| layout.transform(by));
        self.probe.transform(by);
    }

    /// The bounding box of the content: all text and shapes except pale fills.
    pub fn drawn(&self) -> Rect {
        let inked = self.shapes.iter().filter(|shape| shape.area() == 0.0 || !shape.colour.is_pale());
        hull(inked.map(|shape| shape.bounds).chain(self.texts.iter().map(Text::bounds)))
    }

    /// Whether it has enough real text for a chart, and not just outlined letters and a page number.
    pub fn spells_out_text(&self) -> bool {
        const FEWEST_TEXTS: usize = 4;
        self.texts.len() >= FEWEST_TEXTS
    }

    /// A scene colour as it is in the file, undoing the inversion of a dark theme.
    pub fn true_colour(&self, colour: Colour) -> Colour {
        if self.is_negative { colour.opposite() } else { colour }
    }
}

/// The bounding box of some boxes, or an empty box if there are none.
pub fn hull(boxes: impl Iterator<Item = Rect>) -> Rect {
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// The intersection over the union of two boxes: 1 if they are the same, and 0 if they are apart.
pub fn overlap(a: Rect, b: Rect) -> f64 {
    let shared = a.intersect(b).area();
    if shared > 0.0 { shared / (a.area() + b.area() - shared) } else { 0.0 }
}
