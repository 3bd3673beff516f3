//! Extracts a figure's data and redraws it, using worker processes for any decoding.

use super::FileError;
use super::read_options::Extractor;
use super::worker::{Reader, Task};
use crate::data::NoData;
use crate::model::Figure;
use crate::redraw::{FigureData, Redrawn};
use crate::rules::Finding;

impl Reader {
    /// Extracts a figure's data. `bytes` is the content of its file. The outer error means that DePlot could not run,
    /// and the inner one that the figure yields no data.
    #[cfg_attr(not(feature = "deplot"), expect(unused_variables))]
    pub(super) fn figure_data(
        &mut self,
        figure: &Figure,
        extractor: Extractor,
        bytes: &[u8],
    ) -> Result<Result<FigureData, NoData>, FileError> {
        let chart = &figure.chart;
        match extractor {
            // DePlot invents a table for any image, so it is not given non-charts, maps or heatmaps.
            #[cfg(feature = "deplot")]
            Extractor::Deplot
                if !chart.unread.is_empty() || !chart.panels.iter().all(|it| it.is_coloured_by_value()) =>
            {
                let place = &figure.origin.location;
                let picture = (!place.is_whole_file()).then(|| self.portrait(bytes, Some(place))).transpose()?;
                let text = self.deplot_table(picture.map(|it| it.png()).as_deref().unwrap_or(bytes))?;
                let text = text.map_err(|stop| NoData::OnlyGaps(vec![stop.to_string()]));
                Ok(text.and_then(|text| FigureData::from_deplot(&text, chart)))
            }
            _ => Ok(FigureData::measured(chart)),
        }
    }

    /// Draws a figure's data without the faults that were found in the figure.
    pub(super) fn redraw(&mut self, figure_data: &FigureData, findings: &[Finding]) -> Result<Redrawn, FileError> {
        Redrawn::new(figure_data, findings, |svg| Ok(self.run(Task::Read, svg).whole()?.figures))
    }
}
