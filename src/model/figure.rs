//! One figure of a file, as it was read.

use serde::{Deserialize, Serialize};

use super::{Chart, Origin, Unread};

/// One picture, page or notebook output, as read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Where it is, and what its metadata says.
    pub origin: Origin,
    /// What it shows.
    pub chart: Chart,
}

impl Figure {
    /// A chart, with what its origin says was left out.
    pub fn new(mut origin: Origin, mut chart: Chart) -> Self {
        chart.unread.extend(origin.omission.take().filter(|_| !chart.panels.is_empty()).map(Unread::from));
        Self { origin, chart }
    }

    /// A sentence about the figure, with its page or cell in front.
    pub(crate) fn placed(&self, sentence: &str) -> String {
        let place = self.origin.location.to_string();
        if place.is_empty() { sentence.into() } else { format!("{place}: {sentence}") }
    }
}
