//! Measurements of a panel, with no judgement. Rules see these and nothing else.
//!
//! The doc comments of the fields are the reference that users read, by way of `docs/facts.md`.

mod axis;
mod bars;
mod baseline;
mod calibrated;
mod colours;
mod conversion;
mod figure;
mod focus;
mod legend;
mod lines;
mod misdrawn;
mod misreading;
mod pie;
mod printed;
mod second_axis;
mod series;
mod steps;
mod text;

use schemars::JsonSchema;
use serde::Serialize;

pub use axis::AxisFacts;
pub(crate) use calibrated::CalibratedAxis;
pub use figure::FigureFacts;
pub use focus::Focus;
pub(crate) use printed::{PrintedValue, PrintedValues, size};
pub(crate) use second_axis::are_independent;
pub use series::SeriesFacts;

use crate::model::{AxisName, Panel, Provenance};
use bars::BarFacts;
use second_axis::SecondAxisFacts;

/// The facts of one panel and of each of its axes.
#[derive(Debug, Clone)]
pub struct Facts {
    /// What rules call `panel`.
    pub panel: PanelFacts,
    /// What rules call `axis`, in the order of the panel's axes.
    pub axes: Vec<AxisFacts>,
}

/// Facts about a whole panel.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct PanelFacts {
    /// What the marks are.
    #[schemars(extend("enum" = ["bar", "horizontal-bar", "range-bar", "histogram", "line", "area", "scatter", "heatmap", "pie", "map", "symbols", "unknown"]))]
    pub chart_type: String,
    /// Whether the marks are bars that stand on a baseline, histograms included.
    pub has_bars: bool,
    /// Whether it was read from a picture or a drawing.
    pub from_picture: bool,
    /// Whether its text was recognised in pixels, so that it may have been misread.
    pub from_pixels: bool,
    /// Whether it was read from that or from a chart's source, and not given as a bare axis table.
    pub from_figure: bool,
    /// The text above it, in lower case.
    pub title: String,
    /// The title of the axis along which bars grow or lines rise, in lower case.
    pub value_title: String,
    /// The largest value on that axis, or 0.
    pub value_max: f64,
    /// The scale of that axis.
    #[schemars(extend("enum" = ["linear", "log", "symlog", "root", "logit", "reciprocal", "none"]))]
    pub value_scale: &'static str,
    /// Whether its labels are percentages.
    pub value_in_percent: bool,
    /// Whether an axis of numbers with a scale runs each way.
    pub is_planar: bool,
    /// The names of its axes.
    pub axes: Vec<String>,
    /// The lowest confidence of any of its labels.
    pub confidence: f64,
    /// Whether another panel has the same value axis.
    pub shares_axis: bool,
    /// Whether its text is in a script that runs from right to left, such as Hebrew or Arabic.
    pub right_to_left: bool,
    /// The titles on its left and right, if it has both and no labels go with them.
    pub side_titles: Vec<String>,
    /// How sure the layout network is that bars, a pie or ribbons are drawn with depth, or 0 if they were taken to be flat.
    /// It is 1 if their source says so.
    pub depth: f64,
    /// How sure it is that a map's colours go in a few steps, or 0.
    pub stepped: f64,
    /// Whether a pie is seen at a slant, so that its angles cannot be measured.
    pub tilted: bool,
    #[serde(flatten)]
    misdrawn: misdrawn::MisdrawnFacts,
    #[serde(flatten)]
    pie: pie::PieFacts,
    #[serde(flatten)]
    lines: lines::LineFacts,
    #[serde(flatten)]
    legend: legend::LegendFacts,
    #[serde(flatten)]
    bars: BarFacts,
    #[serde(flatten)]
    second_axis: SecondAxisFacts,
    #[serde(flatten)]
    stacks: series::StackFacts,
    #[serde(flatten)]
    colours: colours::ColourFacts,
    #[serde(flatten)]
    text: text::TextFacts,
}

/// The name by which files and rules know a variant.
fn word(variant: &impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or("unknown").to_owned()
}

/// Measures each series of a panel.
pub fn of_series(panel: &Panel) -> Vec<SeriesFacts> {
    let axis = panel.axis(panel.value_axis()).map(CalibratedAxis::new);
    (1..).zip(&panel.series).map(|(number, it)| series::measure(number, it, panel, axis.as_ref())).collect()
}

/// Measures a panel.
pub fn measure(panel: &Panel) -> Facts {
    let measured: Vec<CalibratedAxis> = panel.axes.iter().map(CalibratedAxis::new).collect();
    let named = |name: AxisName| measured.iter().find(|it| it.axis.name == name);
    let (value, second) = (named(panel.value_axis()), named(AxisName::Y2));
    let axes: Vec<AxisFacts> = measured.iter().map(|it| axis::measure(it, panel, second)).collect();
    let lengths = axes.iter().find(|it| it.name == panel.length_axis().to_string());
    let printed = PrintedValues::new(panel, value);
    let surest = if panel.depth > 0.0 { panel.depth } else { 1.0 };
    let labels = panel.series.iter().flat_map(|series| &series.points).filter(|_| value.is_none());
    let panel = PanelFacts {
        chart_type: word(&panel.chart_type),
        has_bars: panel.has_bars(),
        from_picture: panel.is_drawn(),
        from_pixels: panel.provenance == Provenance::Ocr,
        from_figure: panel.provenance != Provenance::Table,
        title: panel.title.to_lowercase(),
        value_title: value.map(|it| it.axis.title.to_lowercase()).unwrap_or_default(),
        value_max: value.and_then(CalibratedAxis::range).map_or(0.0, |range| range.1),
        value_scale: lengths.map_or("none", |it| it.scale),
        value_in_percent: lengths.is_some_and(|it| it.last.contains('%')),
        is_planar: [AxisName::X, AxisName::Y1]
            .into_iter()
            .all(|name| named(name).is_some_and(|it| it.scale().is_some() && !it.is_time())),
        axes: panel.axes.iter().map(|axis| axis.name.to_string()).collect(),
        confidence: axes
            .iter()
            .map(|axis| axis.confidence)
            .chain(labels.map(|point| point.confidence()))
            .fold(surest, f64::min),
        shares_axis: panel.shares_axis,
        right_to_left: panel.right_to_left,
        side_titles: panel.side_titles.clone(),
        depth: panel.depth,
        stepped: panel.stepped,
        tilted: panel.tilted,
        misdrawn: misdrawn::measure(&printed, panel, value),
        stacks: series::of_panel(panel, named(panel.length_axis())),
        colours: colours::measure(panel),
        text: text::measure(panel),
        pie: pie::measure(panel),
        lines: lines::measure(panel, value, named(AxisName::X)),
        legend: legend::measure(panel),
        bars: bars::measure(panel, &printed, named(panel.length_axis()), named(panel.category_axis())),
        second_axis: named(AxisName::Y1)
            .zip(second)
            .map(|(first, second)| second_axis::measure(first, second))
            .unwrap_or_default(),
    };
    Facts { panel, axes }
}

#[cfg(test)]
mod tests;
