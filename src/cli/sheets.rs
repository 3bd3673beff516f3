//! A figure's data, and that data drawn anew, with the reading that either needs done by a worker.

use base64::Engine;

use super::model::portrait;
use super::reading::Extractor;
use super::worker::{Reader, Task};
use crate::Figure;
use crate::model::Panel;
use crate::redraw::{Redrawn, Sheet};
use crate::rules::Finding;

/// A chart's data, or why it yields none.
type Yielded = Result<Sheet, String>;

impl Reader<'_> {
    /// A figure's data by that extractor. `bytes` are those of its file. The outer error is DePlot's failure to run.
    pub(super) fn sheet(&mut self, figure: &Figure, extractor: Extractor, bytes: &[u8]) -> Result<Yielded, String> {
        let Figure { origin, chart } = figure;
        // DePlot writes a table for any picture, a photograph or a map included.
        let is_futile = chart.unread.is_empty() && chart.panels.iter().all(Panel::is_coloured_by_value);
        if extractor == Extractor::Builtin || is_futile {
            return Ok(Sheet::measured(chart));
        }
        let text = if origin.location.is_whole_file() {
            self.deplot_table(bytes)?
        } else {
            let picture =
                base64::engine::general_purpose::STANDARD.decode(portrait(bytes, Some(&origin.location), self)?);
            self.deplot_table(&picture.map_err(|cause| cause.to_string())?)?
        };
        Ok(text.and_then(|text| Sheet::from_deplot(&text, chart)))
    }

    /// Draws a figure's data without the faults that were found in the figure.
    pub(super) fn redraw(&mut self, sheet: &Sheet, findings: &[Finding]) -> Result<Redrawn, String> {
        Redrawn::new(sheet, findings, |svg| Ok(self.run(Task::Read, svg).whole()?.figures))
    }
}
