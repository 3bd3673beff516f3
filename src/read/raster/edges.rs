//! Axis lines, tick marks, gridlines and the borders of panels: straight edges, paired up where they are close.

use image::GrayImage;
use kurbo::Rect;

use super::runs::{self, Run};
use crate::scene::{Colour, Form, Shape};

/// The faintest gridlines in use differ from their paper by about this much.
const CONTRAST: u8 = 9;
/// An edge goes on across a gap this wide, where a tick mark joins it or between the dots of a gridline.
const GAP: usize = 3;
const SHORTEST: usize = 3;
/// The two edges of one stroke are at most this far apart.
const THICKEST: usize = 3;

/// The horizontal and the vertical rules of a picture.
pub fn rules(grey: &GrayImage) -> Vec<Shape> {
    let (width, height) = (grey.width() as usize, grey.height() as usize);
    let mut transposed = vec![0; width * height];
    // In bands, so that the writes stay in the cache.
    for (band, rows) in grey.as_raw().chunks(16 * width).enumerate() {
        for (x, column) in transposed.chunks_exact_mut(height).enumerate() {
            for (target, row) in column[16 * band..].iter_mut().zip(rows.chunks_exact(width)) {
                *target = row[x];
            }
        }
    }
    let vertical = level(&transposed, height).into_iter().map(|it| Rect::new(it.y0, it.x0, it.y1, it.x1));
    let all = level(grey.as_raw(), width).into_iter().chain(vertical);
    all.map(|bounds| Shape { bounds, colour: Colour::default(), form: Form::Rule }).collect()
}

/// The horizontal rules in rows of this width.
fn level(pixels: &[u8], width: usize) -> Vec<Rect> {
    let (mut edges, mut mask): (Vec<Run>, _) = (Vec::new(), vec![0; width]);
    for (y, (above, below)) in pixels.chunks_exact(width).zip(pixels.chunks_exact(width).skip(1)).enumerate() {
        for (is_edge, (a, b)) in mask.iter_mut().zip(above.iter().zip(below)) {
            *is_edge = u8::from(a.abs_diff(*b) >= CONTRAST);
        }
        for run in runs::in_mask(y + 1, &mask) {
            match edges.last_mut() {
                Some(last) if last.y == run.y && run.start - last.end <= GAP => last.end = run.end,
                Some(last) if last.len() < SHORTEST => *last = run,
                _ => edges.push(run),
            }
        }
    }
    edges.retain(|edge| edge.len() >= SHORTEST);
    let alike = |a: &Run, b: &Run| a.start.abs_diff(b.start).max(a.end.abs_diff(b.end)) <= 2 + a.len() / 20;
    let strokes = runs::connect(edges, 0, THICKEST, alike).into_iter().map(|group| runs::bounds(&group));
    // An edge lies between two rows, and has no height of its own.
    strokes
        .map(|it| Rect { y1: it.y1 - 1.0, ..it })
        .filter(|it| it.height() <= 2.0 * THICKEST as f64 && it.height() < it.width())
        .collect()
}
