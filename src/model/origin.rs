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
    /// Vega-Lite in a notebook. Falls back on a rule's help for `vega`.
    Altair,
    /// Excel, PowerPoint and Word.
    Office,
    /// Falls back on a rule's help for `office`.
    Libreoffice,
}

impl Tool {
    /// This tool, then the tool whose help is the fallback (itself, if there is none).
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
    /// The ids of the rules that `chartlint:allow=` in the metadata allows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allows: Vec<String>,
    /// Typographic points per figure unit, if the file states its physical size.
    #[serde(skip)]
    pub points: Option<f64>,
    /// A message about a part of the file that was skipped. It is reported only if this figure is a chart.
    #[serde(skip)]
    pub omission: Option<&'static str>,
}

impl Origin {
    /// Finds the tool and the allowed rules in the concatenated text of a file's metadata fields.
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
