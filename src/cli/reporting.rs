//! The output options, printing and exit status that `check` and `report` share.

use std::io::{BufWriter, Write};
use std::time::Duration;

use super::worker::Reader;
use super::{Exit, Failure, tell};
use crate::config::Configs;
use crate::report::{self, Pictures, Record, Reporter, RuleDescription, Summary, printable};
use crate::rules::{Rule, Severity};

/// The output formats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people, in a terminal
    #[default]
    Text,
    /// JSON Lines: one object per file
    Jsonl,
    /// A JSON array with one object per file
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// One row per finding, and one for each file without findings
    Csv,
    /// One self-contained page, with the findings drawn on the charts
    Html,
}

impl Format {
    /// A fresh reporter of this format.
    fn reporter(self) -> Box<dyn Reporter> {
        match self {
            Self::Text => Box::new(report::PlainText),
            Self::Jsonl => Box::new(report::JsonLines),
            Self::Json => Box::new(report::JsonArray::default()),
            Self::Sarif => Box::new(report::Sarif::default()),
            Self::Github => Box::new(report::Github),
            Self::Csv => Box::new(report::Csv),
            Self::Html => Box::new(report::Html),
        }
    }
}

/// How results are printed, and which of them fail the run.
#[derive(clap::Args)]
pub struct Reporting {
    /// How the results are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The lowest severity that fails the run
    #[arg(long, value_enum, value_name = "SEVERITY", default_value = "error")]
    fail_on: Severity,
    /// Also fail the run if a chart could not be read
    #[arg(long)]
    strict: bool,
    /// Exit with 0 even if there are findings; a file that cannot be processed still gives 2
    #[arg(long)]
    exit_zero: bool,
    /// List every file with its status, and each chart in it
    #[arg(short, long)]
    pub verbose: bool,
}

/// A report that is being printed.
pub struct Report<'a> {
    options: &'a Reporting,
    reporter: Box<dyn Reporter>,
    out: BufWriter<Box<dyn Write>>,
    summary: Summary,
    /// How many files lack a preview because they were not found.
    absent: usize,
}

impl Reporting {
    pub fn start(&self) -> Result<Report<'_>, Failure> {
        let out: Box<dyn Write> =
            if self.format == Format::Text { Box::new(anstream::stdout()) } else { Box::new(std::io::stdout()) };
        let mut report = Report {
            options: self,
            reporter: self.format.reporter(),
            out: BufWriter::new(out),
            summary: Summary::default(),
            absent: 0,
        };
        report.reporter.start(&mut report.out)?;
        Ok(report)
    }

    /// A file's previews, if the format is HTML. `bytes` returns the file's content, if it still exists.
    pub fn pictures(&self, record: &Record, bytes: impl FnOnce() -> Option<Vec<u8>>, reader: &mut Reader) -> Pictures {
        if self.format == Format::Html { reader.pictures(record, bytes()) } else { Pictures::default() }
    }
}

impl Report<'_> {
    pub fn add(&mut self, record: &Record, pictures: &Pictures) -> Result<(), Failure> {
        if self.options.verbose {
            record.listing().iter().map(|line| printable(line)).for_each(tell);
        }
        self.summary.add(record);
        self.reporter.record(&mut self.out, record, pictures)?;
        self.absent += usize::from(pictures.is_file_absent);
        Ok(self.out.flush()?)
    }

    /// Discards the report's output, leaving only the summary and the exit status.
    pub fn silence(&mut self) {
        self.out = BufWriter::new(Box::new(std::io::sink()));
    }

    /// Ends the report, prints the summary and returns the exit status. SARIF and HTML describe the rules in `configs`.
    pub fn finish(mut self, took: Option<Duration>, configs: &Configs) -> Result<Exit, Failure> {
        let rules = matches!(self.options.format, Format::Sarif | Format::Html).then(|| configs.rules());
        let described = |rule: &Rule| (rule.id().to_owned(), RuleDescription::of(rule));
        self.summary.rules = rules.into_iter().flatten().map(described).collect();
        self.reporter.finish(&mut self.out, &self.summary)?;
        self.out.flush()?;
        let (options, summary) = (self.options, &self.summary);
        if self.absent > 0 {
            tell(format_args!(
                "warning: {} of the files were not found from this folder, so they have no picture: run `report` where `check` ran",
                self.absent
            ));
        }
        tell(summary.describe(took));
        let found = summary.findings.range(options.fail_on..).next().is_some()
            || options.strict && !summary.unreadable.is_empty();
        Ok(match (summary.failed.is_empty(), found && !options.exit_zero) {
            (false, _) => Exit::Failed,
            (true, true) => Exit::Findings,
            (true, false) => Exit::Passed,
        })
    }
}
