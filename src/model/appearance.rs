//! A panel's appearance apart from scales and marks: free text, font sizes and the colour bar.

use std::collections::BTreeMap;

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AxisName, region};
use crate::scene::Colour;

/// A panel's free text and styling. Sizes are font sizes in points, at the figure size that the file states.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Appearance {
    /// The line under the title.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub subtitle: String,
    /// The lines of text in and around the panel, from the top down, except tick labels and data labels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    /// Whether there is something in the title's place that could not be read.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_unread_title: bool,
    /// The axes that seem to have a title that could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread_titles: Vec<AxisName>,
    /// The font size of the title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title_size: Option<f64>,
    /// The font size of each axis's tick labels.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub label_sizes: BTreeMap<AxisName, f64>,
    /// The smallest text in the panel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smallest_text: Option<SizedText>,
    /// The tick labels whose digits are cut off by the edge of the figure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut_off: Vec<FlawedLabel>,
    /// The tick labels that overlap a neighbour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overlapping: Vec<FlawedLabel>,
    /// The colours that stand for a continuous value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour_scale: Option<ColourScale>,
    /// Whether the source file makes bubble width, instead of area, proportional to the value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bubbles_by_width: bool,
}

/// A line of text with its size.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SizedText {
    /// The text, or empty if unknown.
    #[serde(default)]
    pub text: String,
    /// The font size in points.
    pub size: f64,
    /// The bounding box, if the text comes from a picture.
    #[serde(default, with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}

/// A tick label that is cut off or overlaps another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlawedLabel {
    /// The axis that it is on.
    pub axis: AxisName,
    /// The text, or empty if unknown.
    #[serde(default)]
    pub text: String,
    /// The bounding box.
    #[serde(default, with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}

/// A colour bar, or the colour map that a source declares.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ColourScale {
    /// Colours sampled at even steps, from left to right or from the bottom up.
    #[schemars(with = "Vec<String>")]
    pub colours: Vec<Colour>,
    /// The name of the colour map, if a source file gives a name instead of colours.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The tick labels and title of the colour bar.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    /// The bounding box of the colour bar.
    #[serde(with = "region::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<[f64; 4]>")]
    pub region: Option<Rect>,
}
