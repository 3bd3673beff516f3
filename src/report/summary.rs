//! The counts of a run, and the files that it could not check.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Record, Status, printable};
use crate::rules::{Rule, Severity};

/// A rule's descriptive texts, from its rule file.
#[derive(Debug, Clone)]
pub struct RuleDescription {
    /// What the rule finds, in one line.
    pub summary: String,
    /// Why that matters, in plain words.
    pub why: Option<String>,
    /// The full explanation, including exemptions.
    pub explanation: String,
}

impl RuleDescription {
    /// Copies a rule's description.
    pub fn of(Rule { file, .. }: &Rule) -> Self {
        Self { summary: file.summary.clone(), why: file.why.clone(), explanation: file.explanation.clone() }
    }
}

/// The counts of a run.
#[derive(Debug, Default)]
pub struct Summary {
    /// The charts that were read.
    pub charts: usize,
    /// The files that hold no chart.
    pub no_chart: usize,
    /// The findings of each severity.
    pub findings: BTreeMap<Severity, usize>,
    /// The findings that allowances suppressed.
    pub allowed: usize,
    /// The findings that `--fix` could fix.
    pub fixable: usize,
    /// The findings that `--fix` did fix.
    pub fixed: usize,
    /// Each rule that is known, by its id.
    pub rules: BTreeMap<String, RuleDescription>,
    /// Each file with a chart that could not be read.
    pub unreadable: Vec<String>,
    /// Each file that failed, with the cause.
    pub failed: Vec<String>,
}

fn counted(count: usize, noun: impl std::fmt::Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn duration(took: Duration) -> String {
    match took.as_millis() {
        milliseconds @ ..100 => format!("{} ms", milliseconds.max(1)),
        _ => format!("{:.1} s", took.as_secs_f64()),
    }
}

impl Summary {
    /// Adds a file's record to the counts.
    pub fn add(&mut self, record: &Record) {
        self.charts += record.panels.len().max(record.charts).max(usize::from(record.status == Status::Checked));
        self.no_chart += usize::from(record.status == Status::NoChart);
        self.allowed += record.allowed.len();
        self.fixable += record.findings.iter().filter(|finding| finding.fix.is_some()).count();
        self.fixed += record.fixed.len();
        record.findings.iter().for_each(|finding| *self.findings.entry(finding.severity).or_default() += 1);
        self.unreadable.extend(record.gap().map(|at| printable(&format!("{}{at}", record.path)).into_owned()));
        self.failed
            .extend(record.error.as_ref().map(|cause| printable(&format!("{}: {cause}", record.path)).into_owned()));
    }

    /// Sentences on the files that hold no chart or could not be read, if there are any.
    pub fn gaps(&self) -> Option<String> {
        let holds = if self.no_chart == 1 { "holds" } else { "hold" };
        let no_chart = (self.no_chart > 0).then(|| format!("{} {holds} no chart.", counted(self.no_chart, "file")));
        let unreadable = match &self.unreadable[..] {
            [] => None,
            [only] => Some(format!("1 could not be read: {only}")),
            // The dashes keep a file name that starts with `::` from running as a GitHub Actions workflow command.
            several => Some(format!("{} could not be read:\n- {}", several.len(), several.join("\n- "))),
        };
        no_chart.into_iter().chain(unreadable).reduce(|first, second| format!("{first} {second}"))
    }

    /// A line for each file that failed.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        self.failed.iter().map(|failure| format!("error: {failure}"))
    }

    /// The closing lines of a run.
    pub fn describe(&self, took: Option<Duration>) -> String {
        let mut counts: Vec<String> =
            self.findings.iter().rev().map(|(severity, count)| counted(*count, severity)).collect();
        counts.extend(counts.is_empty().then(|| "no findings".into()));
        let are_all_fixable = self.fixable == self.findings.values().sum::<usize>();
        let which = if are_all_fixable { "which".into() } else { format!("{} of which", self.fixable) };
        counts.extend((self.fixable > 0).then(|| format!("{which} --fix can mend")));
        counts.extend((self.fixed > 0).then(|| format!("{} fixed", self.fixed)));
        counts.extend((self.allowed > 0).then(|| format!("{} allowed", self.allowed)));
        let took = took.map(|took| format!(" in {}", duration(took))).unwrap_or_default();
        let failed = if self.failed.is_empty() {
            String::new()
        } else {
            format!(" {} failed.", counted(self.failed.len(), "file"))
        };
        let mut text = format!("Checked {}{took}: {}.{failed}", counted(self.charts, "chart"), counts.join(", "));
        text.extend(self.gaps().map(|gaps| format!(" {gaps}")));
        text.extend(self.errors().map(|error| format!("\n{error}")));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_run_takes_no_time() {
        let shown = [300, 42_000, 100_000, 61_230_000].map(Duration::from_micros).map(duration);
        assert_eq!(shown, ["1 ms", "42 ms", "0.1 s", "61.2 s"]);
    }
}
