//! Where in its file something is.

use serde::{Deserialize, Serialize};

use super::Anchor;

/// Where in its file a figure is. A file that is one picture has none of these.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The page of a PDF, or of a TIFF that has several, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The number of an animation's last frame. Its first has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u32>,
    /// The cell of a notebook, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<u32>,
    /// The output of that cell, from 1.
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
    /// Which picture of its sheet, slide, document, web page or cell it is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<u32>,
    /// The line of a specification or a web page, from 1. That of a finding is where its axis is declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The character of that line, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The file that a line of `axes --format jsonl` was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Location {
    /// Whether it is the file as a whole.
    pub fn is_whole_file(&self) -> bool {
        self.figure() == Self::default()
    }

    /// At a line and a column, or at none.
    pub fn at(self, anchor: Option<Anchor>) -> Self {
        let (line, column) = anchor.unzip();
        Self { line, column, ..self }
    }

    /// Without its line and column, in which the findings of one figure differ.
    pub fn figure(&self) -> Self {
        self.clone().at(None)
    }

    /// Whether it lies on that page and in that cell, where those are given.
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
    /// Its page or cell.
    #[serde(flatten)]
    pub location: Location,
    /// Why not.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

/// What a reader knows a chart by.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    /// The title of its panel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The first line of its figure's caption.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
}
