//! Measurements of a panel, with no judgement. Rules see these and nothing else.
//!
//! The doc comments of the fields become the users' reference, `docs/facts.md`, so each must stand alone.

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
    /// The type of chart, judged by its marks.
    #[schemars(extend("enum" = ["bar", "horizontal-bar", "range-bar", "histogram", "line", "area", "scatter", "heatmap", "pie", "map", "symbols", "unknown"]))]
    pub chart_type: String,
    /// Whether the marks are bars that stand on a baseline, histograms included.
    pub has_bars: bool,
    /// Whether the panel was read from a raster image or a vector drawing.
    pub from_picture: bool,
    /// Whether the panel's text was read by OCR, so that it may have been misread.
    pub from_pixels: bool,
    /// Whether the panel was read from a picture or a chart's source file, and not given as a bare axis table.
    pub from_figure: bool,
    /// The text above the panel, in lower case.
    pub title: String,
    /// The title of the value axis, along which bars grow or lines rise, in lower case.
    pub value_title: String,
    /// The highest tick value on the value axis, or 0.
    pub value_max: f64,
    /// The scale of the value axis.
    #[schemars(extend("enum" = ["linear", "log", "symlog", "root", "logit", "reciprocal", "none"]))]
    pub value_scale: &'static str,
    /// Whether the tick labels of the value axis are percentages.
    pub value_in_percent: bool,
    /// Whether `x` and `y1` both have a numeric scale, and neither shows time.
    pub is_planar: bool,
    /// The names of the panel's axes.
    pub axes: Vec<String>,
    /// The lowest of each axis's `confidence`, the confidence of the data labels if there is no value axis, and `depth`
    /// if that is not 0.
    pub confidence: f64,
    /// Whether another panel has the same value axis.
    pub shares_axis: bool,
    /// Whether the panel's text is in a right-to-left script, such as Hebrew or Arabic.
    pub right_to_left: bool,
    /// The axis titles on the left and right of the panel, if there are both and neither side has tick labels.
    pub side_titles: Vec<String>,
    /// The layout network's confidence that bars, a pie or ribbons are drawn in 3D, or 0 if they were taken to be flat.
    /// It is 1 if the chart's source file says 3D.
    pub depth: f64,
    /// The confidence, from 0 to 1, that a map uses a few discrete colours instead of a gradient.
    pub stepped: f64,
    /// Whether a pie is drawn in perspective, so that its angles cannot be measured.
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

/// The serialised name of an enum variant, as files and rules spell it.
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
