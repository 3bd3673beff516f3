//! Hands each file to the right worker.

use std::sync::LazyLock;

use super::process::Process;
use super::{Allowance, Answer, DeplotWorker, Request, Task};
use crate::Figure;
use crate::cli::budget::Budget;
use crate::rules::Rules;

/// The bytes that all workers share, which keeps them from reading several huge files at once.
static MEMORY: LazyLock<Budget> = LazyLock::new(|| Budget::new(2 << 30));

/// One thread's way to have files read. The default has the built-in extractor alone.
#[derive(Default)]
pub struct Reader<'a> {
    own: Process,
    deplot: Option<&'a DeplotWorker<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(deplot: &'a DeplotWorker) -> Self {
        Self { own: Process::default(), deplot: Some(deplot) }
    }

    pub fn run(&mut self, task: Task, bytes: &[u8]) -> Answer {
        if let Some(deplot) = self.deplot.filter(|deplot| deplot.reads_axes()) {
            return deplot.ask(task, bytes);
        }
        let allowance = Allowance::of(bytes);
        let _share = MEMORY.take(allowance.likely);
        self.own.ask(&Request { task, length: bytes.len(), allowance, deplot: None }, bytes)
    }

    /// Reads a file, and gives each panel that the rules fire on its second look.
    pub fn confirmed(&mut self, task: Task, bytes: &[u8], rules: &Rules) -> Answer {
        let mut answer = self.run(task, bytes);
        if let Err(cause) = self.review(&mut answer.figures, bytes, rules) {
            // A finding that has had no second look is never printed.
            answer.figures.clear();
            answer.error.get_or_insert(cause);
        }
        answer
    }

    fn review(&mut self, figures: &mut [Figure], bytes: &[u8], rules: &Rules) -> Result<(), String> {
        let failed = |mistake| format!("a rule failed on it: {mistake}");
        let mut accused = Vec::new();
        for (at, figure) in figures.iter().enumerate() {
            accused.extend(rules.accused(figure).map_err(failed)?.into_iter().map(|index| (at, index)));
        }
        if accused.is_empty() {
            return Ok(());
        }
        let panel = |&(at, index): &(usize, usize)| {
            (figures[at].origin.location.clone(), figures[at].chart.panels[index].clone())
        };
        let Answer { reviews, error, .. } = self.run(Task::Review(accused.iter().map(panel).collect()), bytes);
        if reviews.len() != accused.len() {
            return Err(error.unwrap_or_else(|| "its findings could not be confirmed".into()));
        }
        let mut settle = |((at, index), review)| rules.settle(&mut figures[at], index, review);
        accused.into_iter().zip(reviews).try_for_each(&mut settle).map_err(failed)
    }

    /// Stock DePlot's data table of a file's first figure: rows as lines, with ` | ` between cells.
    /// The outer error is DePlot's failure to run, and the inner one its failure on this picture.
    pub fn deplot_table(&mut self, bytes: &[u8]) -> Result<Result<String, String>, String> {
        let deplot = self.deplot.ok_or("this command does not run DePlot")?;
        let Answer { deplot_table, error, .. } = deplot.ask(Task::DeplotTable, bytes);
        deplot_table.ok_or_else(|| error.unwrap_or_else(|| "it holds no picture for DePlot to read".into()))
    }
}
