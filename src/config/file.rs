//! The format of the configuration. The doc comments become its JSON Schema.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::rules::{Finding, Severity};
use crate::toml_file::{Mistake, Source};

pub const OWN_NAME: &str = "chartlint.toml";
pub const PYPROJECT: &str = "pyproject.toml";

/// The configuration of chartlint. Paths are relative to its file.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "chartlint configuration")]
pub struct File {
    /// Files that are never looked at, as patterns like those of .gitignore.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(super) exclude: Vec<Spanned<String>>,
    /// Folders of a team's own rule files.
    #[serde(default)]
    pub(super) rule_dirs: Vec<PathBuf>,
    /// The severity of a rule's findings, by the rule's id.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Level>")]
    pub(super) severity: BTreeMap<Spanned<String>, Level>,
    /// Findings that are known and meant.
    #[serde(default)]
    pub(super) allow: Vec<Allow>,
}

/// A severity, or `off`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Note,
    Warning,
    Error,
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        [None, Some(Severity::Note), Some(Severity::Warning), Some(Severity::Error)][self as usize]
    }
}

/// Lets one rule's findings pass in some files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allow {
    /// A file, or a glob in which `*` stays within a folder and `**` does not.
    #[schemars(with = "String")]
    pub path: Spanned<String>,
    /// The rule's id.
    #[schemars(with = "String")]
    pub rule: Spanned<String>,
    /// Why the chart is right as it is.
    #[expect(dead_code, reason = "it is for the people who read the file")]
    reason: Option<String>,
    /// Only on this page of a PDF, from 1.
    page: Option<u32>,
    /// Only in this cell of a notebook, from 1.
    cell: Option<u32>,
}

impl Allow {
    pub fn covers(&self, finding: &Finding) -> bool {
        let agrees = |own: Option<u32>, other| own.is_none() || own == other;
        *self.rule.get_ref() == finding.rule
            && agrees(self.page, finding.place.page)
            && agrees(self.cell, finding.place.cell)
    }
}

#[derive(Deserialize)]
struct Pyproject {
    tool: Option<Tools>,
}

#[derive(Deserialize)]
struct Tools {
    chartlint: Option<File>,
}

impl File {
    /// The configuration in this very folder, if it has one.
    pub(super) fn find(folder: &Path) -> Result<Option<(Source, Self)>, Mistake> {
        let read = |name: &str| {
            Some(folder.join(name)).filter(|path| path.is_file()).map(|path| Source::read(&path)).transpose()
        };
        if let Some(source) = read(OWN_NAME)? {
            let file = source.parse()?;
            return Ok(Some((source, file)));
        }
        // Another tool's mistakes are not for this one to report.
        let Some(source) = read(PYPROJECT)?.filter(|source| source.text.contains("chartlint")) else { return Ok(None) };
        Ok(source.parse::<Pyproject>()?.tool.and_then(|tools| tools.chartlint).map(|file| (source, file)))
    }
}
