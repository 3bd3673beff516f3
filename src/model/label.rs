//! Text that a finding can rest on.

use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::label::Stated;
use crate::scene::UNREAD_WORD;

/// The text of a tick, a mark or a legend's entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// As printed, or nothing if it could not be read.
    pub text: String,
    /// From 0 to 1, and exactly 1 only for text that the file spells out.
    pub confidence: f64,
    /// The box around it and the height of its capitals, if it is drawn.
    pub drawn: Option<(Rect, f64)>,
}

impl Label {
    /// One that its file states.
    pub fn declared(text: impl Into<String>) -> Self {
        Self { text: text.into(), confidence: 1.0, drawn: None }
    }

    /// One that is drawn. Its confidence is rounded down as it is printed, since only exact text may have 1.
    pub fn drawn(text: String, confidence: f64, bounds: Rect, height: f64) -> Self {
        Self { text, confidence: (confidence * 1e3).floor() / 1e3, drawn: Some((bounds, height)) }
    }

    /// The value that it states.
    pub fn stated(&self) -> Option<Stated> {
        Stated::find(&self.text)
    }

    /// Its text, if all of that was read, so that a message may quote it.
    pub fn quotable(&self) -> Option<&str> {
        (!self.text.is_empty() && !self.text.contains(UNREAD_WORD)).then_some(&self.text)
    }
}
