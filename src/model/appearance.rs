//! How a panel looks, apart from its scales and its marks: its further text, the sizes of its text, its colour bar.

use std::collections::BTreeMap;

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AxisName, region};
use crate::scene::Colour;

/// What is known of a panel's looks. Sizes are font sizes in points, at the size that the file states for the figure.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Appearance {
    /// The line under its title.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub subtitle: String,
    /// The lines of text in and around it, but for the labels of its ticks and marks, from the top down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    /// Whether something stands in the place of its title that could not be read.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_unread_title: bool,
    /// The axes of which that is so.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread_titles: Vec<AxisName>,
    /// The size of its title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_size: Option<f64>,
    /// The size of each axis's labels.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub label_sizes: BTreeMap<AxisName, f64>,
    /// Its smallest text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smallest_text: Option<SizedText>,
    /// The tick labels that lose digits to the edge of the figure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut_off: Vec<FlawedLabel>,
    /// The tick labels that run into the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overlapping: Vec<FlawedLabel>,
    /// The colours that stand for a continuous value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour_scale: Option<ColourScale>,
    /// Whether its source makes the widths of its bubbles proportional to their values, and not their areas.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bubbles_by_width: bool,
}

/// A line of text with its size.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SizedText {
    /// What it says, or nothing if that is not known.
    #[serde(default)]
    pub text: String,
    /// In points.
    pub size: f64,
    /// Its box, if it is drawn.
    #[serde(default, with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}

/// A tick label that cannot be read as it is drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlawedLabel {
    /// The axis that it is on.
    pub axis: AxisName,
    /// What it says, or nothing if that is not known.
    #[serde(default)]
    pub text: String,
    /// Its box.
    #[serde(default, with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}

/// A colour bar, or the colour map that a source declares.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ColourScale {
    /// Its colours at even steps, from left to right or from the bottom up.
    #[schemars(with = "Vec<String>")]
    pub colours: Vec<Colour>,
    /// The name of its colour map, where a source gives that in place of the colours.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The numbers and the title that are written beside it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    /// The bar's box.
    #[serde(with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}
