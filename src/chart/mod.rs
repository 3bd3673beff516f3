//! A scene to a chart: which text is a tick or a title, which shapes are marks, and which panel each belongs to.
//!
//! Written once for all formats. Aligned labels come first, since they are what every tool draws alike; axis lines,
//! tick marks and gridlines then say which runs of labels are axes, and on which side the plot lies.

mod aligned;
mod areas;
mod assemble;
mod bare;
mod bars;
mod captions;
mod course;
mod curves;
mod frame;
mod layout;
mod legend;
mod marks;
mod model;
mod phrases;
mod pie;
mod polyline;
mod proofread;
mod run;
mod runs;
mod series;
mod sides;
mod signs;
mod stacks;
mod strokes;
pub mod table;
mod units;
mod values;
mod whole;

use kurbo::Rect;

pub use model::{Axis, AxisName, Bar, Chart, ChartType, Entry, Mark, Panel, Placement, Series, Spot, Tick};
pub use polyline::MOST_POINTS;

use crate::scene::Scene;
use captions::Captions;
use legend::Legend;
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
    let none = Legend::default();
    let legend_of = |area: Rect| {
        let cost =
            |legend: &Legend| (legend.keys.len() < 2, legend.distance(area) as u64, usize::MAX - legend.keys.len());
        legends.iter().min_by_key(|legend| cost(legend)).unwrap_or(&none)
    };

    let mut panels: Vec<Panel> =
        plots.iter().map(|plot| assemble::panel(scene, plot, legend_of(plot.area), captions.clone())).collect();
    let half_read = panels.iter().any(|panel| !panel.is_read());
    panels.retain(Panel::is_read);
    mark_shared_axes(&mut panels);
    for disc in scene.discs.iter().filter(|disc| plots.iter().all(|plot| !plot.area.contains(disc.centre))) {
        let legend = legend_of(disc.bounds());
        panels.extend(pie::panel(scene, disc, legend, &mut captions));
    }
    let found = panels.len();
    whole::apply(scene, &legends, &mut panels);
    // A map says nothing without its legend or the numbers of its colour bar.
    let is_keyless = |panel: &mut Panel| {
        panel.chart_type == Some(ChartType::Map) && panel.legend.is_empty() && !whole::has_numbers(scene)
    };
    let keyless = panels.extract_if(.., is_keyless).count();
    let is_half_read = half_read && panels.len() == found || keyless > 0;
    let is_chart = || signs::looks_like_a_chart(scene, &strokes, &runs) || whole::looks_like_a_chart(scene);
    let unread = is_half_read || panels.is_empty() && is_chart();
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
