//! The format of the configuration. The doc comments become its JSON Schema.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::model::Name;
use crate::rules::{Finding, Rules, Severity};
use crate::toml_file::{TomlError, TomlFile};

pub const OWN_NAME: &str = "chartlint.toml";
pub const PYPROJECT: &str = "pyproject.toml";

/// The configuration of chartlint. Paths are relative to the folder of the configuration file.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "chartlint configuration")]
pub struct File {
    /// Files to skip, even when named on the command line, as .gitignore patterns.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    exclude: Vec<Spanned<String>>,
    /// Folders of custom rule files to load.
    #[serde(default)]
    pub(super) rule_dirs: Vec<PathBuf>,
    /// Optional rules to enable, by id or group.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    extend_select: Vec<Spanned<String>>,
    /// Severity overrides, keyed by rule id or group. An id takes precedence over a group. Giving an optional rule a
    /// severity other than `off` enables it.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Level>")]
    pub(super) severity: BTreeMap<Spanned<String>, Level>,
    /// Intentional findings to suppress.
    #[serde(default)]
    pub(super) allow: Vec<Allow>,
}

/// A severity, or `off` to disable the rule.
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

/// Suppresses the findings of a rule or group in some files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allow {
    /// A file path or a glob. `*` does not match `/`, and `**` does.
    #[schemars(with = "String")]
    pub path: Spanned<String>,
    /// The rule's id or its group.
    #[schemars(with = "String")]
    pub rule: Spanned<String>,
    /// Why the finding is acceptable. This is for readers: chartlint ignores it.
    #[expect(dead_code, reason = "it is for the people who read the file")]
    reason: Option<String>,
    /// Only on this page of a PDF, counted from 1.
    page: Option<u32>,
    /// Only in this cell of a notebook, counted from 1.
    cell: Option<u32>,
    /// Only on this sheet of a workbook.
    sheet: Option<String>,
    /// Only on this slide, counted from 1.
    slide: Option<u32>,
    /// Only in the Office chart object with this name.
    chart: Option<String>,
    /// Only in this embedded picture, counted from 1 within its sheet, slide, document, web page or cell.
    picture: Option<u32>,
    /// Only at this line of a chart specification or a web page.
    line: Option<u32>,
    /// Only at this column of the line.
    column: Option<u32>,
    /// Only in a panel with this title.
    title: Option<String>,
    /// Only in a figure whose caption contains this text in its first line.
    caption: Option<String>,
}

impl Allow {
    pub fn covers(&self, finding: &Finding, rules: &Rules) -> bool {
        let (Name { title, caption }, at) = (&finding.name, &finding.location);
        let numbers =
            [(self.slide, at.slide), (self.picture, at.picture), (self.line, at.line), (self.column, at.column)];
        let names = [(&self.sheet, &at.sheet), (&self.chart, &at.chart), (&self.title, title)];
        rules.covers(self.rule.get_ref(), &finding.rule)
            && at.is_within(self.page, self.cell)
            && numbers.iter().all(|(wanted, own)| wanted.is_none() || wanted == own)
            && names.iter().all(|(wanted, own)| wanted.is_none() || wanted == own)
            && self.caption.as_ref().is_none_or(|words| caption.as_ref().is_some_and(|it| it.contains(words)))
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
    /// The configuration in `folder` itself, if any. `chartlint.toml` takes precedence over `pyproject.toml`.
    pub(super) fn find(folder: &Path) -> Result<Option<(TomlFile, Self)>, TomlError> {
        let read = |name: &str| {
            Some(folder.join(name)).filter(|path| path.is_file()).map(|path| TomlFile::read(&path)).transpose()
        };
        if let Some(source) = read(OWN_NAME)? {
            let file = source.parse()?;
            return Ok(Some((source, file)));
        }
        // Do not parse a `pyproject.toml` that never mentions chartlint: its errors are for other tools to report.
        let Some(source) = read(PYPROJECT)?.filter(|source| source.text.contains("chartlint")) else { return Ok(None) };
        Ok(source.parse::<Pyproject>()?.tool.and_then(|tools| tools.chartlint).map(|file| (source, file)))
    }

    /// Fails if the configuration names an unknown rule or group. Built-in names are valid under any `--rule-set`.
    pub(super) fn require_rules(&self, source: &TomlFile, rules: &Rules) -> Result<(), TomlError> {
        let ids = self.severity.keys().chain(&self.extend_select).chain(self.allow.iter().map(|allow| &allow.rule));
        for id in ids.filter(|id| Rules::default().require(id.get_ref()).is_err()) {
            rules.require(id.get_ref()).map_err(|cause| source.error_at(id.span().start, cause))?;
        }
        Ok(())
    }

    /// The rule ids and groups that the configuration enables.
    pub(super) fn asked(&self) -> impl Iterator<Item = String> {
        let graded = self.severity.iter().filter(|it| it.1.severity().is_some()).map(|it| it.0);
        graded.chain(&self.extend_select).map(|name| name.get_ref().clone())
    }

    /// Compiles the `exclude` patterns, relative to `root`.
    pub(super) fn excluded(&self, source: &TomlFile, root: &Path) -> Result<Gitignore, TomlError> {
        let mut patterns = GitignoreBuilder::new(root);
        for pattern in &self.exclude {
            // People write `./drafts` for what git calls `/drafts`.
            let line = pattern.get_ref().strip_prefix('.').filter(|rest| rest.starts_with('/'));
            let added = patterns.add_line(None, line.unwrap_or(pattern.get_ref()));
            added.map_err(|cause| source.error_at(pattern.span().start, cause))?;
        }
        patterns.build().map_err(|cause| TomlError::of_file(&source.path, cause))
    }

    /// Compiles the allowances' path globs. A glob's index is its index in `allow`.
    pub(super) fn allowed(&self, source: &TomlFile) -> Result<GlobSet, TomlError> {
        let mut globs = GlobSetBuilder::new();
        for Allow { path, .. } in &self.allow {
            let pattern = path.get_ref().trim_start_matches("./");
            let glob = GlobBuilder::new(pattern).literal_separator(true).backslash_escape(false).build();
            globs.add(glob.map_err(|cause| source.error_at(path.span().start, cause))?);
        }
        globs.build().map_err(|cause| TomlError::of_file(&source.path, cause))
    }
}
