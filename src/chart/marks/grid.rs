//! Grids of colour: heatmaps and pictures.

use std::collections::HashSet;

use kurbo::Rect;

use crate::chart::candidate::{AxisCandidate, FEWEST_IN_STEP, MAJORITY};
use crate::chart::plots::Plot;
use crate::scene::{Form, Shape, Text, hull};
use crate::stats::median;

/// Fractions of the plot's area: the least for an image, the least for a background or tiling, the most for one cell.
const PICTURED: f64 = 0.7;
const BLANK: f64 = 0.4;
const LARGEST_CELL: f64 = 0.3;
/// The fraction of the plot that a heatmap covers: `(with all cells, with cells that are not pale)`.
const COVERED: (f64, f64) = (0.88, 0.6);
const FEWEST_COLOURS: usize = 4;
/// The relative tolerance on a tile's area, and the fraction of the tiling that may be gaps.
const TILE_SLACK: f64 = 0.03;
/// A tiling has at least this many tiles, and colours that differ by more than this `Colour::distance`.
const FEWEST_TILES: usize = 30;
const TILE_CONTRAST: u8 = 60;

/// Whether colour fills the plot from edge to edge.
pub fn is_covered(shapes: &[&Shape], area: Rect) -> bool {
    // A white plot on a coloured page differs from the background everywhere, so it can be detected as an image.
    let is_blank =
        |it: &&Shape| it.colour.is_pale() && matches!(it.form, Form::Patch(_)) && it.area() > BLANK * area.area();
    let pictured = !shapes.iter().any(is_blank)
        && shapes.iter().any(|it| it.form == Form::Image && it.bounds.intersect(area).area() > PICTURED * area.area());
    let cells: Vec<_> =
        shapes.iter().filter(|it| it.form == Form::Block && it.bounds.area() < LARGEST_CELL * area.area()).collect();
    let colours: HashSet<_> = cells.iter().map(|cell| cell.colour).collect();
    let painted: f64 = cells.iter().filter(|cell| !cell.colour.is_pale()).map(|cell| cell.area()).sum();
    pictured
        || colours.len() >= FEWEST_COLOURS
            && painted > COVERED.1 * area.area()
            && cells.iter().map(|cell| cell.area()).sum::<f64>() > COVERED.0 * area.area()
}

/// Whether many cells of one size tile much of the plot, in more than one colour. Most of them may be pale.
pub fn is_tiled(shapes: &[&Shape], area: Rect) -> bool {
    let blocks = || shapes.iter().filter(|shape| shape.form == Form::Block);
    let usual = median(blocks().map(|block| block.area()));
    let cells: Vec<_> = blocks().filter(|block| (block.area() - usual).abs() < TILE_SLACK * usual).collect();
    let covered = hull(cells.iter().map(|cell| cell.bounds)).area();
    let coloured = cells.iter().any(|cell| cell.colour.distance(cells[0].colour) > TILE_CONTRAST);
    cells.len() >= FEWEST_TILES
        && coloured
        && covered > BLANK * area.area()
        && cells.len() as f64 * usual > (1.0 - TILE_SLACK) * covered
}

/// Whether most (x label, y label) intersections hold a number, as in an annotated heatmap.
pub fn is_annotated(texts: &[Text], plot: &Plot) -> bool {
    let Some((x, y)) = plot.x.as_deref().zip(plot.y.as_deref()) else { return false };
    if x.labels.len().min(y.labels.len()) < FEWEST_IN_STEP {
        return false;
    }
    let label_at = |candidate: &AxisCandidate, place: f64| {
        let at = candidate.labels.partition_point(|label| label.place < place - candidate.height);
        candidate.labels.get(at).filter(|label| label.place < place + candidate.height).map(|_| at)
    };
    let numbers = texts.iter().filter(|it| it.string.contains(|it: char| it.is_ascii_digit()));
    let crossings: HashSet<_> =
        numbers.filter_map(|it| label_at(x, it.centre.x).zip(label_at(y, -it.centre.y))).collect();
    crossings.len() as f64 > MAJORITY * (x.labels.len() * y.labels.len()) as f64
}
