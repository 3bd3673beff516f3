//! The main process's interface to the workers: sends each file to the thread's own worker, or to DePlot's.

use std::sync::LazyLock;

#[cfg(feature = "deplot")]
use super::deplot::DeplotWorker;
use super::process::Process;
use super::{Answer, Request, Task};
#[cfg(any(feature = "deplot", feature = "mllm"))]
use super::{EncodedPicture, ImageTask};
use crate::cli::FileError;
use crate::cli::budget::Budget;
use crate::cli::read_options::ReadOptions;
use crate::model::Figure;
#[cfg(any(feature = "deplot", feature = "mllm"))]
use crate::model::Location;
use crate::rules::Rules;

/// A semaphore over the workers' estimated memory use, in bytes, so that huge files are not read at the same time.
static MEMORY: LazyLock<Budget> = LazyLock::new(|| Budget::new(2 << 30));

/// One thread's handle for reading files in a worker process. The default uses the built-in extractor.
#[derive(Default)]
pub struct Reader {
    own: Process,
    #[cfg(feature = "deplot")]
    deplot: std::sync::Arc<DeplotWorker>,
}

impl Clone for Reader {
    /// A reader for another thread. It starts a worker of its own, and shares DePlot's.
    fn clone(&self) -> Self {
        Self {
            own: Process::default(),
            #[cfg(feature = "deplot")]
            deplot: self.deplot.clone(),
        }
    }
}

impl Reader {
    /// Fails before any file is read if the extractor or the device that was asked for is not available.
    #[cfg_attr(not(feature = "deplot"), expect(unused_variables))]
    pub fn new(options: &ReadOptions) -> Result<Self, FileError> {
        Ok(Self {
            own: Process::default(),
            #[cfg(feature = "deplot")]
            deplot: DeplotWorker::new(options)?.into(),
        })
    }

    pub fn run(&mut self, task: Task, bytes: &[u8]) -> Answer {
        #[cfg(feature = "deplot")]
        if self.deplot.reads_axes() {
            return self.deplot.ask(task, bytes);
        }
        let request = Request::new(task, bytes);
        let _share = MEMORY.take(request.resources.likely);
        self.own.ask(&request, bytes)
    }

    /// Reads a file, then re-reads each panel that a rule fires on, to confirm its findings.
    pub fn confirmed(&mut self, task: Task, bytes: &[u8], rules: &Rules) -> Answer {
        let mut answer = self.run(task, bytes);
        if let Err(cause) = self.review(&mut answer.figures, bytes, rules) {
            // Drop the figures, so that an unconfirmed finding is never reported.
            answer.figures.clear();
            answer.error.get_or_insert(cause.to_string());
        }
        answer
    }

    fn review(&mut self, figures: &mut [Figure], bytes: &[u8], rules: &Rules) -> Result<(), FileError> {
        let mut flagged = Vec::new();
        for (at, figure) in figures.iter().enumerate() {
            flagged.extend(rules.panels_to_review(figure)?.into_iter().map(|index| (at, index)));
        }
        if flagged.is_empty() {
            return Ok(());
        }
        let panel = |&(at, index): &(usize, usize)| {
            (figures[at].origin.location.clone(), figures[at].chart.panels[index].clone())
        };
        let Answer { reviews, error, .. } = self.run(Task::Review(flagged.iter().map(panel).collect()), bytes);
        if reviews.len() != flagged.len() {
            return Err(error.map_or(FileError::Unconfirmed, FileError::Worker));
        }
        let mut settle = |((at, index), review)| rules.settle(&mut figures[at], index, review);
        Ok(flagged.into_iter().zip(reviews).try_for_each(&mut settle)?)
    }

    /// The original DePlot model's data table for a file's first figure: one row per line, with ` | ` between cells.
    /// The outer error means that DePlot could not run, and the inner one that it failed on this image.
    #[cfg(feature = "deplot")]
    pub fn deplot_table(&mut self, bytes: &[u8]) -> Result<Result<String, crate::deplot::Stop>, FileError> {
        let Answer { deplot_table, error, .. } = self.deplot.ask(Task::DeplotTable, bytes);
        deplot_table.ok_or_else(|| error.map_or(FileError::NoPicture("DePlot"), FileError::Worker))
    }

    /// Renders the figures at `places`, or all figures, as PNG images for a model. An axis table has no image.
    #[cfg(any(feature = "deplot", feature = "mllm"))]
    pub fn portraits(&mut self, bytes: &[u8], places: Option<Vec<Location>>) -> Result<Vec<EncodedPicture>, FileError> {
        Ok(self.run(Task::Images(ImageTask::Portrait(places)), bytes).whole()?.pictures)
    }

    /// The picture of the figure at `place`, or else of the first.
    #[cfg(any(feature = "deplot", feature = "mllm"))]
    pub fn portrait(&mut self, bytes: &[u8], place: Option<&Location>) -> Result<EncodedPicture, FileError> {
        let first = self.portraits(bytes, place.map(|place| vec![place.clone()]))?.into_iter().next();
        first.ok_or(FileError::NoPicture("a model"))
    }
}
