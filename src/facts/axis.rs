//! Facts about one axis: the kind, order and scale of its tick labels.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::baseline::{self, BaselineFacts};
use super::steps::{self, StepFacts};
use crate::label::Kind;
use crate::model::{AxisName, Panel, Provenance, Tick};
use crate::scale::{Explanation, Family, Order};
use crate::stats::median;

/// Facts about one axis.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct AxisFacts {
    /// Which axis this is: horizontal, first vertical or second vertical.
    #[schemars(extend("enum" = ["x", "y1", "y2"]))]
    pub name: String,
    /// The axis title, in lower case.
    pub title: String,
    /// The tick labels, from left to right or from the bottom up. An unreadable label is an empty string.
    pub labels: Vec<String>,
    /// The first readable tick label.
    pub first: String,
    /// The last readable tick label.
    pub last: String,
    /// The first and last readable tick labels, with any offset printed at the end of the axis, as in `0 to 40` or
    /// `0.2 to 0.8 (+1e6)`.
    pub range: String,
    /// The lowest confidence, from 0 to 1, among the tick labels that the other facts are computed from. It is 1 only
    /// for text that the file stores as text, never for OCR.
    pub confidence: f64,
    /// The median confidence of the readable tick labels.
    pub usual_confidence: f64,
    /// Whether the numbers might be data labels or a list that merely line up like an axis. True for an untitled
    /// numeric axis in a picture that also has under four values, or no axis line, ticks or gridlines, or an unknown
    /// chart type, or neither bars nor another axis beside it.
    pub unconfirmed: bool,
    /// What the tick labels represent. Plain years count as time, unless bars or an area are measured against them.
    #[schemars(extend("enum" = ["number", "time", "bins", "ordinal", "names"]))]
    pub kind: &'static str,
    /// The fraction of tick labels that contain a digit or are calendar or ordinal words. It is 1 if the labels parse
    /// as values, and 0 for category names in a bar chart.
    pub ordered_share: f64,
    /// How many tick labels were parsed as a value.
    pub count: u32,
    /// The lowest tick value, with the axis's offset applied. Times are in days, except plain years.
    pub min: f64,
    /// The highest tick value, with the axis's offset applied. Times are in days, except plain years.
    pub max: f64,
    /// Whether all tick values are whole numbers.
    pub whole_numbers: bool,
    /// The order of the tick values, going rightward or upward. `repeating` means out of order with
    /// some value shown twice.
    #[schemars(extend("enum" = ["ascending", "descending", "repeating", "shuffled", "none"]))]
    pub order: &'static str,
    /// The fewest tick labels that would have to be removed to leave the rest in ascending or descending order.
    pub misplaced: u32,
    /// Whether the tick labels are in alphabetical or reverse alphabetical order.
    pub sorted_as_text: bool,
    /// Whether the tick labels are identical to those of the first vertical axis.
    pub same_labels_as_y1: bool,
    /// The simplest scale that fits the tick values to their positions. Calendar and trading-day axes are `linear`.
    #[schemars(extend("enum" = ["linear", "log", "symlog", "root", "logit", "reciprocal", "none"]))]
    pub scale: &'static str,
    /// Whether the chart's source file declares a category axis, even if the categories are numbers.
    pub categorical: bool,
    /// Whether Excel or LibreOffice, not the author, chose the axis limit nearer to zero.
    pub automatic: bool,
    /// Whether the axis limits depend on data that the chart's source file does not contain. The axis then has a label
    /// only at a fixed limit, and its values give only its direction.
    pub open: bool,
    /// Whether this is the category axis of a bar chart or histogram.
    pub lists_bars: bool,
    #[serde(flatten)]
    baseline: BaselineFacts,
    #[serde(flatten)]
    steps: StepFacts,
    #[serde(flatten)]
    text: super::text::AxisTextFacts,
}

