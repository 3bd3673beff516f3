//! Bars with no axis, among whatever else a poster or a broadcast shows. Their printed values give them away.

use kurbo::Rect;

use super::bars::Bars;
use super::frame::Direction;
use crate::label::Stated;
use crate::scene::{Form, Scene, Shape, Text};

/// Only the largest boxes of a busy picture are tried.
const MOST_BOXES: usize = 200;
/// A camera that is not held level moves the feet of bars by this much for their distance apart.
const SLANT: f64 = 0.03;

fn is_box(shape: &Shape) -> bool {
    match &shape.form {
        Form::Block | Form::Frame | Form::Image => true,
        Form::Patch(silhouette) => silhouette.area > 0.72 * shape.bounds.area(),
        _ => false,
    }
}

/// The boxes that stand in one row with `seed`, in a frame in which they grow toward `outward`.
fn row(boxes: &[Rect], seed: Rect, outward: f64) -> Vec<Rect> {
    let foot = |it: &Rect| if outward > 0.0 { it.y0 } else { it.y1 };
    let is_alike = |it: &&Rect| {
        let slack = 0.08 * seed.width() + SLANT * (it.center().x - seed.center().x).abs();
        (it.width() / seed.width()).ln().abs() < 0.17 && (foot(it) - foot(&seed)).abs() < slack.min(0.25 * seed.width())
    };
    let mut row: Vec<Rect> = boxes.iter().filter(is_alike).copied().collect();
    row.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    // A fill and its outline are one bar.
    row.dedup_by(|next, kept| {
        let is_same = next.x0 < kept.center().x;
        *kept = if is_same && next.height() > kept.height() { *next } else { *kept };
        is_same
    });
    let near = row.chunk_by(|a, b| b.x0 - a.x1 < 4.0 * seed.width());
    near.max_by_key(|part| part.len()).map(<[Rect]>::to_vec).unwrap_or_default()
}

/// The row of bars of which the most bear a value.
pub fn find(scene: &Scene) -> Option<Bars> {
    let side = scene.bounds.size().min_side();
    let is_sizeable =
        |it: &&Shape| it.bounds.size().min_side() > 0.012 * side && it.bounds.area() < 0.25 * scene.bounds.area();
    let mut shapes: Vec<&Shape> = scene.shapes.iter().filter(is_sizeable).filter(|it| is_box(it)).collect();
    shapes.sort_by(|a, b| b.bounds.area().total_cmp(&a.bounds.area()));
    shapes.truncate(MOST_BOXES);
    let is_value = |text: &&Text| text.digit_confidence > 0.5 && Stated::find(&text.string).is_some();
    let values: Vec<&Text> = scene.texts.iter().filter(is_value).take(MOST_BOXES).collect();

    let mut best: Option<((usize, u64), Bars)> = None;
    for direction in Direction::BOTH.into_iter().filter(|_| values.len() >= 2) {
        let boxes: Vec<Rect> = shapes.iter().map(|shape| direction.rect(shape.bounds)).collect();
        let outward = direction.usual_inward();
        // The cells of a table, and the boxes of a diagram, are outlined or pale, and as long as their text.
        let is_solid = |bar: &Rect| {
            let fills =
                shapes.iter().filter(|it| it.form != Form::Frame && (!it.colour.is_pale() || it.form == Form::Image));
            fills
                .map(|it| direction.rect(it.bounds))
                .any(|it| it.intersect(*bar).area() > 0.5 * bar.area().max(it.area()))
        };
        let bears_value = |bar: &&Rect| {
            let near = |text: &&Text| {
                let (bounds, reach) = (direction.rect(text.bounds()), 3.0 * text.height);
                let under = if text.string.contains('%') { 2.0 * text.height } else { 0.0 };
                let room = if outward > 0.0 {
                    Rect { y1: bar.y1 + reach, ..**bar }
                } else {
                    Rect { y0: bar.y0 - reach, y1: bar.y1 + under, ..**bar }
                };
                room.overlaps(bounds)
                    && (bounds.center().x - bar.center().x).abs() < 0.8 * bar.width().max(0.5 * text.height)
            };
            (1..=2).contains(&values.iter().copied().filter(near).count())
        };
        for &seed in &boxes {
            let row = row(&boxes, seed, outward);
            let (longest, shortest) =
                row.iter().map(Rect::height).fold((0.0, f64::MAX), |(a, b), it| (it.max(a), it.min(b)));
            let area: f64 = row.iter().map(Rect::area).sum();
            if row.len() < 2
                || longest < 1.12 * shortest
                || longest < 0.9 * seed.width()
                || area < 0.012 * scene.bounds.area()
            {
                continue;
            }
            let merit = (row.iter().filter(bears_value).count(), area as u64);
            if merit.0 >= 2
                && 3 * merit.0 >= 2 * row.len()
                && best.as_ref().is_none_or(|it| merit > it.0)
                && row.iter().all(is_solid)
            {
                let baseline = crate::scale::median(row.iter().map(|it| if outward > 0.0 { it.y0 } else { it.y1 }));
                let stand = |bar: &Rect| Rect::new(bar.x0, baseline, bar.x1, baseline + outward * bar.height()).abs();
                best = Some((merit, Bars { direction, baseline, stacks: row.iter().map(stand).collect() }));
            }
        }
    }
    best.map(|it| it.1)
}
