//! What is drawn that is not text.

use std::ops::Range;

use kurbo::{Rect, TranslateScale};

use super::Colour;

/// Something drawn that is not text.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// The bounding box of its visible part.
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
    /// A filled axis-aligned rectangle, whose corners may be rounded.
    Block,
    /// The outline of an axis-aligned rectangle, whatever is inside it.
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
    /// Whether it is a block that stands out from the background, as a bar or a heatmap cell does.
    pub fn is_coloured_block(&self) -> bool {
        self.form == Form::Block && !self.colour.is_pale()
    }

    /// Whether it is a marker, or a disc of any size.
    pub fn is_point(&self) -> bool {
        /// A disc covers π/4 of its bounding square, or less once its outline is flattened to a polygon.
        const ROUND: Range<f64> = 0.7..0.81;
        let fill = self.area() / self.bounds.size().max_side().powi(2);
        self.form == Form::Dot || matches!(self.form, Form::Patch(_)) && ROUND.contains(&fill)
    }

    /// The area of its fill. Strokes and markers have none.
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

    /// Classifies a filled region: a block if its top and bottom are flat to within `slack`, otherwise a patch.
    pub fn filled(bounds: Rect, colour: Colour, silhouette: Silhouette, slack: f64) -> Self {
        // Rounded corners, or an error bar, take up to this share of a bar's width.
        const UNLEVEL_SHARE: f64 = 0.3;
        let columns = &silhouette.columns;
        let unlevel = columns.iter().filter(|(top, bottom)| top - bounds.y0 > slack || bounds.y1 - bottom > slack);
        let notches: f64 = unlevel.clone().map(|(top, bottom)| 1.0 - (bottom - top) / bounds.height()).sum();
        let count = columns.len() as f64;
        // Fully rounded ends take about a fifth of width² from a narrow bar's area.
        let only_ends =
            notches / count * bounds.height() < 0.23 * bounds.width() && bounds.height() > 2.0 * bounds.width();
        let level = unlevel.count() as f64 <= UNLEVEL_SHARE * count && notches < 0.1 * count;
        let solid = silhouette.area > 0.6 * bounds.area();
        let form = if solid && (level || only_ends) { Form::Block } else { Form::Patch(Box::new(silhouette)) };
        Self { bounds, colour, form }
    }
}
