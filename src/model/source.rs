//! What only a chart's source file provides: where each axis is declared, exact data, and edits that fix faults.

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AxisName;

/// A change that removes a fault and leaves the data alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    /// Extend the axis to zero.
    ZeroBaseline,
    /// Reverse the axis's direction.
    TurnAxis,
    /// Put the axis's categories in calendar or numeric order.
    SortAxis,
    /// Draw the marks without 3D effects.
    Flatten,
}

/// A replacement in a source file. Offsets are bytes of its text as UTF-8 with no byte order mark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// The bytes to replace. Empty for an insertion.
    pub range: Range<usize>,
    /// The replacement text.
    pub text: String,
}

impl Edit {
    /// An edit that replaces `range` with `text`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// `text[part]` with `edits` applied. `None` if the edits overlap or reach outside `part`.
    pub fn applied(text: &str, part: Range<usize>, edits: &[Self]) -> Option<String> {
        let mut sorted: Vec<&Self> = edits.iter().collect();
        sorted.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut new, mut done) = (String::new(), part.start);
        for edit in sorted {
            new.extend([text.get(done..edit.range.start)?, &edit.text]);
            done = edit.range.end;
        }
        Some(new + text.get(done..part.end)?)
    }
}

/// The edits that carry out a remedy in one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The remedy that the edits carry out.
    pub remedy: Remedy,
    /// The axis that is changed, or `None` for the whole panel.
    pub axis: Option<AxisName>,
    /// Applied all together or not at all.
    pub edits: Vec<Edit>,
}

/// A line and a column of a text, from 1. Columns count characters.
pub type Anchor = (u32, u32);

/// A panel's links to its source file. Empty for a panel read from a picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The member of an archive that the edits are made in.
    pub member: Option<String>,
    /// Where each axis is declared, if the source is human-readable text.
    pub anchors: BTreeMap<AxisName, Anchor>,
    /// Each remedy that the format can express safely.
    pub fixes: Vec<Fix>,
}

impl Source {
    /// The fix with that remedy for an axis, or for the whole panel.
    pub fn fix(&self, remedy: Remedy, axis: Option<AxisName>) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.remedy == remedy && (fix.axis.is_none() || fix.axis == axis))
    }
}

/// A mark's data as the source file states it, more exact than a value computed from its position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Datum {
    /// The position of its category, which the bars of a group share.
    pub place: f64,
    /// The category's name, or the mark's value on the category axis.
    pub key: String,
    /// The mark's value, in the unit of the value axis's tick labels.
    pub value: f64,
}
