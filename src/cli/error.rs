//! The command line's errors: `FileError` fails one file, and `Failure` ends the run.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::data::NoData;
use crate::read::ReadError;
use crate::redraw::RedrawError;
use crate::toml_file::TomlError;
use crate::unknown_name::UnknownName;

/// Why one file could not be processed. The caller adds the file's name, and continues with the next file.
#[derive(Debug, Clone, thiserror::Error)]
pub enum FileError {
    #[error("cannot be read: {0}")]
    Unreadable(Arc<io::Error>),
    #[error("its content is a web page, which does not match its extension (a failed download?)")]
    WebPage,
    #[error(transparent)]
    Read(#[from] ReadError),
    /// What a worker process reported, or why it gave no answer.
    #[error("{0}")]
    Worker(String),
    #[error("a rule failed on it: {0}")]
    Rule(#[from] TomlError),
    #[error("the second reading that confirms findings failed, so none are reported")]
    Unconfirmed,
    #[error("internal error: chartlint panicked on this file")]
    Panic,
    #[error(transparent)]
    NoData(#[from] NoData),
    #[error("no panel was read")]
    NoPanel,
    #[error("no chart matches --page, --cell or --chart")]
    NoChartThere,
    #[error("it holds {0} charts: choose one with --page, --cell or --chart")]
    SeveralCharts(usize),
    #[error(transparent)]
    Redraw(#[from] RedrawError),
    #[error("cannot be redrawn: {0}")]
    NotRedrawn(Box<Self>),
    #[error("it changed while it was being mended, and was left as it is")]
    ChangedMeanwhile,
    #[error(transparent)]
    Save(#[from] SaveError),
    /// An error prefixed with its location: a place within the file, or the path of a file.
    #[error("{place}{}{cause}", if place.is_empty() { "" } else { ": " })]
    At { place: String, cause: Box<Self> },
    #[cfg(any(feature = "deplot", feature = "mllm"))]
    #[error("it holds no picture for {0} to look at")]
    NoPicture(&'static str),
    #[cfg(feature = "deplot")]
    #[error(transparent)]
    Deplot(Arc<crate::deplot::DeplotError>),
    #[cfg(feature = "mllm")]
    #[error(transparent)]
    Mllm(#[from] crate::mllm::MllmError),
    #[cfg(feature = "eval")]
    #[error("the record has no `axis_path`")]
    NoAxisPath,
}

impl FileError {
    pub fn at(self, place: impl ToString) -> Self {
        Self::At { place: place.to_string(), cause: self.into() }
    }
}

impl From<io::Error> for FileError {
    fn from(cause: io::Error) -> Self {
        Self::Unreadable(cause.into())
    }
}

/// Why an output file was not written.
#[derive(Debug, Clone, thiserror::Error)]
pub enum SaveError {
    #[error("{} exists: pass --force to replace it", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, Arc<io::Error>),
}

/// Why a command could not be carried out. The program then exits with 2.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The options contradict each other or the inputs.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Toml(#[from] TomlError),
    #[error(transparent)]
    UnknownRule(#[from] UnknownName),
    /// An error in a file that the whole command depends on.
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", .0.display(), .1)]
    DrawnList(PathBuf, serde_json::Error),
    #[error("{}:{line}: not a line of `check --format jsonl`: {cause}", path.display())]
    NotARecord { path: PathBuf, line: usize, cause: serde_json::Error },
    #[error("{}: cut short: it has {found} of the {total} records of a run", path.display())]
    CutShort { path: PathBuf, found: usize, total: usize },
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Runtime(#[from] crate::read::raster::LibraryError),
    #[cfg(feature = "mllm")]
    #[error(transparent)]
    Mllm(#[from] crate::mllm::MllmError),
    #[cfg(feature = "mllm")]
    #[error("{}: {}", .0.display(), .1)]
    Unanswered(PathBuf, super::questioner::Unanswered),
    #[cfg(feature = "eval")]
    #[error("{}: {}", .0.display(), .1)]
    Dataset(PathBuf, Box<crate::eval::dataset::DatasetError>),
}
