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

/// The configuration of chartlint. Paths are relative to its file.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "chartlint configuration")]
pub struct File {
    /// Files that are never looked at, as patterns like those of .gitignore.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    exclude: Vec<Spanned<String>>,
    /// Folders of a team's own rule files.
    #[serde(default)]
    pub(super) rule_dirs: Vec<PathBuf>,
    /// The ids or groups of optional rules that run too.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    extend_select: Vec<Spanned<String>>,
    /// The severity of a rule's findings, by its id or else by its group. An optional rule that is given one runs.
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
    /// The rule's id or its group.
    #[schemars(with = "String")]
    pub rule: Spanned<String>,
    /// Why the chart is right as it is.
    #[expect(dead_code, reason = "it is for the people who read the file")]
    reason: Option<String>,
    /// Only on this page of a PDF, from 1.
    page: Option<u32>,
    /// Only in this cell of a notebook, from 1.
    cell: Option<u32>,
    /// Only on this sheet of a workbook.
    sheet: Option<String>,
    /// Only on this slide, from 1.
    slide: Option<u32>,
    /// Only in the native chart of this name.
    chart: Option<String>,
    /// Only in this picture of its sheet, slide, document, web page or cell, from 1.
    picture: Option<u32>,
    /// Only at this line of a specification or a web page.
    line: Option<u32>,
    /// Only at this column of that line.
    column: Option<u32>,
    /// Only in a panel with this title.
    title: Option<String>,
    /// Only in a figure whose caption has these words in its first line.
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
    /// The configuration in this very folder, if it has one.
    pub(super) fn find(folder: &Path) -> Result<Option<(TomlFile, Self)>, TomlError> {
        let read = |name: &str| {
            Some(folder.join(name)).filter(|path| path.is_file()).map(|path| TomlFile::read(&path)).transpose()
        };
        if let Some(source) = read(OWN_NAME)? {
            let file = source.parse()?;
            return Ok(Some((source, file)));
        }
        // Another tool's mistakes are not for this one to report.
        let Some(source) = read(PYPROJECT)?.filter(|source| source.text.contains("chartlint")) else { return Ok(None) };
        Ok(source.parse::<Pyproject>()?.tool.and_then(|tools| tools.chartlint).map(|file| (source, file)))
    }

    /// Fails on an id that none of these rules has. A built-in rule may be named whichever set runs.
    pub(super) fn require_rules(&self, source: &TomlFile, rules: &Rules) -> Result<(), TomlError> {
        let ids = self.severity.keys().chain(&self.extend_select).chain(self.allow.iter().map(|allow| &allow.rule));
        for id in ids.filter(|id| Rules::default().require(id.get_ref()).is_err()) {
            rules.require(id.get_ref()).map_err(|cause| source.error_at(id.span().start, cause))?;
        }
        Ok(())
    }

    /// The ids and the groups that it turns on.
    pub(super) fn asked(&self) -> impl Iterator<Item = String> {
        let graded = self.severity.iter().filter(|it| it.1.severity().is_some()).map(|it| it.0);
        graded.chain(&self.extend_select).map(|name| name.get_ref().clone())
    }

    /// What `exclude` matches below `root`.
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

    /// The paths of the allowances, in their order.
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
