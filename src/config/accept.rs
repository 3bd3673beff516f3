//! `check --accept`: appends an allowance (an `[[allow]]` entry) to the configuration for each current finding.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::Config;
use super::file::{OWN_NAME, PYPROJECT};
use crate::chart::caption::without_label;
use crate::report::PanelEntry;
use crate::rules::Finding;
use crate::toml_file::{TomlError, TomlFile};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    Number(u32),
    Words(String),
}

/// The keys that restrict an allowance to part of a file, such as `page`, with their values.
type Place = Vec<(&'static str, Setting)>;

/// A file's path, the rule, and the place in the file.
type Allowance = (String, String, Place);

/// The allowances to add, by configuration file.
#[derive(Default)]
pub struct Accepted(BTreeMap<PathBuf, BTreeSet<Allowance>>);

impl Accepted {
    /// Records an allowance for a finding. `panels` are all the panels of its file. If no configuration governs the
    /// file, `save` creates one in the working folder.
    pub fn add(
        &mut self,
        config: &Config,
        path: &Path,
        finding: &Finding,
        panels: &[PanelEntry],
    ) -> Result<(), TomlError> {
        let outside = || {
            TomlError::of_file(
                path,
                "cannot be accepted: it is outside the working folder, and no configuration file covers it",
            )
        };
        let relative = config.relative(path).ok_or_else(outside)?;
        let parts: Vec<_> = relative.iter().map(pattern).collect();
        let file = config.source.as_ref().map_or_else(|| config.root.join(OWN_NAME), |source| source.path.clone());
        self.0.entry(file).or_default().insert((parts.join("/"), finding.rule.clone(), place_of(finding, panels)));
        Ok(())
    }

    /// Calls `write` with each configuration file's new text and the number of allowances added to it.
    pub fn save<E: From<TomlError>>(self, mut write: impl FnMut(TomlFile, usize) -> Result<(), E>) -> Result<(), E> {
        for (path, allowances) in self.0 {
            // Another run may be appending too. The file gets replaced, so lock its folder instead (best effort).
            let _lock = std::fs::File::open(path.with_file_name(".")).and_then(|it| it.lock().map(|()| it));
            let old = if path.exists() { TomlFile::read(&path)?.text } else { String::new() };
            let text = appended(&old, path.ends_with(PYPROJECT), &allowances)
                .map_err(|cause| TomlError::of_file(&path, cause))?;
            write(TomlFile { path, text }, allowances.len())?;
        }
        Ok(())
    }
}

/// A glob that matches one path component. TOML cannot hold invalid UTF-8, so each such byte becomes `?`.
fn pattern(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| globset::escape(chunk.valid()) + &"?".repeat(chunk.invalid().len())).collect()
}

/// The keys that identify a finding's figure within its file. A unique caption or title is preferred, because it
/// survives the insertion of a page or slide.
fn place_of(Finding { location, name, .. }: &Finding, panels: &[PanelEntry]) -> Place {
    let others = || panels.iter().filter(|it| it.location.figure() != location.figure()).map(|it| &it.name);
    let is_own = |words: &&str| others().all(|it| it.caption.as_ref().is_none_or(|it| !it.contains(*words)));
    let caption = name.caption.as_deref().map(without_label).filter(|it| !it.is_empty()).filter(is_own);
    let title = name.title.as_deref().filter(|_| others().all(|it| it.title != name.title));
    let words = |(key, words): (&'static str, Option<&str>)| Some((key, Setting::Words(words?.into())));
    let number = |(key, number): (&'static str, Option<u32>)| Some((key, Setting::Number(number?)));
    let picture = location.picture.filter(|_| location.cell.is_none());
    let numbers = [("slide", location.slide), ("page", location.page), ("cell", location.cell), ("picture", picture)];
    let names = [("sheet", location.sheet.as_deref()), ("chart", location.chart.as_deref())];
    let place: Place = numbers.into_iter().filter_map(number).chain(names.into_iter().filter_map(words)).collect();
    let named = [("caption", caption), ("title", title)].into_iter().find_map(words).filter(|_| !place.is_empty());
    named.map_or(place, |named| vec![named])
}

/// The text with the allowances appended, preserving its comments, layout and line endings.
fn appended(text: &str, is_pyproject: bool, allowances: &BTreeSet<Allowance>) -> Result<String, toml_edit::TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let settings = if is_pyproject { &mut document["tool"]["chartlint"] } else { document.as_item_mut() };
    let blank = if settings.is_inline_table() {
        value(toml_edit::Array::new())
    } else {
        Item::ArrayOfTables(ArrayOfTables::new())
    };
    let list = settings["allow"].or_insert(blank);
    for (path, rule, place) in allowances {
        let mut table = Table::from_iter([("path", value(path)), ("rule", value(rule))]);
        table.extend(place.iter().map(|(key, setting)| match setting {
            Setting::Number(number) => (*key, value(i64::from(*number))),
            Setting::Words(words) => (*key, value(words)),
        }));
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
