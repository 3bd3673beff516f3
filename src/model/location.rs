//! Locations within a file.

use serde::{Deserialize, Serialize};

use super::Anchor;

/// Where in its file a figure is. For a file that is a single picture, every field is `None`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The page of a PDF, or of a TIFF that has several, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The frame number, for the last frame of an animation. `None` for the first frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u32>,
    /// The cell of a notebook, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<u32>,
    /// Which output of the notebook cell, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<u32>,
    /// The sheet of a workbook.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// The slide of a deck, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slide: Option<u32>,
    /// The name that an Office application has for a native chart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chart: Option<String>,
    /// Which picture of the sheet, slide, document, web page or cell, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<u32>,
    /// The line of a specification or a web page, from 1. For a finding, the line that declares its axis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column within `line`, in characters from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// For a line of `axes --format jsonl` output, the file that it was originally read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Location {
    /// Whether it is the file as a whole.
    pub fn is_whole_file(&self) -> bool {
        self.figure() == Self::default()
    }

    /// This location with its line and column set to `anchor`, or cleared.
    pub fn at(self, anchor: Option<Anchor>) -> Self {
        let (line, column) = anchor.unzip();
        Self { line, column, ..self }
    }

    /// This location without line and column, which differ between the findings of one figure.
    pub fn figure(&self) -> Self {
        self.clone().at(None)
    }

    /// Whether the page and cell match. `None` matches any.
    pub fn is_within(&self, page: Option<u32>, cell: Option<u32>) -> bool {
        [(page, self.page), (cell, self.cell)].iter().all(|(wanted, own)| wanted.is_none() || wanted == own)
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let numbered = |name: &str, number: Option<u32>| number.map(|it| format!("{name} {it}"));
        let named = |kind: &str, name: &Option<String>| name.as_ref().map(|it| format!("{kind} \"{it}\""));
        let parts = [
            self.source.clone(),
            named("sheet", &self.sheet),
            numbered("slide", self.slide),
            named("chart", &self.chart),
            numbered("picture", self.picture.filter(|_| self.cell.is_none() && self.line.is_none())),
            numbered("page", self.page),
            numbered("cell", self.cell),
            numbered("frame", self.frame),
            numbered("line", self.line),
        ];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// A figure that could not be read, or only in part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    /// Where the figure is.
    #[serde(flatten)]
    pub location: Location,
    /// Why the figure was not read in full.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

/// The text that identifies a chart to a person.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    /// The title of its panel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The first line of its figure's caption.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
}
