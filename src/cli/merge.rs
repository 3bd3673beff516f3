//! `chartlint report`: merges the results of several runs, such as shards, into one report.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::reporting::Reporting;
use super::worker::Reader;
use super::{Exit, Failure, FileError, inputs, tell_of};
use crate::config::Configs;
use crate::report::Record;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files with the output of `check --format jsonl`; - is standard input
    #[arg(value_name = "JSONL", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
}

fn text_of(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|cause| FileError::from(cause).at(path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The non-blank lines, numbered from 1. In concatenated files, any line may start with a byte order mark.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(|line| line.trim_start_matches('\u{feff}')).zip(1..).filter(|it| !it.0.trim().is_empty())
}

fn parsed<'a, T: Deserialize<'a>>(path: &Path, (line, number): (&'a str, usize)) -> Result<T, Failure> {
    serde_json::from_str(line).map_err(|cause| Failure::NotARecord { path: path.into(), line: number, cause })
}

/// Counts the records that have the optional `total` field. Fails if a run has fewer records than its total, which
/// means that it was truncated. The file may hold several concatenated runs.
fn counted_records(path: &Path, text: &str) -> Result<usize, Failure> {
    #[derive(Deserialize)]
    struct Counted {
        total: Option<usize>,
    }
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for line in lines(text) {
        parsed::<Counted>(path, line)?.total.into_iter().for_each(|total| *counts.entry(total).or_default() += 1);
    }
    let short = counts.iter().find(|(total, count)| !count.is_multiple_of(**total));
    short.map_or(Ok(counts.values().sum()), |(&total, count)| {
        Err(Failure::CutShort { path: path.into(), found: count % total.max(1), total })
    })
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let texts: Vec<String> = arguments.runs.iter().map(|path| text_of(path)).collect::<Result<_, _>>()?;
    let (mut runs, mut total) = (Vec::new(), 0);
    for (path, text) in arguments.runs.iter().zip(&texts) {
        total += counted_records(path, text)?;
        if lines(text).next().is_none() {
            tell_of("warning", &path.to_string_lossy(), "it holds no records: its shard had no files, or never ran");
        }
        runs.push(lines(text).map(|line| parsed::<Record>(path, line)).peekable());
    }
    let (mut report, mut reader) = (arguments.reporting.start()?, Reader::default());
    // A k-way merge by path: each run is already sorted, so this gives the order that a single run would have.
    loop {
        let heads = runs
            .iter_mut()
            .enumerate()
            .filter_map(|(index, run)| Some((run.peek()?.as_ref().ok().map(|it| Path::new(&it.path)), index)));
        let Some((_, index)) = heads.min() else { break };
        let record = runs[index].next().expect("peeked")?;
        let file = Path::new(&record.path);
        let bytes = || file.is_file().then(|| inputs::read(file).ok()).flatten();
        let pictures = arguments.reporting.pictures(&record, bytes, &mut reader);
        report.add(&Record { total: record.total.and(Some(total)), ..record }, &pictures)?;
    }
    // Load the working folder's configuration, if possible, so that the report can describe its custom rules.
    let mut configs = Configs::new(false, &[]);
    configs.governing(Path::new("-")).ok();
    report.finish(None, &configs)
}
