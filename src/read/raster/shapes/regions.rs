//! Regions of flat colour: bars, areas, slices and panels.

use kurbo::Rect;

use super::staircase::steps;
use super::transposed;
use crate::read::raster::bitmap::nearest;
use crate::read::raster::components::{self, PixelRun};
use crate::read::raster::picture::TextFreeCopy;
use crate::scene::{Colour, Form, Shape, Silhouette};

/// Pixels of one fill differ by this much through JPEG noise or a gradient.
const NOISE: u8 = 11;
/// A flat pixel stands for the square of this side that it is the corner of. Thinner strokes make no region.
pub const SIDE: usize = 3;
/// A fill goes on behind a gridline, an error bar or a line this thick.
const BRIDGE: usize = 4;
/// A region of fewer flat pixels is noise.
const SMALLEST: f64 = 6.0;

/// The blocks and patches of a picture.
pub fn find(sheet: &TextFreeCopy) -> Vec<Shape> {
    let groups = components::connect(flat_runs(sheet), SIDE + BRIDGE, SIDE + BRIDGE, |a, b| are_one_fill(sheet, a, b));
    groups.iter().filter(|group| components::area(group) >= SMALLEST).flat_map(|group| shapes(sheet, group)).collect()
}

/// The colour of the flat square whose corner is at a pixel.
fn fill_at(sheet: &TextFreeCopy, x: usize, y: usize) -> Colour {
    Colour(sheet.colour.get_pixel((x + SIDE / 2) as u32, (y + SIDE / 2) as u32).0)
}

/// Whether a run and a later one that lies close have the same colour where they face each other.
fn are_one_fill(sheet: &TextFreeCopy, a: &PixelRun, b: &PixelRun) -> bool {
    let overlap = a.start.max(b.start)..a.end.min(b.end);
    let [x, other_x] = if overlap.is_empty() { [a.end - 1, b.start] } else { [overlap.start.midpoint(overlap.end); 2] };
    let (first, second) = (fill_at(sheet, x, a.y), fill_at(sheet, other_x, b.y));
    let touch = b.y == a.y + 1 && !overlap.is_empty();
    // White bars are told from the paper only by their outlines, so paper is never bridged.
    let is_bridged = (a.y == b.y || !overlap.is_empty()) && first.distance(sheet.paper) > NOISE;
    first.distance(second) <= NOISE && (touch || is_bridged)
}

/// One region as a block, as the bars of a staircase, or as a patch. A patch of background is nothing.
fn shapes(sheet: &TextFreeCopy, group: &[PixelRun]) -> Vec<Shape> {
    let longest = group.iter().max_by_key(|run| run.len()).expect("never empty");
    let fill = fill_at(sheet, longest.start.midpoint(longest.end), longest.y);
    let (colour, inner, rim) = (fill.on_white(sheet.paper), components::bounds(group), (SIDE - 1) as f64);
    let bounds = Rect { x1: inner.x1 + rim, y1: inner.y1 + rim, ..inner };
    let (columns, rows) = outline(group, bounds);
    // A line cuts a panel's background in two, and the lower part has the outline of an area.
    let goes_on_above = |(x, (top, _)): &(usize, &(f64, f64))| {
        let y = top - 2.0 * (SIDE + BRIDGE) as f64;
        y >= 0.0 && nearest(&sheet.colour, bounds.x0 + *x as f64, y).distance(fill) <= NOISE
    };
    let is_background = fill.distance(sheet.paper) <= NOISE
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
fn flat_runs(sheet: &TextFreeCopy) -> Vec<PixelRun> {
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
        found.extend(components::in_mask(y, &mask));
    }
    found
}

/// For each pixel across a region, where it starts and ends.
type Extents = Vec<(f64, f64)>;

/// The region's extents in each column and in each row. A bridged gap takes those of its neighbour.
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
