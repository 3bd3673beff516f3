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

/// One axis. Positions grow rightward and upward, in any linear unit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Which axis it is.
    pub name: AxisName,
    /// Its labelled ticks, by position.
    pub ticks: Vec<Tick>,
    /// Its title, or nothing.
    pub title: String,
    /// The multiplier or offset that is printed at its end, or nothing.
    pub offset: String,
    /// Its scale, if the file states it. Otherwise one is fitted to the ticks.
    pub declared: Option<DeclaredScale>,
    /// How it lies in the figure, if it comes from a picture.
    pub placement: Option<Placement>,
}

impl Axis {
    /// The ticks whose labels could be read.
    pub fn legible(&self) -> impl DoubleEndedIterator<Item = &Tick> {
        self.ticks.iter().filter(|tick| !tick.label.text.is_empty())
    }

    /// The label that stands within `slack` of a position.
    pub fn label_at(&self, position: f64, slack: f64) -> Option<&str> {
        let near = between(&self.ticks, |tick| tick.position, position - slack, position + slack);
        near.iter().find_map(|tick| tick.label.quotable())
    }

    /// Whether its ends depend on data that is not at hand.
    pub fn is_open(&self) -> bool {
        self.declared.is_some_and(|scale| scale.open)
    }

    /// How far its positions may be off.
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
    /// Of days of the common era.
    Time,
}

/// A scale as its file states it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeclaredScale {
    /// Its kind.
    #[serde(default, rename = "type")]
    pub scale_type: ScaleType,
    /// The values at its first tick and at its last. It is reversed if the first is the larger.
    pub domain: [f64; 2],
    /// Whether the application chose the end that is nearer to zero.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
    /// Whether it depends on data that is not at hand. The domain then shows only its direction, and the value of
    /// any tick that has a label.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
}

/// How an axis lies in its picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The box around its labels.
    pub region: Rect,
    /// Position 0 in the figure's units: x for a horizontal axis, and -y for a vertical one.
    pub origin: f64,
    /// The length of one unit of position in the figure's units.
    pub unit: f64,
    /// How far a position may be off.
    pub slack: f64,
    /// Whether an axis line, tick marks or gridlines go with its labels.
    pub ruled: bool,
    /// The positions of marks that may be a drawn break.
    pub breaks: Vec<f64>,
}

/// One labelled place on an axis.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// What it says.
    pub label: Label,
    /// Where it is.
    pub position: f64,
}
