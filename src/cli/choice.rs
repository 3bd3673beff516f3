//! Which of a file's figures a command works on.

use std::num::NonZeroUsize;

use super::FileError;
use super::worker::{Answer, Reader, Task};
use crate::data::NoData;
use crate::model::{Chart, Figure};
use crate::rules::Rules;

#[derive(Default, clap::Args)]
pub struct FigureChoice {
    /// Use only this page of a PDF, counted from 1
    #[arg(long, value_name = "N")]
    page: Option<u32>,
    /// Use only this cell of a notebook, counted from 1
    #[arg(long, value_name = "N")]
    cell: Option<u32>,
    /// Use only the Nth chart of the file, page or cell, counted from 1
    #[arg(long, value_name = "N")]
    chart: Option<NonZeroUsize>,
}

impl Chart {
    /// Whether the figure contains a chart, even an unreadable one.
    pub(super) fn shows_anything(&self) -> bool {
        !self.unread.is_empty() || !self.panels.is_empty()
    }
}

impl FigureChoice {
    /// Reads a file and returns the selected figures, at least one. Of several, those without a chart are dropped.
    pub fn figures(&self, task: Task, bytes: &[u8], reader: &mut Reader) -> Result<Vec<Figure>, FileError> {
        let Answer { mut figures, error, .. } = reader.confirmed(task, bytes, &Rules::default());
        figures.retain(|it| it.origin.location.is_within(self.page, self.cell));
        // An error elsewhere in the file is ignored if the requested page was read.
        if let Some(cause) = error.filter(|_| self.page.is_none() || figures.is_empty()) {
            return Err(FileError::Worker(cause));
        }
        if figures.len() > 1 {
            figures.retain(|figure| figure.chart.shows_anything());
        }
        if let Some(number) = self.chart {
            figures = figures.into_iter().skip(number.get() - 1).take(1).collect();
        }
        let is_narrowed = self.page.or(self.cell).is_some() || self.chart.is_some();
        match (figures.is_empty(), is_narrowed) {
            (true, true) => Err(FileError::NoChartThere),
            (true, false) => Err(NoData::NoChart.into()),
            (false, _) => Ok(figures),
        }
    }
}

/// The only figure, or an error that tells the user how to choose one.
pub fn only(figures: Vec<Figure>) -> Result<Figure, FileError> {
    <[Figure; 1]>::try_from(figures).map(|[figure]| figure).map_err(|all| FileError::SeveralCharts(all.len()))
}
