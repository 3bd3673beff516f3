//! The shapes of a picture whose text has been painted out.

mod edges;
mod ink;
mod regions;

use kurbo::Rect;

use super::picture::Sheet;
use crate::scene::{Form, Shape, Text};

/// Flat fills, then straight edges, then whatever ink is left. The sheet's grey copy loses its long rules.
pub fn find(sheet: &mut Sheet, texts: &[Text]) -> Vec<Shape> {
    let mut shapes = regions::find(sheet);
    // Text that touches a line is painted out in the line's colour, which leaves a block.
    let painted = |it: &Text| it.bounds().inflate(0.3 * it.height, 0.4 * it.height).scale_from_origin(sheet.scale);
    let painted: Vec<Rect> = texts.iter().map(painted).collect();
    let is_paint = |block: Rect| painted.iter().any(|it| it.contains_rect(block) && block.area() > 0.5 * it.area());
    shapes.retain(|shape| shape.form != Form::Block || !is_paint(shape.bounds));
    shapes.extend(edges::find(&sheet.grey));
    shapes.extend(ink::find(sheet, &shapes));
    shapes
}
