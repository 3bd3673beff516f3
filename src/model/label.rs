//! A piece of text, with the confidence of its reading.

use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::label::Stated;
use crate::scene::UNREAD_WORD;

/// A tick label, a data label or the text of a legend entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The text as printed, or empty if it could not be read.
    pub text: String,
    /// From 0 to 1. Exactly 1 only for text that the file stores as text, never for OCR.
    pub confidence: f64,
    /// The bounding box and the cap height, if the label comes from a picture.
    pub drawn: Option<(Rect, f64)>,
}

impl Label {
    /// A label whose text the file states exactly, with no geometry.
    pub fn declared(text: impl Into<String>) -> Self {
        Self { text: text.into(), confidence: 1.0, drawn: None }
    }

    /// A label from a picture. The confidence is rounded down to three decimals, so that OCR text never rounds up to 1.
    pub fn drawn(text: String, confidence: f64, bounds: Rect, height: f64) -> Self {
        Self { text, confidence: (confidence * 1e3).floor() / 1e3, drawn: Some((bounds, height)) }
    }

    /// The numeric value in the text, if any.
    pub fn stated(&self) -> Option<Stated> {
        Stated::find(&self.text)
    }

    /// The text, if every word was read, so that a message may quote it.
    pub fn quotable(&self) -> Option<&str> {
        (!self.text.is_empty() && !self.text.contains(UNREAD_WORD)).then_some(&self.text)
    }
}
