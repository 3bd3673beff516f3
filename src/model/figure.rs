//! One figure of a file, as it was read.

use serde::{Deserialize, Serialize};

use super::{Chart, Origin, Unread};

/// One picture, page or notebook output, as read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The figure's location in its file, and its metadata.
    pub origin: Origin,
    /// What it shows.
    pub chart: Chart,
}

impl Figure {
    /// If the chart has panels, `origin.omission` is moved to its list of unread parts.
    pub fn new(mut origin: Origin, mut chart: Chart) -> Self {
        chart.unread.extend(origin.omission.take().filter(|_| !chart.panels.is_empty()).map(Unread::from));
        Self { origin, chart }
    }

    /// Prefixes a message with the figure's location, such as its page or cell.
    pub(crate) fn placed(&self, sentence: &str) -> String {
        let place = self.origin.location.to_string();
        if place.is_empty() { sentence.into() } else { format!("{place}: {sentence}") }
    }
}
