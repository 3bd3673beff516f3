//! TOML files that people write, and mistakes in them, each named with its file and line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

/// A mistake in a rule file or a configuration file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct Mistake {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl Mistake {
    /// A mistake that has no line.
    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self { path: path.into(), line: None, cause: cause.to_string() }
    }
}

/// A file with its text.
#[derive(Debug, Clone)]
pub struct Source {
    /// Where it is.
    pub path: PathBuf,
    /// What it says.
    pub text: String,
}

impl Source {
    /// A file whose text is at hand.
    pub fn new(path: &Path, text: &str) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Reads a file, which may have a byte order mark.
    pub fn read(path: &Path) -> Result<Self, Mistake> {
        let bytes = std::fs::read(path).map_err(|cause| Mistake::of_file(path, cause))?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Self::new(path, &text)),
            _ => Err(Mistake::of_file(path, "the file is not UTF-8 text")),
        }
    }

    /// Parses the text. For an unknown key or value, the mistake suggests the nearest known one.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        toml::from_str(&self.text).map_err(|error| {
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            let cause = match (error.message().split_once(" `").map(|it| it.0), quoted.next()) {
                (Some("unknown field"), Some(name)) => unknown("key", name, quoted),
                (Some("unknown variant"), Some(name)) => unknown("value", name, quoted),
                _ => error.message().to_owned(),
            };
            self.mistake(error.span().map_or(0, |span| span.start), cause)
        })
    }

    /// A mistake at an offset in the text.
    pub fn mistake(&self, at: usize, cause: impl Display) -> Mistake {
        let line = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at.min(self.text.len())]).count() + 1;
        Mistake { line: Some(line), ..Mistake::of_file(&self.path, cause) }
    }
}

/// Says that a name is unknown, and suggests the nearest that is known.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let lower = name.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&lower, other) + strsim::normalized_levenshtein(&lower, other);
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    format!("unknown {what} `{name}`{}", nearest.map(|it| format!("; did you mean `{it}`?")).unwrap_or_default())
}
