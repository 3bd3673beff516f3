//! Findings in each output format. Reporters know findings, and nothing about charts.

mod csv;
mod github;
mod html;
mod json;
mod sarif;
mod summary;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

pub use csv::row as csv_row;
pub use json::write_line as write_json_line;
pub use summary::Summary;

use crate::Figure;
use crate::read::Place;
use crate::rules::Finding;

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

    /// Says that a chart in it could not be read, if so.
    fn gap(&self) -> Option<String> {
        let places: Vec<String> = self
            .unreadable
            .iter()
            .map(|place| if *place == Place::default() { "in part".into() } else { place.to_string() })
            .collect();
        let at = if places.is_empty() { String::new() } else { format!(" ({})", places.join("; ")) };
        (self.status == Status::Unreadable || !places.is_empty()).then_some(at)
    }

    /// What kept it from being checked, as an id and a sentence.
    fn obstacles(&self) -> impl Iterator<Item = (&'static str, String)> {
        let unread =
            self.gap().map(|at| ("unreadable", format!("a chart could not be read{at}, so it was not checked")));
        self.error.clone().map(|cause| ("error", cause)).into_iter().chain(unread)
    }
}

impl Finding {
    /// Its page, cell, panel and axis, in words.
    fn whereabouts(&self) -> String {
        let axis = self.axis.map(|axis| ["x axis", "y axis", "second y axis"][axis as usize].to_owned());
        let parts = [Some(self.place.to_string()), (self.panel > 0).then(|| format!("panel {}", self.panel + 1)), axis];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    /// The same in brackets, to follow other text, or nothing.
    fn aside(&self) -> String {
        let place = self.whereabouts();
        if place.is_empty() { place } else { format!(" ({place})") }
    }

    /// All that it says, a sentence to a line.
    fn in_full(&self) -> String {
        let help = self.help.iter().map(|help| format!("help: {help}"));
        let lines = [self.message.clone() + &self.aside()].into_iter().chain(self.evidence.iter().cloned()).chain(help);
        lines.map(|line| printable(&line).into_owned()).collect::<Vec<_>>().join("\n")
    }
}

/// A picture of one figure.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Preview {
    /// Which figure of its file.
    pub place: Place,
    /// The figure's width in the file's own units.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// The image file.
    pub base64: String,
    /// The same data drawn honestly, as SVG.
    #[serde(skip)]
    pub redrawn: Option<String>,
}

/// Prints records as they come, so that none has to be kept.
pub trait Reporter {
    /// Prints what goes before the first record.
    fn start(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Prints one file's result.
    fn record(&mut self, out: &mut dyn Write, record: &Record, previews: &[Preview]) -> io::Result<()>;

    /// Prints what goes after the last.
    fn finish(&mut self, _out: &mut dyn Write, _summary: &Summary) -> io::Result<()> {
        Ok(())
    }
}

/// The output formats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people, in a terminal
    #[default]
    Text,
    /// One JSON object per file, each on its line
    Jsonl,
    /// The same objects in one array
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// One row per finding, and one for each file that has none
    Csv,
    /// One self-contained page, with the findings drawn on the charts
    Html,
}

impl Format {
    /// A fresh reporter of this format.
    pub fn reporter(self) -> Box<dyn Reporter> {
        match self {
            Self::Text => Box::new(text::Text),
            Self::Jsonl => Box::new(json::Lines),
            Self::Json => Box::new(json::Array::default()),
            Self::Sarif => Box::new(sarif::Sarif::default()),
            Self::Github => Box::new(github::Github),
            Self::Csv => Box::new(csv::Csv),
            Self::Html => Box::new(html::Html),
        }
    }
}

/// Text with the characters that steer a terminal, or reorder what it shows, spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |char: char| char.is_control() || matches!(char, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|char| if steers(char) { char.escape_default().to_string() } else { char.to_string() }).collect()
}

/// Text for the inside of an HTML or SVG element.
pub fn escape_markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
