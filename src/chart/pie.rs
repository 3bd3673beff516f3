//! Pies and donuts: patches of several colours that together make a disc.

use kurbo::Rect;

use super::model::{ChartType, Panel};
use crate::scene::{Form, Scene, Shape, Silhouette};

/// The share of its outline by which a pie may depart from an ellipse, as one that is exploded or tilted does.
const ROUNDNESS: f64 = 0.06;
const MOST_SLICES: usize = 200;

/// The pies of a scene that lie outside its other panels.
pub fn find(scene: &Scene, others: &[Panel]) -> Vec<Panel> {
    let is_free =
        |bounds: Rect| others.iter().filter_map(|panel| panel.region).all(|region| !region.contains(bounds.center()));
    let mut patches: Vec<(&Shape, &Silhouette)> = Vec::new();
    for shape in scene.shapes.iter().filter(|shape| !shape.colour.is_pale() && is_free(shape.bounds)) {
        if let Form::Patch(silhouette) = &shape.form {
            patches.push((shape, silhouette));
        }
    }
    patches.sort_by(|a, b| a.1.area.total_cmp(&b.1.area));
    patches.drain(..patches.len().saturating_sub(MOST_SLICES));
    let mut pies = Vec::new();
    while let Some(largest) = patches.pop() {
        let (mut bounds, mut slices) = (largest.0.bounds, vec![largest]);
        while let Some(at) = patches
            .iter()
            .position(|it| it.0.bounds.overlaps(bounds.inflate(bounds.width() / 25.0, bounds.height() / 25.0)))
        {
            bounds = bounds.union(patches[at].0.bounds);
            slices.push(patches.remove(at));
        }
        let labelled = scene
            .texts
            .iter()
            .filter(|text| bounds.inflate(bounds.width(), bounds.height() / 2.0).contains(text.centre));
        let coloured = slices.iter().any(|slice| slice.0.colour.distance(largest.0.colour) > 20);
        if coloured && labelled.count() >= 2 && bounds.area() > 0.02 * scene.bounds.area() && is_disc(bounds, &slices) {
            pies.push(Panel { chart_type: Some(ChartType::Pie), region: Some(bounds), ..Panel::default() });
        }
    }
    pies
}

fn is_disc(bounds: Rect, slices: &[(&Shape, &Silhouette)]) -> bool {
    let miss = |step: i32| {
        let across = f64::from(step) / 10.0;
        let x = bounds.center().x + across * bounds.width() / 2.0;
        let columns = slices.iter().filter_map(|(shape, silhouette)| {
            let share = (x - shape.bounds.x0) / shape.bounds.width();
            silhouette.columns.get((share * silhouette.columns.len() as f64) as usize).filter(|_| share >= 0.0)
        });
        let (top, bottom) = columns.fold((bounds.y1, bounds.y0), |(top, bottom), it| (top.min(it.0), bottom.max(it.1)));
        ((bottom - top) / bounds.height() - (1.0 - across * across).sqrt()).abs()
    };
    let filled = slices.iter().map(|slice| slice.1.area).sum::<f64>() / bounds.area();
    crate::scale::median((-9..=9).map(miss)) < ROUNDNESS
        && filled > 0.2
        && (0.8..3.0).contains(&(bounds.width() / bounds.height()))
}
