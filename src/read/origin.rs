//! Where in its file a figure is, and what the file's metadata says of it.

use serde::{Deserialize, Serialize};

/// Where in its file a figure is. A file that is one picture has none of these.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The page of a PDF, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The cell of a notebook, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<u32>,
    /// The output of that cell, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<u32>,
    /// The file that a line of `axes --format jsonl` was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts =
            [self.source.clone(), self.page.map(|it| format!("page {it}")), self.cell.map(|it| format!("cell {it}"))];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// A plotting tool, in whose terms a finding's help can be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Tool {
    Matplotlib,
    R,
    Gnuplot,
    Vega,
    Plotly,
}

/// What is known of a figure apart from what it shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Where in its file it is.
    #[serde(flatten)]
    pub place: Place,
    /// The tool that drew it, if the file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<Tool>,
    /// The rules that its keywords allow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allows: Vec<String>,
}

impl Origin {
    /// From the text of a file's metadata fields, all run together.
    pub(super) fn from_metadata(metadata: &str) -> Self {
        let signs = [
            ("matplotlib", Tool::Matplotlib),
            ("svglite", Tool::R),
            ("r graphics output", Tool::R),
            ("gnuplot", Tool::Gnuplot),
            ("marks", Tool::Vega),
            ("main-svg", Tool::Plotly),
        ];
        let lower = metadata.to_lowercase();
        let tool =
            signs.iter().find(|(sign, _)| lower.lines().any(|line| line.trim().starts_with(sign))).map(|it| it.1);
        let lists = metadata.split("chartlint:allow=").skip(1);
        let lists = lists
            .filter_map(|rest| rest.split(|char: char| !char.is_ascii_alphanumeric() && !"-_,".contains(char)).next());
        let allows = lists.flat_map(|list| list.split(',')).filter(|id| !id.is_empty()).map(str::to_owned).collect();
        Self { place: Place::default(), tool, allows }
    }
}
