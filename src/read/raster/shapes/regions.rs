//! Regions of flat colour: bars, areas, slices and panels.

use kurbo::Rect;

use crate::read::raster::picture::Sheet;
use crate::read::raster::runs::{self, Run};
use crate::scene::{Colour, Form, Shape, Silhouette};
use crate::stats::median;

/// Pixels of one fill differ by this much through JPEG noise or a gradient.
const NOISE: u8 = 11;
/// A flat pixel stands for the square of this side that it is the corner of. Thinner strokes make no region.
const SIDE: usize = 3;
/// A fill goes on behind a gridline, an error bar or a line this thick.
const BRIDGE: usize = 4;

/// The blocks and patches of a picture.
pub fn find(sheet: &Sheet) -> Vec<Shape> {
    let colour_at = |x: usize, y: usize| Colour(sheet.colour.get_pixel(x as u32, y as u32).0);
    let colour_of = |run: &Run| colour_at((run.start + run.end) / 2 + 1, run.y + 1);
    let is_paper = |colour: Colour| colour.distance(sheet.paper) <= NOISE;
    let join = |a: &Run, b: &Run| {
        let overlap = a.start.max(b.start)..a.end.min(b.end);
        let (x, other_x) = if overlap.is_empty() {
            (a.end - 1, b.start)
        } else {
            (overlap.start.midpoint(overlap.end), overlap.start.midpoint(overlap.end))
        };
        let (first, second) = (colour_at(x.clamp(a.start, a.end - 1) + 1, a.y + 1), colour_at(other_x + 1, b.y + 1));
        // White bars are told from the paper only by their outlines, so paper is never bridged.
        let touching = b.y == a.y + 1 && !overlap.is_empty();
        first.distance(second) <= NOISE && (touching || (a.y == b.y || !overlap.is_empty()) && !is_paper(first))
    };
    let groups = runs::connect(flat_runs(sheet), SIDE + BRIDGE, SIDE + BRIDGE, join);

    let mut shapes = Vec::new();
    for group in groups.iter().filter(|group| runs::area(group) >= 6.0) {
        let colour = colour_of(group.iter().max_by_key(|run| run.len()).expect("never empty"));
        let inner = runs::bounds(group);
        let bounds = Rect { x1: inner.x1 + (SIDE - 1) as f64, y1: inner.y1 + (SIDE - 1) as f64, ..inner };
        let (columns, rows) = outline(group, bounds);
        let area = runs::area(group) + (SIDE - 1) as f64 * (group.len() as f64 + inner.width());
        let shown = colour.on_white(sheet.paper);
        // A line cuts a panel's background in two, and the lower part has the outline of an area.
        let same_above = |(x, (top, _)): &(usize, &(f64, f64))| {
            let y = (*top as usize).checked_sub(2 * (SIDE + BRIDGE));
            y.is_some_and(|y| colour_at(bounds.x0 as usize + x, y).distance(colour) <= NOISE)
        };
        let is_background =
            is_paper(colour) || 2 * columns.iter().enumerate().filter(same_above).count() > columns.len();
        let upright =
            steps(&columns).map(|steps| steps.into_iter().map(|it| it + kurbo::Vec2::new(bounds.x0, 0.0)).collect());
        let lying = || {
            steps(&rows).map(|steps| {
                steps.into_iter().map(|it| Rect::new(it.y0, it.x0 + bounds.y0, it.y1, it.x1 + bounds.y0)).collect()
            })
        };
        let bars: Option<Vec<Rect>> = upright.or_else(lying).filter(|_| !is_background && !shown.is_pale());
        let whole = Shape::filled(bounds, shown, Silhouette { columns, area }, 2.0);
        match bars {
            Some(bars) => {
                shapes.extend(bars.into_iter().map(|bounds| Shape { bounds, colour: shown, form: Form::Block }))
            }
            None if whole.form == Form::Block || !is_background => shapes.push(whole),
            None => {}
        }
    }
    shapes
}

