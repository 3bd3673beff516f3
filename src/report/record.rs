//! The result for one file.

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::read::Place;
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
    /// Missing, damaged or past a limit.
    Error,
}

/// The result for one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The file, as it was named or found.
    pub path: String,
    /// How far it could be checked.
    pub status: Status,
    /// What is wrong with it.
    pub findings: Vec<Finding>,
    /// The findings that an allowance let pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<Finding>,
    /// How many of its pictures, pages or outputs were read as charts.
    #[serde(default)]
    pub charts: usize,
    /// Its pages or cells with a chart that could not be read. A single picture that was read in part has an empty one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<Place>,
    /// The cause, if the status is `error`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Record {
    /// What was read of a file, with no path and no findings yet.
    pub fn of(figures: &[Figure], error: Option<String>) -> Self {
        let charts = figures.iter().filter(|figure| !figure.chart.panels.is_empty()).count();
        let unread = figures.iter().filter(|figure| figure.chart.unread);
        let mut unreadable: Vec<Place> = unread.map(|figure| figure.origin.place.clone()).collect();
        let status = match (&error, charts, unreadable.len()) {
            (Some(_), ..) => Status::Error,
            (None, 0, 0) => Status::NoChart,
            (None, 0, _) => Status::Unreadable,
            (None, ..) => Status::Checked,
        };
        unreadable.retain(|place| *place != Place::default() || status == Status::Checked);
        Self { path: String::new(), status, findings: Vec::new(), allowed: Vec::new(), charts, unreadable, error }
    }

    /// Whether every chart in it was read.
    pub fn is_wholly_read(&self) -> bool {
        self.error.is_none() && self.gap().is_none()
    }

    /// If a chart in it could not be read: where, in brackets to follow other text, or nothing for the whole file.
    pub(super) fn gap(&self) -> Option<String> {
        let places: Vec<String> = self
            .unreadable
            .iter()
            .map(|place| if *place == Place::default() { "in part".into() } else { place.to_string() })
            .collect();
        let at = if places.is_empty() { String::new() } else { format!(" ({})", places.join("; ")) };
        (self.status == Status::Unreadable || !places.is_empty()).then_some(at)
    }

    /// What kept it from being checked.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        let error = self.error.clone().map(|text| Obstacle { id: "error", severity: Severity::Error, text });
        let unread = self.gap().map(|at| format!("a chart could not be read{at}, so it was not checked"));
        error.into_iter().chain(unread.map(|text| Obstacle { id: "unreadable", severity: Severity::Warning, text }))
    }
}

/// Why a file was not checked in full, for the formats that list this like a finding.
pub struct Obstacle {
    /// The status that it stands for.
    pub id: &'static str,
    pub severity: Severity,
    pub text: String,
}
