//! A plot and the text around it to a panel, with its marks measured in the axis table's units.

mod areas;
mod curves;
mod grouping;
mod polyline;
mod sides;
mod stacks;
mod units;
mod values;

pub use polyline::MOST_POINTS;

use super::captions::Captions;
use super::frame::Direction;
use super::layout::Plot;
use super::legend::Legend;
use super::panel::{AxisName, ChartType, Mark, Panel};
use super::{axis, marks};
use crate::scene::{Form, Scene};
use units::Units;

/// Fills of one series differ by this much through noise.
const SAME_FILL: u8 = 14;

/// What marks are measured with.
struct Survey<'a> {
    scene: &'a Scene,
    plot: &'a Plot<'a>,
    legend: &'a Legend,
    captions: &'a Captions<'a>,
    units: Units,
}

pub fn panel(scene: &Scene, plot: &Plot, legend: &Legend, mut captions: Captions) -> Panel {
    let runs = [(AxisName::X, plot.x), (AxisName::Y1, plot.y), (AxisName::Y2, plot.y2)];
    let axes = runs.into_iter().filter_map(|(name, run)| Some(axis::of(scene, name, run?, plot.area, &mut captions)));
    let mut panel =
        Panel { chart_type: plot.marks.chart_type, axes: axes.collect(), region: Some(plot.area), ..Panel::default() };
    if marks::is_classed_grid(scene, plot, legend) {
        panel.chart_type = Some(ChartType::Heatmap);
    } else {
        add_marks(&Survey { scene, plot, legend, captions: &captions, units: Units::of(&panel) }, &mut panel);
    }
    sides::assign(scene, &mut panel);
    if plot.y.is_none() {
        panel.side_titles = captions.side_titles(plot.area, plot.height);
    }
    Panel { legend: legend.entries(scene), title: captions.title(plot.area, plot.height), ..panel }
}

/// Measures the marks, and lets them correct the kind that their outlines suggested.
fn add_marks(survey: &Survey, panel: &mut Panel) {
    let Survey { scene, plot, legend, units, .. } = survey;
    panel.baseline = plot.marks.baseline.map(|place| units.value(place));
    match (&plot.marks.bars, plot.marks.baseline, panel.chart_type) {
        (Some(bars), ..) => {
            (panel.bars, panel.series) = stacks::measure(survey, bars);
            let has_line = plot.y2.is_some() || legend.keys.iter().any(|key| key.shape.form == Form::Line);
            if has_line && bars.direction == Direction::Horizontal {
                let known = panel.series.iter().map(|series| scene.true_colour(series.colour)).collect();
                panel.series.extend(curves::measure(survey, known));
            }
        }
        (None, Some(foot), _) => panel.series = areas::measure(survey, -foot),
        (None, None, None | Some(ChartType::Line | ChartType::Scatter)) => {
            panel.series = curves::measure(survey, Vec::new());
            let has = |mark: Mark| panel.series.iter().any(|series| series.mark == mark);
            if has(Mark::Line) && !has(Mark::Point) {
                panel.chart_type = Some(ChartType::Line);
            }
        }
        _ => {}
    }
}