/// The runs of pixels that are the top left corner of a flat square.
fn flat_runs(sheet: &Sheet) -> Vec<Run> {
    let (stride, height) = (3 * sheet.colour.width() as usize, sheet.colour.height() as usize);
    let Some(length) = stride.checked_sub(3 * (SIDE - 1)) else { return Vec::new() };
    let (mut found, mut differences, mut mask) = (Vec::new(), vec![0u8; length], vec![0u8; length / 3]);
    for y in 0..height.saturating_sub(SIDE - 1) {
        let shifted = |right: usize, down: usize| &sheet.colour.as_raw()[(y + down) * stride + 3 * right..][..length];
        differences.fill(0);
        for other in [shifted(2, 0), shifted(0, 2), shifted(1, 1), shifted(2, 2)] {
            for (most, (a, b)) in differences.iter_mut().zip(shifted(0, 0).iter().zip(other)) {
                *most = (*most).max(a.abs_diff(*b));
            }
        }
        for (is_flat, [red, green, blue]) in mask.iter_mut().zip(differences.as_chunks::<3>().0) {
            *is_flat = u8::from(*red.max(green).max(blue) <= NOISE);
        }
        found.extend(runs::in_mask(y, &mask));
    }
    found
}

/// For each pixel across a region, where it starts and ends.
type Extents = Vec<(f64, f64)>;

/// The region's extents in each column and in each row. A bridged gap takes those of its neighbour.
fn outline(group: &[Run], bounds: Rect) -> (Extents, Extents) {
    let mut columns = vec![(u32::MAX, 0); bounds.width() as usize];
    let mut rows = vec![(u32::MAX, 0); bounds.height() as usize];
    let widen = |extents: &mut [(u32, u32)], from: usize, to: usize| {
        extents.iter_mut().for_each(|it| *it = (it.0.min(from as u32), it.1.max(to as u32)));
    };
    let (left, top) = (bounds.x0 as usize, bounds.y0 as usize);
    for run in group {
        widen(&mut columns[run.start - left..run.end + SIDE - 1 - left], run.y, run.y + SIDE);
        widen(&mut rows[run.y - top..][..SIDE], run.start, run.end + SIDE - 1);
    }
    let closed = |extents: Vec<(u32, u32)>| {
        let carried = extents.into_iter().scan((0, 0), |last, it| {
            *last = if it.1 == 0 { *last } else { it };
            Some(*last)
        });
        carried.map(|(from, to)| (from.into(), to.into())).collect()
    };
    (closed(columns), closed(rows))
}

/// Bars of one colour that touch make a staircase. Gives its steps, with x counting the extents.
fn steps(extents: &[(f64, f64)]) -> Option<Vec<Rect>> {
    let mut steps: Vec<Rect> = Vec::new();
    for (x, &(from, to)) in (0..).map(f64::from).zip(extents) {
        match steps.last_mut() {
            Some(step) if (step.y0 - from).abs() <= 2.0 && (step.y1 - to).abs() <= 2.0 => step.x1 = x + 1.0,
            _ => steps.push(Rect::new(x, from, x + 1.0, to)),
        }
    }
    steps.retain(|step| step.width() >= SIDE as f64);
    let level = steps.iter().map(Rect::width).sum::<f64>() > 0.85 * extents.len() as f64;
    let rise =
        median(steps.windows(2).map(|pair| (pair[0].y0 - pair[1].y0).abs().max((pair[0].y1 - pair[1].y1).abs())));
    let stand_on = |side: fn(&Rect) -> f64| {
        let foot = median(steps.iter().map(side));
        steps.iter().all(|step| (step.y0 - foot).abs().min((step.y1 - foot).abs()) <= 2.5)
    };
    // An error bar or a marker on a single bar is a sliver, not a second bar.
    let widest = steps.iter().map(Rect::width).fold(0.0, f64::max);
    let several = steps.len() > 3 || steps.iter().all(|step| step.width() > 0.3 * widest);
    (steps.len() >= 2 && level && several && rise > 4.0 && (stand_on(|it| it.y1) || stand_on(|it| it.y0)))
        .then_some(steps)
}
