//! What every reader produces: placed text and shapes, in the file's own units, with y growing downward.

mod closer;
mod colour;
mod disc;
mod looks;
mod shape;
mod text;

use kurbo::{Rect, TranslateScale};

pub use closer::{Closer, Search, Source, Trace};
pub use colour::Colour;
pub use disc::{Disc, Wedge};
pub use looks::Looks;
pub use shape::{Form, Shape, Silhouette};
pub use text::{Text, usual_height};

/// One picture, page or notebook output, with nothing yet known about what it means.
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
    /// A region, and what it looks like as a whole.
    pub looks: Option<(Rect, Looks)>,
    /// Whether its colours are the opposites of the file's, since the paper is dark.
    pub is_negative: bool,
    /// What else can be asked of it.
    pub closer: Closer,
}

impl Scene {
    /// Moves and scales all that it holds.
    pub fn transform(&mut self, by: TranslateScale) {
        self.bounds = by * self.bounds;
        self.texts.iter_mut().for_each(|text| text.transform(by));
        self.shapes.iter_mut().for_each(|shape| shape.transform(by));
        self.discs.iter_mut().for_each(|disc| (disc.centre, disc.radius) = (by * disc.centre, by.scale * disc.radius));
        self.looks.iter_mut().for_each(|(region, _)| *region = by * *region);
        self.closer.transform(by);
    }

    /// The box around its text and its ink, without the margins.
    pub fn drawn(&self) -> Rect {
        let inked = self.shapes.iter().filter(|shape| shape.area() == 0.0 || !shape.colour.is_pale());
        hull(inked.map(|shape| shape.bounds).chain(self.texts.iter().map(Text::bounds)))
    }

    /// What it looks like as a whole. All is 0 if the kind model has not seen it.
    pub fn looks(&self) -> Looks {
        self.looks.map(|it| it.1).unwrap_or_default()
    }

    /// One of its colours as the file has it.
    pub fn true_colour(&self, colour: Colour) -> Colour {
        if self.is_negative { colour.opposite() } else { colour }
    }
}

/// The box around some boxes, or an empty one.
pub fn hull(boxes: impl Iterator<Item = Rect>) -> Rect {
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}
