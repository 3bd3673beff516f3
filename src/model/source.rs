//! What a chart's source says beyond its picture: where each part is declared, and the edits that would mend it.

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
    /// Turn the axis round.
    TurnAxis,
    /// Put the axis's categories in calendar or numeric order.
    SortAxis,
    /// Draw the marks without depth.
    Flatten,
}

/// Text that takes the place of some bytes of the source, as UTF-8 with no byte order mark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// The bytes that go. It is empty for an insertion.
    pub range: Range<usize>,
    /// What comes in their place.
    pub text: String,
}

impl Edit {
    /// One that replaces a range.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// A part of a text with some edits made. `None` if they overlap, or do not lie within it.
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

/// A remedy as the edits that it takes in one format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// What it does.
    pub remedy: Remedy,
    /// To which axis, unless to the whole panel.
    pub axis: Option<AxisName>,
    /// All of them are made, or none.
    pub edits: Vec<Edit>,
}

/// A line and a column of a text, from 1. Columns count characters.
pub type Anchor = (u32, u32);

/// How a panel is tied to its source. One that was read from a picture has nothing here.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The member of an archive that the edits are made in.
    pub member: Option<String>,
    /// Where each axis is declared, if the source is text that people read.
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

/// A mark's datum as its source states it, which no position gives as exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Datum {
    /// The position of its category, which the bars of a group share.
    pub place: f64,
    /// That category, or its value on that axis.
    pub key: String,
    /// Its own value, in the unit of its axis's labels.
    pub value: f64,
}
