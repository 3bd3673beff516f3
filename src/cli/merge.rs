//! `chartlint report`: the results of several runs as one.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::reporting::Reporting;
use super::worker::Reader;
use super::{Exit, Failure, inputs};
use crate::report::Record;

#[derive(clap::Args)]
pub struct Arguments {
    /// What `check --format jsonl` printed; - is standard input
    #[arg(value_name = "JSONL", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
}

/// One run's records, read as they are needed.
fn records(path: &Path) -> Result<impl Iterator<Item = Result<Record, String>>, String> {
    let lines: Box<dyn BufRead> = if path == Path::new("-") {
        Box::new(BufReader::new(std::io::stdin()))
    } else {
        Box::new(BufReader::new(std::fs::File::open(path).map_err(|cause| format!("{}: {cause}", path.display()))?))
    };
    let record = move |(line, number): (std::io::Result<Vec<u8>>, usize)| {
        let failed = |cause: &dyn std::fmt::Display| {
            format!("{}:{number}: not a line of `check --format jsonl`: {cause}", path.display())
        };
        let line = line.map_err(|cause| failed(&cause))?;
        let (line, ..) = encoding_rs::UTF_8.decode(&line);
        (!line.trim().is_empty()).then(|| serde_json::from_str(&line).map_err(|cause| failed(&cause))).transpose()
    };
    Ok(lines.split(b'\n').zip(1..).map(record).filter_map(Result::transpose))
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let mut runs = Vec::new();
    for path in &arguments.runs {
        runs.push(records(path)?.peekable());
    }
    let (mut report, mut reader) = (arguments.reporting.start()?, Reader::default());
    // Each run is in order already, so taking the first of all their next files restores the order of a single run.
    loop {
        let heads = runs
            .iter_mut()
            .enumerate()
            .filter_map(|(index, run)| Some((run.peek()?.as_ref().ok().map(|it| Path::new(&it.path)), index)));
        let Some((_, index)) = heads.min() else { break };
        let record = runs[index].next().expect("peeked")?;
        let file = Path::new(&record.path);
        let previews = arguments.reporting.previews(
            &record,
            || file.is_file().then(|| inputs::read(file).ok()).flatten(),
            None,
            &mut reader,
        );
        report.add(&record, &previews)?;
    }
    report.finish(None)
}
