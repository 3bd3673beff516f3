//! A scene to a chart: which text is a tick or a title, which shapes are marks, and which panel each belongs to.
//!
//! Written once for all formats. Aligned labels come first, since they are what every tool draws alike; axis lines,
//! tick marks and gridlines then say which runs of labels are axes, and on which side the plot lies.

mod axis;
mod captions;
mod depth;
mod frame;
mod layout;
mod legend;
mod marks;
mod measure;
mod panel;
mod phrases;
mod pie;
mod proofread;
mod run;
mod runs;
mod signs;
mod strokes;
mod whole;

pub use measure::MOST_POINTS;
pub use panel::{Axis, AxisName, Bar, Chart, ChartType, Entry, Mark, Panel, Placement, Series, Spot, Tick, table};

use crate::scene::Scene;
use captions::Captions;
use strokes::Strokes;

/// Finds the panels of a scene. Its text is regrouped into labels on the way.
pub fn find(scene: &mut Scene) -> Chart {
    phrases::regroup(&mut scene.texts);
    let scene = &*scene;
    let strokes = Strokes::new(scene);
    let runs = runs::find(scene, &strokes);
    let mut plots = layout::plots(scene, &strokes, &runs);
    // The labels around a pie can line up as an axis does.
    plots.retain(|plot| plot.is_graduated() || scene.discs.iter().all(|disc| !plot.is_mostly(disc)));

    let mut captions = Captions::new(&scene.texts, plots.iter().flat_map(layout::Plot::runs).flat_map(run::Run::texts));
    let legends = legend::find(scene, &runs, &|index| captions.is_free(index));
    captions
        .set_aside(legends.iter().filter(|it| it.keys.len() > 1).flat_map(|it| &it.keys).filter_map(|key| key.text));

    let mut panels: Vec<Panel> = plots
        .iter()
        .map(|plot| measure::panel(scene, plot, legend::nearest(&legends, plot.area), captions.clone()))
        .collect();
    let half_read = panels.iter().any(|panel| !panel.is_read());
    panels.retain(Panel::is_read);
    mark_shared_axes(&mut panels);
    for disc in scene.discs.iter().filter(|disc| plots.iter().all(|plot| !plot.area.contains(disc.centre))) {
        panels.extend(pie::panel(scene, disc, legend::nearest(&legends, disc.bounds()), &mut captions));
    }
    let found = panels.len();
    whole::apply(scene, &legends, &mut panels);
    // A map says nothing without its legend or the numbers of its colour bar.
    let is_keyless = |panel: &mut Panel| {
        panel.chart_type == Some(ChartType::Map) && panel.legend.is_empty() && !signs::has_numbers(scene)
    };
    let keyless = panels.extract_if(.., is_keyless).count();
    let is_half_read = half_read && panels.len() == found || keyless > 0;
    let unread = is_half_read || panels.is_empty() && signs::looks_like_a_chart(scene, &strokes, &runs);
    Chart { panels, unread }
}

fn mark_shared_axes(panels: &mut [Panel]) {
    let labels = |panel: &Panel| -> Vec<String> {
        panel.axis(panel.value_axis()).into_iter().flat_map(|axis| &axis.ticks).map(|tick| tick.label.clone()).collect()
    };
    let all: Vec<Vec<String>> = panels.iter().map(labels).collect();
    for (panel, own) in panels.iter_mut().zip(&all) {
        panel.shares_axis = !own.is_empty() && all.iter().filter(|other| *other == own).count() > 1;
    }
}
