//! Which of a file's figures a command works on.

use std::num::NonZeroUsize;

use super::FileError;
use super::worker::{Answer, Reader, Task};
use crate::data::NoData;
use crate::model::{Chart, Figure};
use crate::rules::Rules;

#[derive(Default, clap::Args)]
pub struct FigureChoice {
    /// Only this page of a PDF, from 1
    #[arg(long, value_name = "N")]
    page: Option<u32>,
    /// Only this cell of a notebook, from 1
    #[arg(long, value_name = "N")]
    cell: Option<u32>,
    /// Only the Nth chart of the file or the cell, from 1
    #[arg(long, value_name = "N")]
    chart: Option<NonZeroUsize>,
}

impl Chart {
    /// Whether it is a chart at all, read or not.
    pub(super) fn shows_anything(&self) -> bool {
        !self.unread.is_empty() || !self.panels.is_empty()
    }
}

impl FigureChoice {
    /// The chosen figures of a file: at least one, and of several only those with a chart.
    pub fn figures(&self, task: Task, bytes: &[u8], reader: &mut Reader) -> Result<Vec<Figure>, FileError> {
        let Answer { mut figures, error, .. } = reader.confirmed(task, bytes, &Rules::default());
        figures.retain(|it| it.origin.location.is_within(self.page, self.cell));
        // Damage further on is no concern of a page that was asked for and read.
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

/// The only figure, or a message that says how to choose.
pub fn only(figures: Vec<Figure>) -> Result<Figure, FileError> {
    <[Figure; 1]>::try_from(figures).map(|[figure]| figure).map_err(|all| FileError::SeveralCharts(all.len()))
}
