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
            let (at, mut quoted) =
                (error.span().map_or(0, |span| span.start), error.message().split('`').skip(1).step_by(2));
            let cause = match (error.message().split_once(" `").map(|it| it.0), quoted.next()) {
                (Some("unknown field"), Some(name)) => unknown("key", name, quoted),
                (Some("unknown variant"), Some(name)) => unknown("value", name, quoted),
                _ => error.message().to_owned(),
            };
            // A word processor or a web page leaves these, and they look just like what TOML wants.
            let is_lookalike = |char: &char| !char.is_ascii() && char.is_whitespace() || "“”‘’".contains(*char);
            let lookalike =
                self.text.lines().nth(self.line_of(at) - 1).and_then(|line| line.chars().find(is_lookalike));
            let hint = lookalike.map(|it| format!("; U+{:04X} in this line is no plain space or quote", u32::from(it)));
            self.mistake(at, cause + &hint.unwrap_or_default())
        })
    }

    /// From 1.
    fn line_of(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at.min(self.text.len())]).count() + 1
    }

    /// A mistake at an offset in the text.
    pub fn mistake(&self, at: usize, cause: impl Display) -> Mistake {
        Mistake { line: Some(self.line_of(at)), ..Mistake::of_file(&self.path, cause) }
    }
}

/// Says that a name is unknown, and suggests the nearest that is known. If none is like it, a few are all listed.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    /// Of at most 2. A slip of the keys or half of a name scores more.
    const LEAST_LIKENESS: f64 = 0.8;
    const MOST_LISTED: usize = 12;
    let (lower, known) = (name.to_lowercase(), Vec::from_iter(known));
    let likeness = |other: &str| strsim::jaro_winkler(&lower, other) + strsim::normalized_levenshtein(&lower, other);
    let advice = match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => String::new(),
        Some(it) if likeness(it) >= LEAST_LIKENESS || known.len() > MOST_LISTED => format!("; did you mean `{it}`?"),
        Some(_) => format!("; expected one of `{}`", known.join("`, `")),
    };
    format!("unknown {what} `{name}`{advice}")
}
