//! A finding, and its severity.

use serde::{Deserialize, Serialize};

use crate::model::{AxisName, Location, Name, Remedy};

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(["note", "warning", "error"][*self as usize])
    }
}

/// One fault in one chart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The id of the rule.
    pub rule: String,
    /// The severity.
    pub severity: Severity,
    /// The lowest confidence among the labels behind the finding, from 0 to 1. Always 0 for a language model's opinion.
    pub confidence: f64,
    /// What is wrong.
    pub message: String,
    /// What was measured, and how far it distorts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<String>,
    /// Advice on how to fix the chart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The remedy that `check --fix` would apply, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Remedy>,
    /// The panel's index in its figure, from 0.
    pub panel: usize,
    /// The axis that the finding is about, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<AxisName>,
    /// The bounding box: x, y, width and height in the file's units. `None` for a bare axis table or a model's opinion.
    pub region: Option<[f64; 4]>,
    /// The bounding boxes of the specific marks or labels at fault, if known, in the same form as `region`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<[f64; 4]>,
    /// The location in the file, such as the page or the line.
    #[serde(flatten)]
    pub location: Location,
    /// The panel's title and the figure's caption.
    #[serde(flatten)]
    pub name: Name,
    /// The language model that reported the finding, or `None` if it was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}
