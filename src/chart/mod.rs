//! Turns a scene into a chart: assigns labels and marks to each plot area, and measures the marks.
//!
//! All picture formats share this stage. It finds plots first, then their axes, then their marks, so that aligned text
//! without a plot is never taken for an axis.

mod axis;
mod candidate;
mod candidates;
pub mod caption;
mod chart_type;
mod depth;
mod frame;
mod free_text;
mod further;
mod legend;
mod map;
mod marks;
mod measure;
mod pie;
mod plots;
mod proofread;
mod schematic;
mod strokes;
mod symbols;

pub use plots::needs_layout;

use std::collections::HashMap;

use crate::label::value_of;
use crate::model::{AxisName, Chart, ChartType, Panel, Provenance, Unread};
use crate::scene::{PlotKind, Scene, Text};
use free_text::FreeText;
use legend::Legend;
use measure::lack;
use plots::Plot;

/// A picture with no text and a side shorter than this many pixels is an icon or a strip of swatches.
const LARGEST_ICON: f64 = 48.0;

/// Finds the panels of a scene.
pub fn find(scene: &Scene) -> Chart {
    let mut plots = plots::find(scene);
    plots.iter_mut().for_each(|plot| plot.drop_false_axes(scene));
    let tick_labels = plots.iter().flat_map(Plot::candidates).flat_map(candidate::AxisCandidate::texts);
    let mut free_text = FreeText::new(&scene.texts, tick_labels);
    let legends = legend::find(scene, &|index| free_text.is_free(index));
    free_text.set_aside(legends.iter().flat_map(Legend::texts));

    let provenance = if scene.texts.iter().all(Text::is_exact) { Provenance::Exact } else { Provenance::Ocr };
    let right_to_left = scene.texts.iter().filter(|text| text.is_right_to_left()).count() >= FEWEST_LEFTWARD;
    let (mut chart, mut unlabelled) = (Chart::default(), Chart::default());
    let is_icon = scene.texts.is_empty() && scene.bounds.size().min_side() < LARGEST_ICON;
    for plot in &plots {
        let depth = depth::of(scene, plot, &legends, &free_text);
        let read = panel(scene, plot, &legends, free_text.clone(), depth > 0.0);
        let has_no_scale = read.as_ref().map_or(true, |it| depth == 0.0 && it.iter().any(|it| lack(it).is_some()));
        let is_unlabelled = has_no_scale && !plot.is_labelled(&free_text);
        let own = if is_unlabelled { &mut unlabelled } else { &mut chart };
        match read {
            // A disc with no labels and no slices is a logo far more often than a pie.
            Err(_) if is_unlabelled && plot.kind() == Some(PlotKind::Pie) => {}
            _ if is_unlabelled && (!plot.is_certain() || is_icon) => {}
            Ok(panels) => {
                // Beside a heatmap, an extra scale of numbers is its colour bar.
                let further =
                    further::axis(plot, &free_text).filter(|_| !panels.iter().any(Panel::is_coloured_by_value));
                let has_further_axis = further.is_some();
                own.unread.extend(further.map(Unread::from));
                own.panels.extend(panels.into_iter().map(|it| Panel {
                    depth,
                    provenance,
                    right_to_left,
                    has_further_axis,
                    ..it
                }))
            }
            Err(reason) => own.unread.push(Unread { region: Some(plot.area), reason: reason.into() }),
        }
    }
    // A dendrogram or a marginal histogram beside a panel has no labels, and is no panel of its own.
    if chart.panels.is_empty() {
        chart.panels = unlabelled.panels;
        chart.unread.extend(unlabelled.unread);
    }
    symbols::add(scene, &mut chart);
    mark_shared_axes(&mut chart.panels);
    chart
}

/// The fewest right-to-left lines in a right-to-left chart. A single one may be an OCR error, or a language's name.
const FEWEST_LEFTWARD: usize = 2;

/// The panels of a plot, or why it cannot be read. There are several if the layout network merged several pies.
fn panel(
    scene: &Scene,
    plot: &Plot,
    legends: &[Legend],
    mut free_text: FreeText,
    is_solid: bool,
) -> Result<Vec<Panel>, &'static str> {
    let legend = legend::nearest(legends, plot.area);
    let blank =
        |chart_type| Panel { chart_type, region: Some(plot.area), legend: legend.entries(scene), ..Panel::default() };
    match plot.kind() {
        Some(PlotKind::Pie) => {
            let discs = scene.discs.iter().filter(|disc| plot.area.contains(disc.centre));
            let pies: Vec<Panel> = discs
                .filter_map(|it| pie::panel(scene, it, legend::nearest(legends, it.bounds()), &mut free_text))
                .collect();
            match pies.is_empty() {
                true if is_solid => Ok(vec![blank(Some(ChartType::Pie))]),
                true => Err("the slices of a pie could not be measured"),
                false => Ok(pies),
            }
        }
        Some(PlotKind::Map) => {
            map::panel(scene, plot, legends).map(|it| vec![it]).ok_or("a map's legend could not be read")
        }
        Some(PlotKind::Other) if is_solid => Ok(vec![blank(None)]),
        Some(PlotKind::Space) => Err("plots of three variables are not read"),
        Some(PlotKind::Other) => Err("this kind of chart is not read"),
        _ => {
            let panel = measure::panel(scene, plot, legend, free_text.clone());
            let lack = lack(&panel).filter(|_| !is_solid && !schematic::is_schematic(scene, plot, &free_text));
            lack.map_or(Ok(vec![panel]), Err)
        }
    }
}

/// Flags the panels that share a value axis, and retypes bars on a scatter-plot matrix's diagonal as histograms.
fn mark_shared_axes(panels: &mut [Panel]) {
    let labels_of = |panel: &Panel, axis: AxisName| -> Vec<String> {
        panel.axis(axis).into_iter().flat_map(|axis| &axis.ticks).map(|tick| tick.label.text.clone()).collect()
    };
    let labels = |panel: &Panel| labels_of(panel, panel.value_axis());
    let mut sharers: HashMap<Vec<String>, (usize, usize)> = HashMap::new();
    for panel in panels.iter() {
        let (all, scatters) = sharers.entry(labels(panel)).or_default();
        (*all, *scatters) = (*all + 1, *scatters + usize::from(panel.chart_type == Some(ChartType::Scatter)));
    }
    sharers.remove(&Vec::new());
    let is_grid = panels.len() > 1;
    for panel in panels {
        let (all, scatters) = sharers.get(&labels(panel)).copied().unwrap_or_default();
        // A variable is plotted against itself only on the diagonal of a scatter-plot matrix.
        let is_diagonal = is_grid && all > 0 && labels_of(panel, AxisName::X) == labels_of(panel, AxisName::Y1);
        panel.shares_axis = all > 1 || is_diagonal;
        // Bars with a numeric x axis that share their value axis with scatter plots are on the diagonal too.
        let is_over_numbers =
            panel.axis(AxisName::X).is_none_or(|x| x.legible().all(|it| value_of(&it.label.text).is_some()));
        if (scatters > 0 || is_diagonal) && is_over_numbers && panel.chart_type == Some(ChartType::Bar) {
            panel.chart_type = Some(ChartType::Histogram);
        }
    }
}

#[cfg(test)]
mod tests;
