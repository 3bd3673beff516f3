//! What a chart shows. An axis table holds exactly this.

mod course;
mod series;
pub mod table;

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use series::{Entry, Mark, Series, Spot};

use crate::label;
use crate::scale::Explanation;
use crate::stats::between;

/// The panels of one picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The panels that could be read, in reading order.
    pub panels: Vec<Panel>,
    /// Whether it has the makings of a chart, or of a further panel, that could not be read.
    pub unread: bool,
}

/// What the marks of a panel are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum ChartType {
    Bar,
    HorizontalBar,
    /// Bars or boxes that float.
    RangeBar,
    Histogram,
    Line,
    Area,
    Scatter,
    /// Any grid of colour, images included.
    Heatmap,
    Pie,
    /// Regions that are coloured by a value or a group.
    Map,
}

impl ChartType {
    /// Whether the marks are bars that stand on a baseline.
    pub fn is_bars(self) -> bool {
        matches!(self, Self::Bar | Self::HorizontalBar | Self::Histogram)
    }
}

/// One plot with its axes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Panel {
    /// Its axes, in the order of their names.
    #[serde(flatten, with = "table::columns")]
    #[schemars(with = "table::Columns")]
    pub axes: Vec<Axis>,
    /// What its marks are, if that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chart_type: Option<ChartType>,
    /// The text above it.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "table::null_as_empty")]
    pub title: String,
    /// The position on the value axis at which bars or an area start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub baseline: Option<f64>,
    /// Its bars, from left to right or from the bottom up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bars: Vec<Bar>,
    /// Its marks, by colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub series: Vec<Series>,
    /// Its legend, from the top down or from left to right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legend: Vec<Entry>,
    /// The titles on its left and right, if it has both and no labels go with them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side_titles: Vec<String>,
    /// Whether another panel has the same value axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares_axis: bool,
    /// Whether it is seen at a slant, so that sizes cannot be compared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tilted: bool,
    /// How sure the kind model is that its marks are drawn with depth, or 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: f64,
    /// How sure it is that a map's colours go in a few steps, or 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stepped: f64,
    /// The plot's box in the file.
    #[serde(default, skip_serializing_if = "is_default", with = "table::optional_region")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}

/// The horizontal axis, the vertical one, and a second vertical one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum AxisName {
    X,
    Y1,
    Y2,
}

impl std::fmt::Display for AxisName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(["x", "y1", "y2"][*self as usize])
    }
}

/// One axis. Positions grow rightward and upward, in any linear unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    /// Which axis it is.
    pub name: AxisName,
    /// Its labelled ticks, by position.
    pub ticks: Vec<Tick>,
    /// Its title, or nothing.
    pub title: String,
    /// The multiplier or offset that is printed at its end, or nothing.
    pub offset: String,
    /// How it lies in the file, if it comes from a picture.
    pub placement: Option<Placement>,
}

impl Axis {
    /// The ticks whose labels could be read.
    pub fn legible(&self) -> impl DoubleEndedIterator<Item = &Tick> {
        self.ticks.iter().filter(|tick| !tick.label.is_empty())
    }

    /// The label that stands within `slack` of a position.
    pub fn label_at(&self, position: f64, slack: f64) -> Option<&str> {
        let near = between(&self.ticks, |tick| tick.position, position - slack, position + slack);
        near.iter().map(|tick| tick.label.as_str()).find(|label| !label.is_empty())
    }

    /// How far its positions may be off.
    pub fn slack(&self) -> f64 {
        self.placement.as_ref().map_or(0.0, |placement| placement.slack)
    }
}

/// How an axis lies in its picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    /// The box around its labels.
    #[serde(with = "table::region")]
    #[schemars(with = "[f64; 4]")]
    pub region: Rect,
    /// Position 0 in the file's units: x for a horizontal axis, and -y for a vertical one.
    pub origin: f64,
    /// The length of one unit of position in the file's units.
    pub unit: f64,
    /// How far a position may be off.
    pub slack: f64,
    /// Whether an axis line, tick marks or gridlines go with its labels.
    pub ruled: bool,
    /// The positions of marks that may be a drawn break.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<f64>,
}

/// One labelled place on an axis.
#[derive(Debug, Clone, PartialEq)]
pub struct Tick {
    /// The text as printed, or nothing if it could not be read.
    pub label: String,
    /// Where it is.
    pub position: f64,
    /// From 0 to 1, and exactly 1 only for text that the file spells out.
    pub confidence: f64,
}

impl Tick {
    /// The most innocent way to understand some ticks. `spare` labels may go unparsed, and each may be off by `slack`.
    pub fn explain(ticks: &[Self], slack: f64, spare: usize) -> Option<Explanation> {
        let (labels, places): (Vec<&str>, Vec<f64>) =
            ticks.iter().map(|tick| (tick.label.as_str(), tick.position)).unzip();
        Explanation::find(&labels, &places, slack, spare)
    }
}

/// One bar, or one stack of bars.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bar {
    /// Its two sides, as positions on the category axis.
    pub span: [f64; 2],
    /// From the baseline to its end, in positions on the value axis, or in the file's units if there is none.
    pub length: f64,
    /// The number that is printed on it or at its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Panel {
    /// The axis of that name.
    pub fn axis(&self, name: AxisName) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.name == name)
    }

    /// Whether its marks are bars that stand on a baseline.
    pub fn has_bars(&self) -> bool {
        self.chart_type.is_some_and(ChartType::is_bars)
    }

    /// Whether its values are shown by colour alone.
    pub fn is_coloured_by_value(&self) -> bool {
        matches!(self.chart_type, Some(ChartType::Heatmap | ChartType::Map))
    }

    /// The axis along which bars grow and lines rise.
    pub fn value_axis(&self) -> AxisName {
        if self.chart_type == Some(ChartType::HorizontalBar) { AxisName::X } else { AxisName::Y1 }
    }

    /// The axis that bars stand on.
    pub fn category_axis(&self) -> AxisName {
        if self.value_axis() == AxisName::X { AxisName::Y1 } else { AxisName::X }
    }

    /// Whether a rule has anything to go by.
    pub fn says_anything(&self) -> bool {
        matches!(self.chart_type, Some(ChartType::Pie | ChartType::Map))
            || self.depth > 0.0
            || !self.series.is_empty()
            || !self.bars.is_empty()
            || self.axes.iter().flat_map(|axis| &axis.ticks).any(|tick| !tick.label.trim().is_empty())
    }

    /// Whether enough was read for silence to mean that nothing is wrong.
    pub(super) fn is_read(&self) -> bool {
        let has_numbers = |axis: &Axis| axis.ticks.iter().filter_map(|tick| label::value_of(&tick.label)).count() >= 2;
        if self.has_bars() {
            let labelled = self.bars.iter().filter(|bar| bar.label.is_some()).count();
            self.axis(self.value_axis()).is_some() || 2 * labelled > self.bars.len()
        } else {
            self.chart_type == Some(ChartType::Heatmap)
                || self.axes.len() + self.side_titles.len() > 1
                || self.axes.iter().any(has_numbers)
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// To the precision that is printed, so that a printed table gives the same findings as its picture.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

/// A confidence as it is printed. It is rounded down, since only what a file spells out may have 1.
pub(super) fn floored(confidence: f64) -> f64 {
    (confidence * 1e3).floor() / 1e3
}
