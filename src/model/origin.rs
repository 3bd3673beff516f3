//! What a file's metadata says of a figure.

use serde::{Deserialize, Serialize};

use super::Location;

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
    /// Vega-Lite in a notebook. Where a rule has no help for it, that for `vega` is given.
    Altair,
    /// Excel, PowerPoint and Word.
    Office,
    /// Where a rule has no help for it, that for `office` is given.
    Libreoffice,
}

impl Tool {
    /// Itself, and then the tool whose help suits it too.
    pub fn with_its_base(self) -> [Self; 2] {
        match self {
            Self::Altair => [self, Self::Vega],
            Self::Libreoffice => [self, Self::Office],
            _ => [self; 2],
        }
    }
}

/// What is known of a figure apart from what it shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Where in its file it is.
    #[serde(flatten)]
    pub location: Location,
    /// The tool that drew it, if the file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<Tool>,
    /// The rules that its keywords allow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allows: Vec<String>,
    /// The points to one of its units, if the file states how large it is.
    #[serde(skip)]
    pub points: Option<f64>,
    /// What else of its file is not read, which matters only if this figure is a chart.
    #[serde(skip)]
    pub omission: Option<&'static str>,
}

impl Origin {
    /// From the text of a file's metadata fields, all run together.
    pub(crate) fn from_metadata(metadata: &str) -> Self {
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
        Self { tool, allows, ..Self::default() }
    }
}
