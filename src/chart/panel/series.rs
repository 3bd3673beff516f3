//! The marks of a panel, by colour, and the legend that names them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AxisName, floored, is_default, rounded};
use crate::label::Stated;
use crate::scene::{Colour, Text};

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Mark {
    Bar,
    Line,
    Area,
    Point,
    Slice,
}

/// The marks of one colour. Each slice of a pie is a series of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Series {
    /// How it is drawn.
    pub mark: Mark,
    /// Its entry in the legend, or nothing.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its colour, as in `#1f77b4`.
    #[serde(default)]
    #[schemars(with = "String")]
    pub colour: Colour,
    /// Of two value axes, the one that it is measured against, if the chart says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<AxisName>,
    /// Its bars, its markers, or the bends of its line.
    pub points: Vec<Spot>,
    /// The stretches of the category axis in which its line does not show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<[f64; 2]>,
}

/// One mark. A slice runs `from` and `to` angles, in turns clockwise from the top.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spot {
    /// Its position on the category axis.
    #[serde(default)]
    pub at: f64,
    /// The position at which a bar or an area starts, on the first value axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: f64,
    /// The position that it reaches.
    pub to: f64,
    /// The text that states its value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// How sure that text is, from 0 to 1.
    #[serde(default = "certain", skip_serializing_if = "is_certain")]
    pub confidence: f64,
}

/// One entry of a legend.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// Its text.
    pub label: String,
    /// Its key's colour, as in `#1f77b4`.
    #[serde(default)]
    #[schemars(with = "String")]
    pub colour: Colour,
    /// How sure the text is, from 0 to 1.
    #[serde(default = "certain", skip_serializing_if = "is_certain")]
    pub confidence: f64,
}

fn certain() -> f64 {
    1.0
}

fn is_certain(confidence: &f64) -> bool {
    *confidence == 1.0
}

impl Series {
    /// Whether it is a line or an area that runs from one place to another.
    pub fn is_curve(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Area) && self.points.len() > 1
    }

    pub(in crate::chart) fn new(mark: Mark, name: String, colour: Colour, points: Vec<Spot>) -> Self {
        Self { mark, name, colour, axis: None, points, hidden: Vec::new() }
    }
}

impl Spot {
    /// The value that its label states.
    pub fn stated(&self) -> Option<Stated> {
        Stated::find(self.label.as_ref()?)
    }

    pub(in crate::chart) fn new(at: f64, from: f64, to: f64) -> Self {
        let [at, from, to] = [at, from, to].map(rounded);
        Self { at, from, to, label: None, confidence: 1.0 }
    }

    /// With the text that states its value, if any does.
    pub(in crate::chart) fn stated_by(self, text: Option<&Text>) -> Self {
        self.labelled(text.map(|text| (text.string.clone(), text.digit_confidence)))
    }

    /// With a label and the confidence of its digits.
    pub(in crate::chart) fn labelled(self, label: Option<(String, f64)>) -> Self {
        let (label, confidence) = label.unzip();
        Self { label, confidence: confidence.map_or(1.0, floored), ..self }
    }
}
