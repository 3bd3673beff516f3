//! Filled areas that stand on a baseline.

use super::EDGE_SLACK;
use crate::chart::plots::Plot;
use crate::scene::{Form, Shape};
use crate::stats::median;

/// The minimum size of a filled area, as fractions of the plot's width and of its area.
const LEAST_WIDTH: f64 = 0.6;
const LEAST_AREA: f64 = 0.04;
/// `(fraction of the baseline that must be flat, its greatest distance from the plot's edge in plot heights)`.
const FOOT: (f64, f64) = (0.9, 0.06);
/// An area fills more than this fraction of the space between its top and bottom edges.
const SOLID: f64 = 0.8;

/// The page y of a filled area's flat baseline: at the bottom of the plot, or at the top if the y axis is inverted. An
/// error band has no flat baseline.
pub fn foot(shapes: &[&Shape], plot: &Plot) -> Option<f64> {
    let hangs = plot.y.as_ref().is_some_and(|y| {
        y.is_numeric() && y.labels.iter().find_map(|it| it.value) > y.labels.iter().rev().find_map(|it| it.value)
    });
    shapes.iter().filter(|shape| !shape.colour.is_pale()).find_map(|shape| foot_of(shape, plot, hangs))
}

fn foot_of(shape: &Shape, plot: &Plot, hangs: bool) -> Option<f64> {
    let Form::Patch(silhouette) = &shape.form else { return None };
    if shape.bounds.width() <= LEAST_WIDTH * plot.area.width() || silhouette.area <= LEAST_AREA * plot.area.area() {
        return None;
    }
    let foot_first = |&(top, bottom): &(f64, f64)| if hangs { (top, bottom) } else { (bottom, top) };
    let (near, far) = foot_first(&(plot.area.y0, plot.area.y1));
    let columns: Vec<(f64, f64)> = silhouette.columns.iter().map(foot_first).collect();
    let share = |test: &dyn Fn(f64, f64) -> bool| {
        columns.iter().filter(|it| test(it.0, it.1)).count() as f64 / columns.len() as f64
    };
    let foot = median(columns.iter().map(|column| column.0));
    let is_level = share(&|own, _| (own - foot).abs() < EDGE_SLACK * plot.height) > FOOT.0;
    // With no axis line, the plot is taken to start at the labels.
    let unlined = if plot.x.as_ref().is_some_and(|x| x.spine.is_none()) { 2.0 * plot.height } else { 0.0 };
    let stands = (near - foot).abs() < FOOT.1 * plot.area.height() + unlined;
    // The plot's background reaches the opposite edge too, wherever marks do not hide it.
    let is_background = share(&|_, end| (end - far).abs() < 0.5 * plot.height) >= 0.5;
    // The page background around a plot can have the same outline, but is hollow.
    let outlined =
        columns.iter().map(|it| (it.0 - it.1).abs()).sum::<f64>() * shape.bounds.width() / columns.len() as f64;
    let is_surround =
        silhouette.area <= SOLID * outlined || shape.bounds.width() >= plot.area.width() + 2.0 * plot.height;
    (is_level && stands && !is_background && !is_surround).then_some(foot)
}
