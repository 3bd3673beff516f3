//! The shapes of a picture whose text has been painted out.

mod edges;
mod ink;
mod regions;
mod staircase;

use kurbo::Rect;

use super::picture::TextFreeCopy;
use crate::scene::Shape;

/// Flat fills, then straight edges, then whatever ink is left. The sheet's grey copy loses its long rules.
pub fn find(sheet: &mut TextFreeCopy) -> Vec<Shape> {
    let mut shapes = regions::find(sheet);
    shapes.extend(edges::find(&sheet.grey));
    shapes.extend(ink::find(sheet, &shapes));
    shapes
}

/// With x and y exchanged.
fn transposed(it: Rect) -> Rect {
    Rect::new(it.y0, it.x0, it.y1, it.x1)
}
