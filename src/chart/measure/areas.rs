//! Measures filled areas as series.

use kurbo::{Point, Rect};

use super::polyline::{BEND, bends, height_at};
use super::{Measurer, SAME_FILL};
use crate::chart::legend::LegendKey;
use crate::model::{DataPoint, Mark, Series};
use crate::scene::{Colour, Form, Silhouette};
use crate::stats::median;

/// An outline is sampled in this many columns across the plot.
const COLUMNS: usize = 800;

/// The top and the bottom of a filled region at `x`.
fn edges_at(bounds: Rect, silhouette: &Silhouette, x: f64) -> Option<(f64, f64)> {
    let share = (x - bounds.x0) / bounds.width();
    silhouette.columns.get((share * silhouette.columns.len() as f64) as usize).copied().filter(|_| share >= 0.0)
}

/// The filled areas of a plot, from the baseline outward. `foot` is the baseline's page y.
pub fn measure(measurer: &Measurer, foot: f64) -> Vec<Series> {
    let Measurer { scene, plot, legend, units, .. } = measurer;
    let room = plot.area.inflate(plot.height, plot.height);
    let mut fills: Vec<(Colour, Vec<(Rect, &Silhouette)>)> = Vec::new();
    for shape in scene.shapes.iter().filter(|it| room.contains_rect(it.bounds) && !it.colour.is_pale()) {
        let Form::Patch(silhouette) = &shape.form else { continue };
        match fills.iter_mut().find(|it| it.0.distance(shape.colour) < SAME_FILL) {
            Some(fill) => fill.1.push((shape.bounds, silhouette)),
            None => fills.push((shape.colour, vec![(shape.bounds, silhouette)])),
        }
    }
    let outline = |(colour, pieces): &(Colour, Vec<(Rect, &Silhouette)>)| {
        let column = |step: usize| {
            let x = room.x0 + room.width() * step as f64 / COLUMNS as f64;
            let crossed = pieces.iter().filter_map(|(bounds, silhouette)| edges_at(*bounds, silhouette, x));
            let (top, bottom) = crossed.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            let (near, far) = if (top - foot).abs() > (bottom - foot).abs() { (bottom, top) } else { (top, bottom) };
            Some((near, Point::new(x, far)))
        };
        let (near, far): (Vec<f64>, Vec<Point>) = (0..COLUMNS).filter_map(column).unzip();
        (far.len() > COLUMNS / 3).then_some((*colour, near, far))
    };
    let mut layers: Vec<_> = fills.iter().filter_map(outline).collect();
    let reach = |far: &[Point]| median(far.iter().map(|point| (point.y - foot).abs()));
    layers.sort_by(|a, b| reach(&a.2).total_cmp(&reach(&b.2)));

    let keys = legend.keys_of(&layers.iter().map(|layer| layer.0).collect::<Vec<_>>());
    let series = |at: usize| {
        let (colour, near, far) = &layers[at];
        let floats = median(near.iter().map(|y| (y - foot).abs())) > 0.5 * plot.height;
        // A layer starts where the one beneath it ends, whatever outline is drawn between them.
        let beneath = at.checked_sub(1).filter(|_| floats).map(|it| &layers[it].2);
        let start = |index: usize| beneath.map_or(foot, |line| height_at(line, far[index].x).unwrap_or(near[index]));
        let starts: Vec<Point> = (0..far.len()).map(|index| Point::new(far[index].x, start(index))).collect();
        let mut kept = [bends(far, BEND * plot.height), bends(&starts, BEND * plot.height)].concat();
        kept.sort_unstable();
        kept.dedup();
        let data_point = |index: usize| {
            DataPoint::new(units.category(far[index].x), units.value(-start(index)), units.value(-far[index].y))
        };
        let name = LegendKey::name(keys[at]);
        Series::new(Mark::Area, name, scene.true_colour(*colour), kept.into_iter().map(data_point).collect())
    };
    (0..layers.len()).map(series).collect()
}
