//! The data that a panel shows, read through whatever distorts it.

use crate::chart::{ChartType, Panel};

/// The data of one panel.
#[derive(Debug, Clone, PartialEq)]
pub struct Data {
    /// The text above the panel.
    pub title: String,
    /// What the panel's marks are.
    pub chart_type: ChartType,
    /// Whether its bars or areas lie on one another. Each cell holds its own share, not the running total.
    pub stacked: bool,
    /// The title of the axis that the keys come from, or nothing.
    pub key_title: String,
    /// One for each row, in the order drawn: left to right, top down or clockwise. Each is a label as printed, or a
    /// number on the axis's scale.
    pub keys: Vec<String>,
    /// For a pie, the colour of each row's slice.
    pub key_colours: Vec<[u8; 3]>,
    /// One for each series.
    pub columns: Vec<Column>,
    /// What could not be read, in sentences.
    pub gaps: Vec<String>,
}

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Mark {
    Bar,
    Line,
    Area,
    Point,
    Slice,
}

/// One series.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// Its entry in the legend, or nothing.
    pub name: String,
    /// The title of its value axis, or nothing.
    pub title: String,
    /// Its colour, as red, green and blue.
    pub colour: [u8; 3],
    /// How it is drawn.
    pub mark: Mark,
    /// Whether it is measured against the second vertical axis.
    pub on_second_axis: bool,
    /// Whether its axis is logarithmic.
    pub logarithmic: bool,
    /// Whether its values are percentages.
    pub percent: bool,
    /// One for each key: nothing where the series has no mark, or where its mark could not be read.
    pub cells: Vec<Option<f64>>,
}

impl Data {
    /// Reads a panel's data, or says why none can be read.
    pub fn of(_panel: &Panel) -> Result<Self, String> {
        Err("its marks were not measured".into())
    }
}
