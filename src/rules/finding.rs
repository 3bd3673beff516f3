//! What a rule says of a chart.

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
    /// How much it matters.
    pub severity: Severity,
    /// The lowest confidence of the labels that it rests on, or 0 for a language model's opinion.
    pub confidence: f64,
    /// What is wrong.
    pub message: String,
    /// What was measured, and how far it distorts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<String>,
    /// How to mend it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// What `check --fix` would do about it, if it can mend it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Remedy>,
    /// Which panel of its figure it is in, from 0.
    pub panel: usize,
    /// Which axis it is on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<AxisName>,
    /// Its x, y, width and height in the file's own units, except for a bare axis table or a model's opinion.
    pub region: Option<[f64; 4]>,
    /// The boxes of the very marks or labels that it is about, in the same form, where those are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<[f64; 4]>,
    /// Its place in its file.
    #[serde(flatten)]
    pub location: Location,
    /// Its panel's title and its figure's caption.
    #[serde(flatten)]
    pub name: Name,
    /// The language model whose opinion it is, unless it was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}
