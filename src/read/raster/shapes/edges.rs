//! Finds rules (axis lines, tick marks, gridlines, borders) as horizontal and vertical edges. Close parallel edges are
//! merged into one stroke.

use image::GrayImage;
use kurbo::Rect;

use super::transposed;
use crate::read::raster::components::{self, PixelRun};
use crate::scene::{Colour, Form, Shape};
use crate::stats::between;

/// The least step in grey level that is an edge: about that between the faintest gridlines and their background.
const CONTRAST: u8 = 9;
/// An edge continues across gaps of this many pixels, as where a tick mark joins it or in a dotted gridline.
const GAP: usize = 3;
const SHORTEST: usize = 3;
/// The two edges of one stroke are at most this many pixels apart.
const THICKEST: usize = 3;
/// A rule longer than this many pixels is taken for an axis or a gridline, not a tick mark or the side of a bar.
const LINE: f64 = 80.0;

/// The rules of a picture, and the rectangular frames that they form.
pub fn find(grey: &GrayImage) -> Vec<Shape> {
    let (width, height) = (grey.width() as usize, grey.height() as usize);
    let mut columns = vec![0; width * height];
    // Transpose the image, in bands of 16 rows so that the writes stay in the cache.
    for (band, rows) in grey.as_raw().chunks(16 * width).enumerate() {
        for (x, column) in columns.chunks_exact_mut(height).enumerate() {
            for (target, row) in column[16 * band..].iter_mut().zip(rows.chunks_exact(width)) {
                *target = row[x];
            }
        }
    }
    let (horizontal, vertical) = (level(grey.as_raw(), width), level(&columns, height));
    let frames =
        frames(&horizontal, &vertical).into_iter().chain(frames(&vertical, &horizontal).into_iter().map(transposed));
    let frames: Vec<_> = frames.map(|bounds| (bounds, Form::Frame)).collect();
    let rules = horizontal.into_iter().chain(vertical.into_iter().map(transposed)).map(|bounds| (bounds, Form::Rule));
    rules.chain(frames).map(|(bounds, form)| Shape { bounds, colour: Colour::default(), form }).collect()
}

/// Rectangles that have a cap and two sides, as bars do even when they are hatched, hollow or noisy. The `sides` are
/// transposed. The fourth edge is often lost in the axis line, so it is not asked for.
fn frames(caps: &[Rect], sides: &[Rect]) -> Vec<Rect> {
    const CORNER: f64 = 3.0;
    const SMALLEST: f64 = 6.0;
    let mut sides: Vec<&Rect> = sides.iter().filter(|side| side.width() >= SMALLEST).collect();
    sides.sort_by(|a, b| a.center().y.total_cmp(&b.center().y));
    let mut found = Vec::new();
    for cap in caps.iter().filter(|cap| cap.width() >= SMALLEST) {
        let y = cap.center().y;
        let side_at = |x: f64| {
            let near = sides[sides.partition_point(|it| it.center().y < x - CORNER)..]
                .iter()
                .take_while(|it| it.center().y <= x + CORNER);
            near.filter(|it| it.x0 - CORNER <= y && y <= it.x1 + CORNER).max_by(|a, b| a.width().total_cmp(&b.width()))
        };
        let Some((left, right)) = side_at(cap.x0).zip(side_at(cap.x1)) else { continue };
        // One side must end at the cap. The other may go on, as the side of a taller neighbour.
        let ends = [(left.x0.max(right.x0), [left.x1, right.x1]), (left.x1.min(right.x1), [left.x0, right.x0])];
        let closed = ends.into_iter().find(|(corner, [a, b])| {
            (corner - y).abs() <= CORNER && (a - b).abs() <= 2.0 * CORNER && (a - y).abs() >= SMALLEST
        });
        // Take the shorter side: one that is also an axis line runs on as a tick mark.
        let foot = closed.map(|(_, [a, b])| if (a - y).abs() < (b - y).abs() { a } else { b });
        found.extend(foot.map(|foot| Rect::new(left.center().y, y, right.center().y, foot).abs()));
    }
    found
}

/// The horizontal rules of a row-major greyscale image.
fn level(pixels: &[u8], width: usize) -> Vec<Rect> {
    let (mut edges, mut mask): (Vec<PixelRun>, _) = (Vec::new(), vec![0; width]);
    for (y, (above, below)) in pixels.chunks_exact(width).zip(pixels.chunks_exact(width).skip(1)).enumerate() {
        for (is_edge, (a, b)) in mask.iter_mut().zip(above.iter().zip(below)) {
            *is_edge = u8::from(a.abs_diff(*b) >= CONTRAST);
        }
        for run in components::in_mask(y + 1, &mask) {
            match edges.last_mut() {
                Some(last) if last.y == run.y && run.start - last.end <= GAP => last.end = run.end,
                Some(last) if last.len() < SHORTEST => *last = run,
                _ => edges.push(run),
            }
        }
    }
    edges.retain(|edge| edge.len() >= SHORTEST);
    let alike = |a: &PixelRun, b: &PixelRun| a.start.abs_diff(b.start).max(a.end.abs_diff(b.end)) <= 2 + a.len() / 20;
    let strokes = components::connect(edges, 0, THICKEST, alike).into_iter().map(|group| components::bounds(&group));
    // An edge lies between two rows, and has no height of its own.
    let strokes = strokes.map(|it| Rect { y1: it.y1 - 1.0, ..it });
    without_fringes(strokes.filter(|it| it.height() <= 2.0 * THICKEST as f64 && it.height() < it.width()).collect())
}

/// Drops the fragments of a long line's anti-aliased edge that show between bars. `rules` must be sorted by `y0`.
fn without_fringes(mut rules: Vec<Rect>) -> Vec<Rect> {
    let lines: Vec<Rect> = rules.iter().copied().filter(|it| it.width() > LINE).collect();
    let is_fringe = |edge: &Rect| {
        let mut near = between(&lines, |line| line.y0, edge.y0 - 2.0 * THICKEST as f64 - 1.0, edge.y0 + 1.0).iter();
        near.any(|line| line.width() > 2.0 * edge.width() && line.inflate(1.0, 1.0).contains_rect(*edge))
    };
    rules.retain(|rule| rule.height() > 0.0 || !is_fringe(rule));
    rules
}
