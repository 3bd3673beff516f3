//! Grids of colour: heatmaps and pictures.

use kurbo::Rect;

use crate::scene::{Form, Shape, hull};
use crate::stats::median;

/// Whether colour fills the plot from edge to edge.
pub fn is_covered(shapes: &[&Shape], area: Rect) -> bool {
    // A white plot on a coloured page is all ink, as a picture is.
    let is_blank =
        |it: &&Shape| it.colour.is_pale() && matches!(it.form, Form::Patch(_)) && it.area() > 0.4 * area.area();
    let pictured = !shapes.iter().any(is_blank)
        && shapes.iter().any(|it| it.form == Form::Image && it.bounds.intersect(area).area() > 0.7 * area.area());
    let cells: Vec<_> =
        shapes.iter().filter(|it| it.form == Form::Block && it.bounds.area() < 0.3 * area.area()).collect();
    let colours: std::collections::HashSet<_> = cells.iter().map(|cell| cell.colour).collect();
    let painted: f64 = cells.iter().filter(|cell| !cell.colour.is_pale()).map(|cell| cell.area()).sum();
    pictured
        || colours.len() >= 4
            && painted > 0.6 * area.area()
            && cells.iter().map(|cell| cell.area()).sum::<f64>() > 0.88 * area.area()
}

/// Whether many cells of one size tile much of the plot, in more than one colour. Most of them may be pale.
pub fn is_tiled(shapes: &[&Shape], area: Rect) -> bool {
    let blocks = || shapes.iter().filter(|shape| shape.form == Form::Block);
    let usual = median(blocks().map(|block| block.area()));
    let cells: Vec<_> = blocks().filter(|block| (block.area() - usual).abs() < 0.02 * usual).collect();
    let covered = hull(cells.iter().map(|cell| cell.bounds)).area();
    let coloured = cells.iter().any(|cell| cell.colour.distance(cells[0].colour) > 60);
    cells.len() >= 30 && coloured && covered > 0.4 * area.area() && cells.len() as f64 * usual > 0.97 * covered
}
