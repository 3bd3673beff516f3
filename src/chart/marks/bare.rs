//! Finds bars with no axis among the clutter of a poster or a TV graphic, by the values printed on them.

use kurbo::Rect;

use super::bars::Bars;
use crate::chart::candidate::MAJORITY;
use crate::chart::frame::Direction;
use crate::label::Stated;
use crate::scene::{Form, Scene, Shape, Text};
use crate::stats::{disparity, median, range};

/// Only the largest boxes of a busy picture are tried.
const MOST_BOXES: usize = 200;
/// The baseline's greatest slope, which allows for a photo taken with a tilted camera.
const SLANT: f64 = 0.03;
/// A value with lower digit confidence is OCR noise.
const LEGIBLE: f64 = 0.5;
/// The minimum of both a bar's sides over the picture's shorter side, and a row's area over the picture's.
const SMALLEST: f64 = 0.012;
/// No bar covers a larger fraction of the picture.
const LARGEST: f64 = 0.25;
/// The minimum length of the longest bar: `(times the shortest bar, times the bar width)`.
const LONGEST: (f64, f64) = (1.12, 0.9);
/// A value is within this many text heights of its bar's end, and this many bar widths of its centreline.
const VALUE_REACH: f64 = 3.0;
const VALUE_ASIDE: f64 = 0.8;
/// A shaded or rounded bar fills more than this fraction of its bounding box.
const BOXY: f64 = 0.72;
/// In bar widths: the tolerance on width, the least and greatest tolerance on the baseline, and the widest gap.
const SAME_WIDTH: f64 = 0.17;
const FOOT_SLACK: (f64, f64) = (0.08, 0.25);
const WIDEST_GAP: f64 = 4.0;

/// The row of bars that has the most bars with a printed value.
pub fn find(scene: &Scene, shapes: &[&Shape], direction: Direction) -> Option<Bars> {
    let is_value = |text: &&Text| text.digit_confidence > LEGIBLE && Stated::find(&text.string).is_some();
    let values: Vec<&Text> = scene.texts.iter().filter(is_value).take(MOST_BOXES).collect();
    if values.len() < 2 {
        return None;
    }
    let page = scene.bounds;
    let is_sizeable =
        |it: Rect| it.size().min_side() > SMALLEST * page.size().min_side() && it.area() < LARGEST * page.area();
    let mut shapes: Vec<&Shape> = shapes.iter().copied().filter(|it| is_sizeable(it.bounds) && is_box(it)).collect();
    shapes.sort_by(|a, b| b.bounds.area().total_cmp(&a.bounds.area()));
    shapes.truncate(MOST_BOXES);

    let mut best: Option<((usize, u64), Bars)> = None;
    let boxes: Vec<Rect> = shapes.iter().map(|shape| direction.rect(shape.bounds)).collect();
    for &seed in &boxes {
        let row = row(&boxes, seed, direction);
        let (shortest, longest) = range(row.iter().map(Rect::height));
        let area: f64 = row.iter().map(Rect::area).sum();
        if longest < (LONGEST.0 * shortest).max(LONGEST.1 * seed.width()) || area < SMALLEST * page.area() {
            continue;
        }
        let valued = row.iter().filter(|bar| bears_value(**bar, &values, direction)).count();
        let is_better = best.as_ref().is_none_or(|it| (valued, area as u64) > it.0);
        if valued > 1
            && valued as f64 > MAJORITY * row.len() as f64
            && is_better
            && row.iter().all(|bar| is_filled(direction.on_page(*bar), &shapes))
        {
            let baseline = median(row.iter().map(|bar| foot(bar, direction)));
            let stand = |bar: &Rect| {
                Rect::new(bar.x0, baseline, bar.x1, baseline + direction.usual_inward() * bar.height()).abs()
            };
            best = Some(((valued, area as u64), Bars { direction, baseline, stacks: row.iter().map(stand).collect() }));
        }
    }
    best.map(|it| it.1)
}

/// The end of a bar that would touch a bottom or a left axis.
fn foot(bar: &Rect, direction: Direction) -> f64 {
    if direction == Direction::Horizontal { bar.y1 } else { bar.y0 }
}

/// Whether a bar has a coloured fill. Table cells and diagram boxes are usually outlined or pale.
fn is_filled(bar: Rect, shapes: &[&Shape]) -> bool {
    let mut fills =
        shapes.iter().filter(|it| it.form != Form::Frame && (!it.colour.is_pale() || it.form == Form::Image));
    fills.any(|it| it.bounds.intersect(bar).area() > 0.5 * bar.area().max(it.bounds.area()))
}

/// Whether one or two values stand on a bar or at its end. A percentage may also stand under it.
fn bears_value(bar: Rect, values: &[&Text], direction: Direction) -> bool {
    let is_near = |text: &&&Text| {
        let (bounds, reach) = (direction.rect(text.bounds()), VALUE_REACH * text.height);
        let under = if text.string.contains('%') { 2.0 * text.height } else { 0.0 };
        let room = match direction {
            Direction::Horizontal => Rect { y0: bar.y0 - reach, y1: bar.y1 + under, ..bar },
            Direction::Vertical => Rect { y1: bar.y1 + reach, ..bar },
        };
        room.overlaps(bounds)
            && (bounds.center().x - bar.center().x).abs() < VALUE_ASIDE * bar.width().max(0.5 * text.height)
    };
    (1..=2).contains(&values.iter().filter(is_near).count())
}

fn is_box(shape: &Shape) -> bool {
    match &shape.form {
        Form::Block | Form::Frame | Form::Image => true,
        Form::Patch(silhouette) => silhouette.area > BOXY * shape.bounds.area(),
        _ => false,
    }
}

/// The boxes that share the width and baseline of `seed`, in the frame of `direction`.
fn row(boxes: &[Rect], seed: Rect, direction: Direction) -> Vec<Rect> {
    let foot = |it: &Rect| foot(it, direction);
    let is_alike = |it: &&Rect| {
        let slack = FOOT_SLACK.0 * seed.width() + SLANT * (it.center().x - seed.center().x).abs();
        disparity(it.width(), seed.width()) < SAME_WIDTH
            && (foot(it) - foot(&seed)).abs() < slack.min(FOOT_SLACK.1 * seed.width())
    };
    let mut row: Vec<Rect> = boxes.iter().filter(is_alike).copied().collect();
    row.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    // A fill and its outline are one bar.
    row.dedup_by(|next, kept| {
        let is_same = next.x0 < kept.center().x;
        *kept = if is_same && next.height() > kept.height() { *next } else { *kept };
        is_same
    });
    let near = row.chunk_by(|a, b| b.x0 - a.x1 < WIDEST_GAP * seed.width());
    near.max_by_key(|part| part.len()).map(<[Rect]>::to_vec).unwrap_or_default()
}
