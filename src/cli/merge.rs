//! `chartlint report`: the results of several runs as one.

use std::io::{BufRead, Cursor, Read};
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

/// One run's records, parsed as they are needed.
fn records(path: &Path) -> Result<impl Iterator<Item = Result<Record, String>>, String> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|cause| format!("{}: {cause}", path.display()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let record = move |(line, number): (String, usize)| {
        let failed = |cause| format!("{}:{number}: not a line of `check --format jsonl`: {cause}", path.display());
        // Files that were joined each keep their byte order mark.
        let line = line.trim_start_matches('\u{feff}');
        (!line.trim().is_empty()).then(|| serde_json::from_str(line).map_err(failed))
    };
    Ok(Cursor::new(text.into_owned()).lines().map_while(Result::ok).zip(1..).filter_map(record))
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
