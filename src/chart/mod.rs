//! A scene to a chart: which text is a tick or a title, which shapes are marks, and which panel each belongs to.
//!
//! Written once for all formats. Aligned labels come first, since they are what every tool draws alike; axis lines,
//! tick marks and gridlines then say which runs of labels are axes, and on which side the plot lies.

mod aligned;
mod assemble;
mod bars;
mod captions;
mod frame;
mod layout;
mod marks;
mod model;
mod phrases;
mod pie;
mod proofread;
mod run;
mod runs;
mod signs;
mod strokes;
pub mod table;

pub use model::{Axis, AxisName, Bar, Chart, ChartType, Panel, Placement, Tick};

use crate::scene::Scene;
use strokes::Strokes;

/// Finds the panels of a scene.
pub fn find(scene: &Scene) -> Chart {
    let scene = &*phrases::regrouped(scene);
    let strokes = Strokes::new(scene);
    let runs = runs::find(scene, &strokes);
    let plots = layout::plots(scene, &strokes, &runs);
    let mut panels: Vec<Panel> = plots.iter().map(|plot| assemble::panel(scene, plot, &plots)).collect();
    let half_read = panels.iter().any(|panel| !panel.is_read());
    panels.retain(Panel::is_read);
    panels.extend(pie::find(scene, &panels));
    let unread = half_read || panels.is_empty() && signs::looks_like_a_chart(scene, &strokes, &runs);
    Chart { panels, unread }
}
