//! Removes what a later opaque rectangle hides, such as the old labels of a figure that was edited by painting over.

use kurbo::Rect;

use crate::scene::{Shape, Text};
use crate::stats::between;

/// Each rectangle that hides text is tested against every shape, so only this many are used.
const MOST_PATCHES: usize = 64;

/// An opaque rectangle, with how many lines of text and how many shapes were drawn before it.
pub struct Cover {
    pub bounds: Rect,
    pub texts: usize,
    pub shapes: usize,
}

/// Drops the text that lies under a later rectangle, and the shapes that are hidden with it.
pub fn remove_hidden(covers: &[Cover], texts: &mut Vec<Text>, shapes: &mut Vec<Shape>) {
    let mut by_column: Vec<(Rect, usize)> = texts.iter().map(Text::bounds).zip(0..).collect();
    by_column.sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
    let (mut is_hidden, mut patches) = (vec![false; texts.len()], Vec::new());
    for cover in covers {
        let near = between(&by_column, |it| it.0.x0, cover.bounds.x0, cover.bounds.x1).iter();
        let mut under =
            near.filter(|(bounds, index)| *index < cover.texts && cover.bounds.contains_rect(*bounds)).peekable();
        patches.extend(under.peek().filter(|_| patches.len() < MOST_PATCHES).map(|_| cover));
        under.for_each(|(_, index)| is_hidden[*index] = true);
    }
    let (mut is_hidden, mut indices) = (is_hidden.into_iter(), 0..);
    texts.retain(|_| is_hidden.next() == Some(false));
    shapes.retain(|shape| {
        let index = indices.next().unwrap_or_default();
        !patches.iter().any(|patch| index < patch.shapes && patch.bounds.contains_rect(shape.bounds))
    });
}
