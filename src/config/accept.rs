//! `check --accept`: appends an allowance for each current finding.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::Config;
use super::file::{OWN_NAME, PYPROJECT};
use crate::rules::Finding;
use crate::toml_file::{Mistake, Source};

/// A file's path, the rule, and the page and the cell.
type Allowance = (String, String, Option<u32>, Option<u32>);

/// The allowances to add, by configuration file.
#[derive(Default)]
pub struct Accepted(BTreeMap<PathBuf, BTreeSet<Allowance>>);

impl Accepted {
    /// Notes a finding. Where no configuration governs its file, one will be made in the working folder.
    pub fn add(&mut self, config: &Config, path: &Path, finding: &Finding) -> Result<(), Mistake> {
        let outside =
            || Mistake::of_file(path, "cannot be accepted: it is outside the working folder and any configuration's");
        let relative = config.relative(path).ok_or_else(outside)?;
        let parts: Vec<_> = relative.iter().map(|part| globset::escape(&part.to_string_lossy())).collect();
        let file = config.source.as_ref().map_or_else(|| config.root.join(OWN_NAME), |source| source.path.clone());
        self.0.entry(file).or_default().insert((
            parts.join("/"),
            finding.rule.clone(),
            finding.location.page,
            finding.location.cell,
        ));
        Ok(())
    }

    /// Each configuration file with its new text, and how many allowances it gains.
    pub fn edits(self) -> Result<Vec<(Source, usize)>, Mistake> {
        let edit = |(path, allowances): (PathBuf, BTreeSet<Allowance>)| {
            let old = if path.exists() { Source::read(&path)?.text } else { String::new() };
            let text = appended(&old, path.ends_with(PYPROJECT), &allowances)
                .map_err(|cause| Mistake::of_file(&path, cause))?;
            Ok((Source { path, text }, allowances.len()))
        };
        self.0.into_iter().map(edit).collect()
    }
}

/// The text with the allowances added, and with its comments, layout and line ends kept.
fn appended(text: &str, is_pyproject: bool, allowances: &BTreeSet<Allowance>) -> Result<String, toml_edit::TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let settings = if is_pyproject { &mut document["tool"]["chartlint"] } else { document.as_item_mut() };
    let blank = if settings.is_inline_table() {
        value(toml_edit::Array::new())
    } else {
        Item::ArrayOfTables(ArrayOfTables::new())
    };
    let list = settings["allow"].or_insert(blank);
    for (path, rule, page, cell) in allowances {
        let mut table = Table::from_iter([("path", value(path)), ("rule", value(rule))]);
        table.extend(
            [("page", page), ("cell", cell)].into_iter().filter_map(|(key, it)| Some((key, value(i64::from((*it)?))))),
        );
        table.insert("reason", value("Accepted with `chartlint check --accept`"));
        if let Some(inline) = list.as_array_mut() {
            inline.push(table.into_inline_table());
        } else if let Some(tables) = list.as_array_of_tables_mut() {
            tables.push(table);
        }
    }
    let new = document.to_string();
    Ok(if text.contains("\r\n") { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new })
}
