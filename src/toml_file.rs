//! Reads configuration and rule files, and reports errors in them with the file and line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::unknown_name::UnknownName;

/// An error in a rule file or a configuration file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TomlError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl TomlError {
    /// An error about the file as a whole, with no line number.
    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self { path: path.into(), line: None, cause: cause.to_string() }
    }
}

/// A TOML file's path and text, kept to turn byte offsets into line numbers.
#[derive(Debug, Clone)]
pub struct TomlFile {
    /// The file's path.
    pub path: PathBuf,
    /// The file's content.
    pub text: String,
}

impl TomlFile {
    /// Wraps text that is already in memory.
    pub fn new(path: &Path, text: &str) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Reads a file, which may have a byte order mark.
    pub fn read(path: &Path) -> Result<Self, TomlError> {
        let bytes = std::fs::read(path).map_err(|cause| TomlError::of_file(path, cause))?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Self::new(path, &text)),
            _ => Err(TomlError::of_file(path, "the file is not UTF-8 text")),
        }
    }

    /// Parses the text. For an unknown key or value, the error suggests the closest known one.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, TomlError> {
        toml::from_str(&self.text).map_err(|error| {
            let (at, mut quoted) =
                (error.span().map_or(0, |span| span.start), error.message().split('`').skip(1).step_by(2));
            let cause = match (error.message().split_once(" `").map(|it| it.0), quoted.next()) {
                (Some("unknown field"), Some(name)) => UnknownName::new("key", name, quoted).to_string(),
                (Some("unknown variant"), Some(name)) => UnknownName::new("value", name, quoted).to_string(),
                _ => error.message().to_owned(),
            };
            // Curly quotes and non-breaking spaces, pasted from a word processor or web page, look like valid TOML.
            let is_lookalike = |char: &char| !char.is_ascii() && char.is_whitespace() || "“”‘’".contains(*char);
            let lookalike =
                self.text.lines().nth(self.line_of(at) - 1).and_then(|line| line.chars().find(is_lookalike));
            let hint = lookalike
                .map(|it| format!("; U+{:04X} in this line only looks like a plain space or quote", u32::from(it)));
            self.error_at(at, cause + &hint.unwrap_or_default())
        })
    }

    /// The line number of a byte offset, from 1.
    fn line_of(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at.min(self.text.len())]).count() + 1
    }

    /// An error at a byte offset in the text.
    pub fn error_at(&self, at: usize, cause: impl Display) -> TomlError {
        TomlError { line: Some(self.line_of(at)), ..TomlError::of_file(&self.path, cause) }
    }
}
