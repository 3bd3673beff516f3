//! Builds a panel from a plot and the text around it, with its marks measured in the axis table's units.

mod areas;
mod clipping;
mod curves;
mod grouping;
mod polyline;
mod sides;
mod stacks;
mod units;
mod values;

use std::rc::Rc;

use super::axis;
use super::candidate::AxisCandidate;
use super::frame::Direction;
use super::free_text::FreeText;
use super::legend::Legend;
use super::plots::Plot;
use crate::model::{AxisName, ChartType, Panel};
use crate::scene::{Form, Scene};
use units::Units;

/// The `Colour::distance` that noise causes between fills of one series.
const SAME_FILL: u8 = 14;

/// The context for measuring one plot's marks.
struct Measurer<'a> {
    scene: &'a Scene,
    plot: &'a Plot,
    legend: &'a Legend,
    free_text: &'a FreeText<'a>,
    units: Units,
}

/// The panel of a plot between axes.
pub fn panel(scene: &Scene, plot: &Plot, legend: &Legend, mut free_text: FreeText) -> Panel {
    free_text.set_aside((0..scene.texts.len()).filter(|&index| !plot.owns(scene.texts[index].bounds())));
    let candidates = [(AxisName::X, &plot.x), (AxisName::Y1, &plot.y), (AxisName::Y2, &plot.y2)];
    let axis = |(name, candidate): (_, &Option<Rc<AxisCandidate>>)| {
        Some(axis::of(scene, name, candidate.as_ref()?, plot.area, &mut free_text))
    };
    let axes = candidates.into_iter().filter_map(axis).collect();
    let mut panel = Panel { chart_type: plot.marks.chart_type, axes, region: Some(plot.area), ..Panel::default() };
    add_marks(&Measurer { scene, plot, legend, free_text: &free_text, units: Units::of(&panel) }, &mut panel);
    sides::assign(scene, &mut panel);
    if plot.y.is_none() {
        panel.side_titles = free_text.side_titles(plot.area, plot.height);
    }
    Panel { legend: legend.entries(scene), title: free_text.title(plot.area, plot.height), ..panel }
}

fn add_marks(measurer: &Measurer, panel: &mut Panel) {
    let Measurer { scene, plot, legend, units, .. } = measurer;
    panel.baseline = plot.marks.baseline.map(|place| units.value(place));
    match (&plot.marks.bars, plot.marks.baseline, panel.chart_type) {
        (Some(bars), ..) => {
            (panel.series, panel.totals) = stacks::measure(measurer, bars);
            let has_line = plot.y2.is_some() || legend.keys.iter().any(|key| key.shape.form == Form::Line);
            if has_line && bars.direction == Direction::Horizontal {
                let known = panel.series.iter().map(|series| scene.true_colour(series.colour)).collect();
                panel.series.extend(curves::measure(measurer, known));
            }
        }
        (None, Some(foot), Some(ChartType::Area)) => panel.series = areas::measure(measurer, -foot),
        (None, None, None | Some(ChartType::Line | ChartType::Scatter)) => {
            panel.series = curves::measure(measurer, Vec::new());
        }
        _ => {}
    }
}

/// Why too little of a panel was read for an absence of findings to mean anything. `None` if enough was.
pub fn lack(panel: &Panel) -> Option<&'static str> {
    if panel.has_bars() {
        let bars = panel.bars();
        let values = panel.series.iter().flat_map(|it| &it.points).filter(|it| it.label.is_some()).count();
        let is_scaled = panel.axis(panel.value_axis()).is_some() || values + panel.totals.len() > bars.len() / 2;
        (!is_scaled).then_some("its bars have no value axis or printed values that could be read")
    } else {
        let is_read = panel.is_coloured_by_value()
            || panel.chart_type == Some(ChartType::Pie)
            || !panel.axes.is_empty()
            || !panel.side_titles.is_empty();
        (!is_read).then_some("none of its axes could be read")
    }
}
