//! Hands each file to the right worker.

use super::process::Process;
use super::{Allowance, Answer, Budget, DeplotWorker, Request, Task};

/// One thread's way to have files read.
pub struct Reader<'a> {
    budget: &'a Budget,
    own: Process,
    deplot: Option<&'a DeplotWorker<'a>>,
}

impl<'a> Reader<'a> {
    /// With the built-in extractor alone.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, own: Process::default(), deplot: None }
    }

    pub fn with(self, deplot: &'a DeplotWorker) -> Self {
        Self { deplot: Some(deplot), ..self }
    }

    pub fn run(&mut self, task: Task, bytes: &[u8]) -> Answer {
        if let Some(deplot) = self.deplot.filter(|deplot| deplot.reads_axes()) {
            return deplot.ask(task, bytes);
        }
        let allowance = Allowance::of(bytes);
        let request = Request { task, length: bytes.len(), allowance, deplot: None };
        self.budget.spend(allowance.likely, || self.own.ask(&request, bytes))
    }

    /// Stock DePlot's data table of a file's first figure: rows as lines, with ` | ` between cells.
    pub fn deplot_table(&mut self, bytes: &[u8]) -> Result<String, String> {
        let deplot = self.deplot.ok_or("this command does not run DePlot")?;
        let Answer { deplot_table, error, .. } = deplot.ask(Task::DeplotTable, bytes);
        deplot_table.ok_or_else(|| error.unwrap_or_else(|| "it holds no picture for DePlot to read".into()))
    }
}
