//! The format of a rule file. The doc comments become its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use toml::Spanned;

use super::Severity;
use crate::facts::Focus;
use crate::model::{AxisName, Remedy, Tool};

/// One chartlint rule.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleFile {
    /// The rule's name in findings and in the configuration: lower-case letters, digits, `-` and `_`.
    #[schemars(with = "String")]
    pub id: Spanned<String>,
    /// The default severity of findings. A check or the configuration can override it.
    pub severity: Severity,
    /// What the rule finds, in one line.
    pub summary: String,
    /// A name shared with other rules, so that options and the configuration can refer to them all at once.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
    /// Whether the rule is off by default. An option or the configuration enables it by id or group.
    #[serde(default)]
    pub optional: bool,
    /// Why the fault matters to a chart's reader, in one plain sentence. The HTML report shows it with each finding.
    pub why: Option<String>,
    /// The full explanation in Markdown: why the fault misleads, and which charts are exempt.
    #[serde(default)]
    pub explanation: String,
    /// The checks, tried in order. For each axis, series, panel or figure, only the first that fires gives a finding.
    pub(super) check: Vec<Check>,
    /// Test cases, which `chartlint rule --test` runs.
    #[serde(default)]
    #[schemars(with = "Vec<Example>")]
    pub example: Vec<Spanned<Example>>,
}

/// What a check is run on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Each {
    /// Each axis. Expressions can use `axis`, `panel` and `figure`.
    Axis,
    /// Each panel. Expressions can use `panel` and `figure`.
    Panel,
    /// Each series. Expressions can use `series`, `panel` and `figure`.
    Series,
    /// Each figure. Expressions can use only `figure`.
    Figure,
}

/// One way in which a rule fires. In its texts, `{...}` inserts a CEL expression. `{{` and `}}` are literal braces.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Check {
    /// What the check is run on.
    pub each: Each,
    /// The CEL condition under which the check fires.
    #[schemars(with = "String")]
    pub when: Spanned<String>,
    /// Exemptions: the check does not fire if any of these CEL conditions is true.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub unless: Vec<Spanned<String>>,
    /// Overrides the rule's severity for this check.
    pub severity: Option<Severity>,
    /// The finding's message: what is wrong.
    #[schemars(with = "String")]
    pub message: Spanned<String>,
    /// Lines shown under the message, which say what was measured.
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    /// Advice on how to fix the chart.
    #[schemars(with = "Option<String>")]
    pub help: Option<Spanned<String>>,
    /// Advice for specific plotting tools. It replaces `help` if the file says which tool drew the chart.
    #[serde(default)]
    #[schemars(with = "BTreeMap<Tool, String>")]
    pub help_for: BTreeMap<Tool, Spanned<String>>,
    /// The part of the chart that the finding highlights. By default, the axis or the panel.
    pub points_at: Option<Focus>,
    /// The edit that `check --fix` makes, if the chart's source format supports it.
    pub remedy: Option<Remedy>,
}

/// One line of evidence.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// The CEL condition under which the line is shown. By default, it always is.
    #[schemars(with = "Option<String>")]
    pub when: Option<Spanned<String>>,
    /// The text of the line.
    #[schemars(with = "String")]
    pub say: Spanned<String>,
}

/// A test case: a chart, and whether the rule should fire. Any axis table key, such as `chart_type`, is also accepted.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Example {
    /// Whether the rule should fire on this chart.
    pub fires: bool,
    /// What the example demonstrates.
    #[serde(default)]
    pub why: String,
    /// The labels of the horizontal axis, from left to right.
    #[serde(default)]
    pub x: Vec<String>,
    /// The labels of the vertical axis, from the bottom up.
    #[serde(default)]
    pub y1: Vec<String>,
    /// The labels of a second vertical axis.
    #[serde(default)]
    pub y2: Vec<String>,
    /// The positions of each axis's labels. By default, 0, 1, 2 and so on.
    #[serde(default)]
    pub positions: BTreeMap<AxisName, Vec<f64>>,
    /// Further axis table keys. An entry of `legend` may be a plain string, which is its label.
    #[serde(flatten)]
    pub table: Map<String, Value>,
}
