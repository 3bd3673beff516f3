//! Where in its file something is.

use serde::{Deserialize, Serialize};

/// Where in its file a figure is. A file that is one picture has none of these.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Which picture of an HTML output it is, or which attachment of the cell, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<u32>,
    /// The file that a line of `axes --format jsonl` was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Location {
    /// Whether it is the file as a whole.
    pub fn is_whole_file(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it lies on that page and in that cell, where those are given.
    pub fn is_within(&self, page: Option<u32>, cell: Option<u32>) -> bool {
        [(page, self.page), (cell, self.cell)].iter().all(|(wanted, own)| wanted.is_none() || wanted == own)
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let numbers = [("page", self.page), ("cell", self.cell), ("frame", self.frame)];
        let numbers = numbers.map(|(name, number)| number.map(|it| format!("{name} {it}")));
        let parts = [self.source.clone()].into_iter().chain(numbers);
        formatter.write_str(&parts.flatten().collect::<Vec<_>>().join(", "))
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
