//! Regions of flat colour: bars, areas, slices and panels.

use kurbo::Rect;

use super::staircase::steps;
use super::transposed;
use crate::read::raster::bitmap::nearest;
use crate::read::raster::components::{self, PixelRun};
use crate::read::raster::picture::TextFreeCopy;
use crate::scene::{Colour, Form, Shape, Silhouette};

/// The `Colour::distance` that JPEG noise or a gradient causes within one fill.
const NOISE: u8 = 11;
/// A pixel is flat if it is the top left corner of a uniform square of this side. Thinner strokes make no region.
pub const SIDE: usize = 3;
/// A fill continues behind a gridline, an error bar or a line up to this many pixels thick.
const BRIDGE: usize = 4;
/// A region of fewer flat pixels is noise.
const SMALLEST: f64 = 6.0;

/// The blocks and patches of a picture.
pub fn find(copy: &TextFreeCopy) -> Vec<Shape> {
    let groups = components::connect(flat_runs(copy), SIDE + BRIDGE, SIDE + BRIDGE, |a, b| are_one_fill(copy, a, b));
    groups.iter().filter(|group| components::area(group) >= SMALLEST).flat_map(|group| shapes(copy, group)).collect()
}

/// The colour of the flat square whose corner is at a pixel.
fn fill_at(copy: &TextFreeCopy, x: usize, y: usize) -> Colour {
    Colour(copy.colour.get_pixel((x + SIDE / 2) as u32, (y + SIDE / 2) as u32).0)
}

/// Whether a run and a later one that lies close have the same colour where they face each other.
fn are_one_fill(copy: &TextFreeCopy, a: &PixelRun, b: &PixelRun) -> bool {
    let overlap = a.start.max(b.start)..a.end.min(b.end);
    let [x, other_x] = if overlap.is_empty() { [a.end - 1, b.start] } else { [overlap.start.midpoint(overlap.end); 2] };
    let (first, second) = (fill_at(copy, x, a.y), fill_at(copy, other_x, b.y));
    let touch = b.y == a.y + 1 && !overlap.is_empty();
    // Only an outline separates a white bar from the background, so never bridge gaps in the background's colour.
    let is_bridged = (a.y == b.y || !overlap.is_empty()) && first.distance(copy.paper) > NOISE;
    first.distance(second) <= NOISE && (touch || is_bridged)
}

/// Classifies a region as one block, several touching bars, or a patch. A patch of background yields no shape.
fn shapes(copy: &TextFreeCopy, group: &[PixelRun]) -> Vec<Shape> {
    let longest = group.iter().max_by_key(|run| run.len()).expect("never empty");
    let fill = fill_at(copy, longest.start.midpoint(longest.end), longest.y);
    let (colour, inner, rim) = (fill.on_white(copy.paper), components::bounds(group), (SIDE - 1) as f64);
    let bounds = Rect { x1: inner.x1 + rim, y1: inner.y1 + rim, ..inner };
    let (columns, rows) = outline(group, bounds);
    // A line cuts a panel's background in two, and the lower part has the outline of an area.
    let goes_on_above = |(x, (top, _)): &(usize, &(f64, f64))| {
        let y = top - 2.0 * (SIDE + BRIDGE) as f64;
        y >= 0.0 && nearest(&copy.colour, bounds.x0 + *x as f64, y).distance(fill) <= NOISE
    };
    let is_background = fill.distance(copy.paper) <= NOISE
        || 2 * columns.iter().enumerate().filter(goes_on_above).count() > columns.len();
    if !is_background && !colour.is_pale() {
        let lying = || Some(steps(&rows, bounds.y0)?.into_iter().map(transposed).collect());
        if let Some(bars) = steps(&columns, bounds.x0).or_else(lying) {
            return bars.into_iter().map(|bounds| Shape { bounds, colour, form: Form::Block }).collect();
        }
    }
    let area = components::area(group) + rim * (group.len() as f64 + inner.width());
    let whole = Shape::filled(bounds, colour, Silhouette { columns, area }, 2.0);
    Vec::from_iter((whole.form == Form::Block || !is_background).then_some(whole))
}

/// The runs of pixels that are the top left corner of a flat square.
fn flat_runs(copy: &TextFreeCopy) -> Vec<PixelRun> {
    let (stride, height) = (3 * copy.colour.width() as usize, copy.colour.height() as usize);
    let Some(length) = stride.checked_sub(3 * (SIDE - 1)) else { return Vec::new() };
    let (mut found, mut differences, mut mask) = (Vec::new(), vec![0u8; length], vec![0u8; length / 3]);
    for y in 0..height.saturating_sub(SIDE - 1) {
        let shifted = |right: usize, down: usize| &copy.colour.as_raw()[(y + down) * stride + 3 * right..][..length];
        differences.fill(0);
        for other in [shifted(2, 0), shifted(0, 2), shifted(1, 1), shifted(2, 2)] {
            for (most, (a, b)) in differences.iter_mut().zip(shifted(0, 0).iter().zip(other)) {
                *most = (*most).max(a.abs_diff(*b));
            }
        }
        for (is_flat, [red, green, blue]) in mask.iter_mut().zip(differences.as_chunks::<3>().0) {
            *is_flat = u8::from(*red.max(green).max(blue) <= NOISE);
        }
        found.extend(components::in_mask(y, &mask));
    }
    found
}

/// For each column (or row) of a region, the coordinates at which the region starts and ends.
type Extents = Vec<(f64, f64)>;

/// The region's extents in each column and in each row. An empty one, in a bridged gap, copies the one before it.
fn outline(group: &[PixelRun], bounds: Rect) -> (Extents, Extents) {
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
