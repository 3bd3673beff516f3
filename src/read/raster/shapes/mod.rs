//! The shapes of a picture whose text has been painted out.

mod edges;
mod ink;
mod regions;
mod staircase;

use kurbo::Rect;

use super::picture::TextFreeCopy;
use crate::scene::Shape;

/// Finds flat fills, then straight edges, then whatever ink is left. Long rules are erased from the grey copy.
pub fn find(copy: &mut TextFreeCopy) -> Vec<Shape> {
    let mut shapes = regions::find(copy);
    shapes.extend(edges::find(&copy.grey));
    shapes.extend(ink::find(copy, &shapes));
    shapes
}

/// With x and y exchanged.
fn transposed(it: Rect) -> Rect {
    Rect::new(it.y0, it.x0, it.y1, it.x1)
}