pub fn measure(own: &CalibratedAxis, panel: &Panel, second: Option<&CalibratedAxis>) -> AxisFacts {
    let (axis, explanation) = (own.axis, own.explanation.as_ref());
    let labels: Vec<String> = axis.ticks.iter().map(|tick| tick.label.text.clone()).collect();
    let positions: Vec<f64> = axis.ticks.iter().map(|tick| tick.position).collect();
    let lowercase: Vec<String> = axis.legible().map(|tick| tick.label.text.to_lowercase()).collect();
    let values: Vec<f64> = own.ticks().iter().map(|tick| tick.0).collect();
    let counts = |index: usize| values.is_empty() || explanation.is_none_or(|it| it.reading.values[index].is_some());
    let counted = axis.ticks.iter().enumerate().filter(|(index, tick)| counts(*index) && !tick.label.text.is_empty());
    let (min, max) = own.range().unwrap_or_default();
    let in_order = [1.0, -1.0].map(|sign| longest_rise(values.iter().map(|value| sign * value)));
    let has_bars = panel.has_bars();
    let baseline = baseline::measure(own, panel, second);
    let is_bare = axis.placement.as_ref().is_some_and(|it| {
        !it.ruled || values.len() < 4 || panel.chart_type.is_none() || panel.axes.len() == 1 && !has_bars
    });
    AxisFacts {
        name: axis.name.to_string(),
        title: axis.title.to_lowercase(),
        first: axis.legible().next().map(|tick| tick.label.text.clone()).unwrap_or_default(),
        last: axis.legible().next_back().map(|tick| tick.label.text.clone()).unwrap_or_default(),
        range: own.in_words(),
        confidence: confidence_of_unevenness(own)
            .unwrap_or_else(|| counted.map(|it| it.1.label.confidence).fold(1.0, f64::min)),
        usual_confidence: median(axis.legible().map(|tick| tick.label.confidence)),
        unconfirmed: is_bare && axis.title.is_empty() && own.kind() == Some(Kind::Number) && !own.is_time(),
        kind: match own.kind() {
            Some(Kind::Number) if !own.is_time() || baseline.measures_length => "number",
            Some(Kind::Number | Kind::Time) => "time",
            Some(Kind::Bins) => "bins",
            Some(Kind::Ordinal) => "ordinal",
            None => "names",
        },
        ordered_share: if values.is_empty() && !has_bars {
            ordered_share(&labels)
        } else {
            f64::from(!values.is_empty())
        },
        count: values.len() as u32,
        min,
        max,
        whole_numbers: values.iter().all(|value| value.fract() == 0.0),
        order: explanation.filter(|_| values.len() > 1).map_or("none", |it| match it.order {
            Order::Ascending => "ascending",
            Order::Descending => "descending",
            Order::Repeating => "repeating",
            Order::Shuffled => "shuffled",
        }),
        misplaced: (values.len() - in_order[0].max(in_order[1])) as u32,
        sorted_as_text: lowercase.is_sorted() || lowercase.iter().rev().is_sorted(),
        same_labels_as_y1: panel
            .axis(AxisName::Y1)
            .is_some_and(|first| first.ticks.iter().map(|tick| &tick.label.text).eq(&labels)),
        scale: own.scale().map_or("none", |scale| match scale.family() {
            Family::Linear => "linear",
            Family::Log => "log",
            Family::Symlog => "symlog",
            Family::Root => "root",
            Family::Logit => "logit",
            Family::Reciprocal => "reciprocal",
        }),
        categorical: panel.provenance == Provenance::Source && axis.declared.is_none(),
        automatic: axis.declared.is_some_and(|scale| scale.automatic),
        open: axis.is_open(),
        lists_bars: has_bars && axis.name == panel.category_axis(),
        baseline,
        text: super::text::of_axis(axis, panel),
        steps: explanation.map(|it| steps::measure(it, &labels, &positions)).unwrap_or_default(),
        labels,
    }
}

/// The lowest confidence among the surely read labels, if those alone fit no scale and include both ends. A doubtful
/// label between them then changes nothing.
fn confidence_of_unevenness(own: &CalibratedAxis) -> Option<f64> {
    const SURE: f64 = 0.9;
    const FEWEST_SURE: usize = 6;
    let (axis, all) = (own.axis, own.explanation.as_ref().filter(|it| it.scale.is_none() && it.order.is_one_way())?);
    let is_sure = |tick: &&Tick| tick.label.confidence >= SURE;
    let sure: Vec<Tick> = axis.legible().filter(is_sure).cloned().collect();
    let has_both_ends = [axis.ticks.first()?, axis.ticks.last()?].iter().all(is_sure);
    let alone =
        (has_both_ends && sure.len() >= FEWEST_SURE).then(|| Explanation::of_ticks(&sure, axis.slack(), 0))??;
    (alone.scale.is_none() && alone.order == all.order)
        .then(|| sure.iter().map(|it| it.label.confidence).fold(1.0, f64::min))
}

fn ordered_share(labels: &[String]) -> f64 {
    let some = &labels[..labels.len().min(24)];
    let worded = crate::label::readings(some, some.len()).into_iter().map(|it| it.values.iter().flatten().count());
    let numbered = some.iter().filter(|label| label.contains(|it: char| it.is_ascii_digit())).count();
    worded.fold(numbered, usize::max) as f64 / some.len().max(1) as f64
}

/// The length of the longest non-decreasing subsequence.
fn longest_rise(values: impl Iterator<Item = f64>) -> usize {
    let mut ends: Vec<f64> = Vec::new();
    for value in values {
        let at = ends.partition_point(|end| *end <= value);
        ends.resize(ends.len().max(at + 1), value);
        ends[at] = value;
    }
    ends.len()
}
