//! The axes of a panel.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Label;
use crate::stats::between;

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

/// One axis. A position is a distance along it that grows rightward or upward, in any linear unit. For a picture, the
/// unit is the gap between the first two ticks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Which axis it is.
    pub name: AxisName,
    /// The labelled ticks, sorted by position.
    pub ticks: Vec<Tick>,
    /// The axis title, or empty.
    pub title: String,
    /// The multiplier or offset printed at the end of the axis, such as `1e6`, or empty.
    pub offset: String,
    /// The scale, if the file states it. Otherwise one is fitted to the ticks.
    pub declared: Option<DeclaredScale>,
    /// Where the axis lies in the figure, if it comes from a picture.
    pub placement: Option<Placement>,
}

impl Axis {
    /// The ticks whose labels could be read.
    pub fn legible(&self) -> impl DoubleEndedIterator<Item = &Tick> {
        self.ticks.iter().filter(|tick| !tick.label.text.is_empty())
    }

    /// The text of a fully read tick label within `slack` of `position`.
    pub fn label_at(&self, position: f64, slack: f64) -> Option<&str> {
        let near = between(&self.ticks, |tick| tick.position, position - slack, position + slack);
        near.iter().find_map(|tick| tick.label.quotable())
    }

    /// Whether the axis limits depend on data that the source file does not contain.
    pub fn is_open(&self) -> bool {
        self.declared.is_some_and(|scale| scale.open)
    }

    /// The measurement tolerance of positions, in position units. It is 0 unless the axis comes from a picture.
    pub fn slack(&self) -> f64 {
        self.placement.as_ref().map_or(0.0, |placement| placement.slack)
    }
}

/// The kinds of scale that a file can declare.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum ScaleType {
    #[default]
    Linear,
    Log,
    /// Values are days since the start of the common era.
    Time,
}

/// A scale as its file states it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeclaredScale {
    /// Linear, logarithmic or time.
    #[serde(default, rename = "type")]
    pub scale_type: ScaleType,
    /// The values at the first and the last tick. The axis is reversed if the first is the larger.
    pub domain: [f64; 2],
    /// Whether the application, not the author, chose the axis limit nearer to zero.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
    /// Whether the limits depend on data that the file does not contain. `domain` then gives only the axis's direction,
    /// and the value of any tick that has a label.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
}

/// The mapping from an axis's positions to figure coordinates, and how the axis is drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The bounding box of the tick labels.
    pub region: Rect,
    /// Position 0 in the figure's units: x for a horizontal axis, and -y for a vertical one.
    pub origin: f64,
    /// The length of one unit of position in the figure's units.
    pub unit: f64,
    /// The measurement tolerance of positions, in position units.
    pub slack: f64,
    /// Whether the tick labels come with an axis line, tick marks or gridlines.
    pub ruled: bool,
    /// The positions of marks that may be axis breaks.
    pub breaks: Vec<f64>,
}

/// One labelled place on an axis.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// The tick label.
    pub label: Label,
    /// The position along the axis.
    pub position: f64,
}
