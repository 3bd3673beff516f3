//! The result for one file.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::word;
use crate::model::{ChartType, Figure, Gap, Location, Name};
use crate::rules::{Finding, Severity};

/// How far a file could be checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// A chart was read and the rules ran.
    Checked,
    /// A photo, a logo, a diagram, a JSON file of another kind.
    NoChart,
    /// It looks like a chart, but too little could be read.
    Unreadable,
    /// The file is missing or damaged, or exceeded a resource limit.
    Error,
}

fn gap_of(figure: &Figure) -> Option<Gap> {
    let mut seen = HashSet::new();
    let reasons: Vec<String> = figure.chart.gaps().filter(|reason| seen.insert(reason.clone())).collect();
    (!reasons.is_empty()).then(|| Gap { location: figure.origin.location.clone(), reason: reasons.join("; ") })
}

/// A panel that was read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PanelEntry {
    /// The location of the panel's figure in the file.
    #[serde(flatten)]
    pub location: Location,
    /// The panel's index in its figure, from 0.
    pub panel: usize,
    /// The type of chart, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chart_type: Option<ChartType>,
    /// The panel's title and its figure's caption.
    #[serde(flatten)]
    pub name: Name,
}

impl PanelEntry {
    fn all_of(figure: &Figure) -> impl Iterator<Item = Self> {
        figure.chart.panels.iter().enumerate().map(|(panel, it)| Self {
            location: figure.origin.location.clone(),
            panel,
            chart_type: it.chart_type,
            name: it.name(),
        })
    }
}

/// The result for one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The file, as it was named or found.
    pub path: String,
    /// Whether the file could be checked.
    pub status: Status,
    /// The findings to report.
    pub findings: Vec<Finding>,
    /// The findings that an allowance suppressed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<Finding>,
    /// The findings that `--fix` fixed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<Finding>,
    /// How many of the file's figures (pictures, pages or cell outputs) were read as charts.
    #[serde(default)]
    pub charts: usize,
    /// Every panel of those figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub panels: Vec<PanelEntry>,
    /// The figures with a chart that could not be read. If the whole file is one figure, it is listed, with an empty
    /// location, only if it was read in part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<Gap>,
    /// Why nothing could be read, if the status is `unreadable`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cause, if the status is `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// How many records the whole run has, so that `report` can detect truncated output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<usize>,
}

impl Record {
    /// A record of what was read from a file. The caller fills in the path and the findings.
    pub fn of(figures: &[Figure], error: Option<String>) -> Self {
        let charts = figures.iter().filter(|figure| !figure.chart.panels.is_empty()).count();
        let mut unreadable: Vec<Gap> = figures.iter().filter_map(gap_of).collect();
        let status = match (&error, charts, unreadable.len()) {
            (Some(_), ..) => Status::Error,
            (None, 0, 0) => Status::NoChart,
            (None, 0, _) => Status::Unreadable,
            (None, ..) => Status::Checked,
        };
        let reason = unreadable.first().filter(|_| status == Status::Unreadable).map(|gap| gap.reason.clone());
        unreadable.retain(|gap| !gap.location.is_whole_file() || status == Status::Checked);
        let ((path, findings, allowed, fixed), panels) =
            (Default::default(), figures.iter().flat_map(PanelEntry::all_of).collect());
        Self { path, status, findings, allowed, fixed, charts, panels, unreadable, reason, error, total: None }
    }

    /// The lines for `--verbose`: the file with its status, then each chart in it.
    pub fn listing(&self) -> Vec<String> {
        let status = word(self.status).unwrap_or_default();
        let why = self.error.as_ref().or(self.reason.as_ref()).map(|it| format!(": {it}")).unwrap_or_default();
        let line = |place: String, text: &str| format!("  {place}{}{text}", if place.is_empty() { "" } else { ": " });
        let read = self.panels.iter().map(|it| {
            let kind = word(it.chart_type).unwrap_or_else(|| "marks unknown".into());
            line(super::whereabouts(&it.location, &it.name, it.panel, None), &kind)
        });
        let unread =
            self.unreadable.iter().map(|it| line(it.location.to_string(), &format!("unreadable: {}", it.reason)));
        [format!("{}: {status}{why}", self.path)].into_iter().chain(read).chain(unread).collect()
    }

    /// Whether every chart in the file was read.
    pub fn is_wholly_read(&self) -> bool {
        self.error.is_none() && self.gap().is_none()
    }

    /// If a chart could not be read, a message suffix such as ` (page 2): reason`. Either part may be missing.
    pub(super) fn gap(&self) -> Option<String> {
        let place = |gap: &Gap| if gap.location.is_whole_file() { "in part".into() } else { gap.location.to_string() };
        let places: Vec<String> = self.unreadable.iter().map(place).collect();
        let at = if places.is_empty() { String::new() } else { format!(" ({})", places.join("; ")) };
        let reason =
            self.reason.as_ref().or(self.unreadable.first().map(|gap| &gap.reason)).filter(|it| !it.is_empty());
        let why = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        (self.status == Status::Unreadable || !places.is_empty()).then(|| at + &why)
    }

    /// What prevented a complete check of the file.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        let error = self.error.clone().map(|text| Obstacle { id: "error", severity: Severity::Error, text });
        let unread = self.gap().map(|at| format!("a chart could not be read, so it was not checked{at}"));
        error.into_iter().chain(unread.map(|text| Obstacle { id: "unreadable", severity: Severity::Warning, text }))
    }
}

/// Why a file was not checked in full, for the formats that list this like a finding.
pub struct Obstacle {
    /// The corresponding status: `error` or `unreadable`.
    pub id: &'static str,
    pub severity: Severity,
    pub text: String,
}
