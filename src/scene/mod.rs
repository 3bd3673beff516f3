//! What every reader produces: placed text and shapes, in the file's own units, with y growing downward.

mod closer;
mod colour;
mod disc;

use kurbo::{Point, Rect, TranslateScale, Vec2};
use serde::{Deserialize, Serialize};

pub use closer::{Closer, Search, Source, Trace};
pub use colour::Colour;
pub use disc::{Disc, Wedge};

use crate::looks::Looks;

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
        for text in &mut self.texts {
            (text.centre, text.length, text.height) =
                (by * text.centre, by.scale * text.length, by.scale * text.height);
        }
        self.shapes.iter_mut().for_each(|shape| shape.transform(by));
        self.discs.iter_mut().for_each(|disc| (disc.centre, disc.radius) = (by * disc.centre, by.scale * disc.radius));
        self.looks.iter_mut().for_each(|(region, _)| *region = by * *region);
        self.closer.transform(by);
    }

    /// One of its colours as the file has it.
    pub fn true_colour(&self, colour: Colour) -> Colour {
        if self.is_negative { colour.opposite() } else { colour }
    }
}

/// One line of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// What it says, with `10^3` for a raised exponent.
    pub string: String,
    /// Midway along the line, and midway between its baseline and the top of a capital letter.
    pub centre: Point,
    /// Its extent along the line.
    pub length: f64,
    /// The height of a capital letter.
    pub height: f64,
    /// The direction of writing in radians, clockwise from rightward.
    pub angle: f64,
    /// From 0 to 1, and exactly 1 only for text that the file spells out.
    pub confidence: f64,
    /// The same of its digits alone, whatever the letters and the punctuation around them.
    pub digit_confidence: f64,
    /// Other readings of the same pixels, likeliest first.
    pub runners_up: Vec<String>,
}

impl Text {
    /// The unit vector along the line.
    pub fn direction(&self) -> Vec2 {
        if self.angle == 0.0 { Vec2::new(1.0, 0.0) } else { Vec2::from_angle(self.angle) }
    }

    /// Where the line starts and ends.
    pub fn ends(&self) -> [Point; 2] {
        let half = self.direction() * self.length / 2.0;
        [self.centre - half, self.centre + half]
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        let Vec2 { x, y } = self.direction();
        let width = x.abs() * self.length + y.abs() * self.height;
        let height = y.abs() * self.length + x.abs() * self.height;
        Rect::from_center_size(self.centre, (width, height))
    }
}

/// The middle height of the text, but for the specks and rough lines that only pass for it.
pub fn usual_height(texts: &[Text]) -> f64 {
    let least = if texts.iter().filter(|text| text.confidence > 0.3).count() >= 3 { 0.3 } else { 0.0 };
    crate::scale::median(texts.iter().filter(|text| text.confidence >= least).map(|text| text.height))
}

/// Something drawn that is not text.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// The box around its visible part.
    pub bounds: Rect,
    /// Its fill, or the colour of its stroke.
    pub colour: Colour,
    /// What kind of shape it is.
    pub form: Form,
}

/// The kinds of shape.
#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    /// A thin horizontal or vertical stroke: an axis line, a tick mark, a gridline.
    Rule,
    /// A filled upright rectangle, whose corners may be rounded.
    Block,
    /// The outline of an upright rectangle, whatever is inside it.
    Frame,
    /// Any other filled region.
    Patch(Box<Silhouette>),
    /// A stroke that slopes or curves.
    Line,
    /// A small marker or an outlined letter.
    Dot,
    /// A bitmap, or a region of continuous tone.
    Image,
}

/// The upper and lower edge of a filled region.
#[derive(Debug, Clone, PartialEq)]
pub struct Silhouette {
    /// Top and bottom in evenly spaced columns, from left to right.
    pub columns: Vec<(f64, f64)>,
    /// The area that it covers.
    pub area: f64,
}

impl Shape {
    /// How much of the page its fill covers.
    pub fn area(&self) -> f64 {
        match &self.form {
            Form::Patch(silhouette) => silhouette.area,
            Form::Block | Form::Image => self.bounds.area(),
            Form::Rule | Form::Frame | Form::Line | Form::Dot => 0.0,
        }
    }

    /// Moves and scales it.
    pub fn transform(&mut self, by: TranslateScale) {
        self.bounds = by * self.bounds;
        if let Form::Patch(silhouette) = &mut self.form {
            silhouette.area *= by.scale * by.scale;
            let level = |y: f64| y * by.scale + by.translation.y;
            silhouette.columns.iter_mut().for_each(|column| *column = (level(column.0), level(column.1)));
        }
    }

    /// A filled region as a block if its edges are level to within `slack`, and as a patch otherwise.
    pub fn filled(bounds: Rect, colour: Colour, silhouette: Silhouette, slack: f64) -> Self {
        // Rounded corners, or an error bar, take up to this share of a bar's width.
        const UNLEVEL_SHARE: f64 = 0.3;
        let columns = &silhouette.columns;
        let unlevel = columns.iter().filter(|(top, bottom)| top - bounds.y0 > slack || bounds.y1 - bottom > slack);
        let notches: f64 = unlevel.clone().map(|(top, bottom)| 1.0 - (bottom - top) / bounds.height()).sum();
        let count = columns.len() as f64;
        // Corners rounded all the way across a narrow bar cost it no more than a fifth of a square.
        let only_ends =
            notches / count * bounds.height() < 0.23 * bounds.width() && bounds.height() > 2.0 * bounds.width();
        let level = unlevel.count() as f64 <= UNLEVEL_SHARE * count && notches < 0.1 * count;
        let solid = silhouette.area > 0.6 * bounds.area();
        let form = if solid && (level || only_ends) { Form::Block } else { Form::Patch(Box::new(silhouette)) };
        Self { bounds, colour, form }
    }
}
