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
    /// Its name in findings and in the configuration: lower-case letters, digits, `-` and `_`.
    #[schemars(with = "String")]
    pub id: Spanned<String>,
    /// How much its findings matter, unless a check or the configuration says otherwise.
    pub severity: Severity,
    /// What it finds, in one line.
    pub summary: String,
    /// A name that it shares with other rules, by which the options and the configuration can take them all.
    #[schemars(with = "Option<String>")]
    pub group: Option<Spanned<String>>,
    /// Whether it is off until an option or the configuration names it or its group.
    #[serde(default)]
    pub optional: bool,
    /// Why it matters to a reader, in a sentence of plain words. The HTML report shows it with each finding.
    pub why: Option<String>,
    /// Why that misleads and what is exempt, in Markdown.
    #[serde(default)]
    pub explanation: String,
    /// The ways in which it fires. For each axis or panel, the first that fires gives the finding.
    pub(super) check: Vec<Check>,
    /// Axis tables with the right answer, which `chartlint rule --test` runs.
    #[serde(default)]
    #[schemars(with = "Vec<Example>")]
    pub example: Vec<Spanned<Example>>,
}

/// What a check is run on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Each {
    /// Each axis, as `axis`, with its panel as `panel`.
    Axis,
    /// Each panel, as `panel`.
    Panel,
    /// Each series, as `series`, with its panel as `panel`.
    Series,
    /// Each figure, as `figure`, which every other check can name too.
    Figure,
}

/// One way in which a rule fires. In its texts, `{...}` is a CEL expression, and `{{` and `}}` are braces.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Check {
    /// What it is run on.
    pub each: Each,
    /// The CEL condition under which it fires.
    #[schemars(with = "String")]
    pub when: Spanned<String>,
    /// CEL conditions, any of which keeps it silent.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub unless: Vec<Spanned<String>>,
    /// Replaces the rule's severity.
    pub severity: Option<Severity>,
    /// What is wrong.
    #[schemars(with = "String")]
    pub message: Spanned<String>,
    /// What was measured.
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    /// How to mend it.
    #[schemars(with = "Option<String>")]
    pub help: Option<Spanned<String>>,
    /// Replaces `help` where the file names the tool that drew it.
    #[serde(default)]
    #[schemars(with = "BTreeMap<Tool, String>")]
    pub help_for: BTreeMap<Tool, Spanned<String>>,
    /// What the boxes of its finding are drawn around, if not its axis or its panel.
    pub points_at: Option<Focus>,
    /// What `check --fix` does about it, where the chart's source can express that.
    pub remedy: Option<Remedy>,
}

/// One line of evidence.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// The CEL condition under which it is shown. Without one, it always is.
    #[schemars(with = "Option<String>")]
    pub when: Option<Spanned<String>>,
    /// The line.
    #[schemars(with = "String")]
    pub say: Spanned<String>,
}

/// A chart, and whether the rule fires on it. It also takes any key of an axis table, such as `chart_type`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Example {
    /// The right answer.
    pub fires: bool,
    /// What it shows.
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
    /// The positions of an axis's labels, where they are not 0, 1, 2 and so on.
    #[serde(default)]
    pub positions: BTreeMap<AxisName, Vec<f64>>,
    /// The keys of an axis table. An entry of `legend` may be its label alone.
    #[serde(flatten)]
    pub table: Map<String, Value>,
}
