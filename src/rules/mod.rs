//! The rule engine. A rule is a TOML file of CEL (Common Expression Language) conditions over a chart's measured facts.
//! Built-in rules use nothing that a user's rule cannot.

mod error;
mod example;
mod expression;
mod file;
mod finding;
mod functions;
pub mod misleader;
mod rule;
mod scope;
mod set;
mod subject;
mod verdict;
mod vocabulary;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use file::{Example, RuleFile};
pub use finding::{Finding, Severity};
pub use rule::Rule;
pub use set::RuleSet;
pub use vocabulary::reference as fact_reference;

use crate::model::{Origin, Panel};
use crate::toml_file::{TomlError, TomlFile};
use crate::unknown_name::UnknownName;
use subject::ExaminedFigure;

/// An embedded rule set, plus custom rules loaded from folders. The default is the built-in rules alone.
#[derive(Default)]
pub struct Rules {
    set: RuleSet,
    own: Vec<Rule>,
    /// The ids of the embedded rules that a custom rule overrides.
    replaced: Vec<&'static str>,
    /// The ids and groups that were enabled explicitly. An optional rule runs only if it is among them.
    asked: BTreeSet<String>,
}

/// A folder's `.toml` files, sorted. Hidden files, such as those that editors and macOS leave, are skipped.
fn rule_files(folder: &Path) -> Result<Vec<PathBuf>, TomlError> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.map_err(|cause| TomlError::of_file(folder, format!("cannot list the rule folder: {cause}")))?;
    paths.retain(|path| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    });
    paths.sort();
    if paths.is_empty() { Err(TomlError::of_file(folder, "the rule folder holds no .toml file")) } else { Ok(paths) }
}

impl Rules {
    /// Loads the built-in rules and every `.toml` file in `folders`.
    pub fn load(folders: &[PathBuf]) -> Result<Self, TomlError> {
        Self::of(RuleSet::Builtin, folders)
    }

    /// Like `load`, with `set` instead of the built-in rules.
    pub fn of(set: RuleSet, folders: &[PathBuf]) -> Result<Self, TomlError> {
        let (mut rules, mut seen) = (Self { set, ..Self::default() }, HashSet::new());
        let mut taken: HashMap<String, PathBuf> = HashMap::new();
        for folder in folders.iter().filter(|it| seen.insert(it.canonicalize().unwrap_or_else(|_| it.into()))) {
            for path in rule_files(folder)? {
                let rule = Rule::compile(TomlFile::read(&path)?, true)?;
                // A custom rule may override an embedded rule with the same id, except for the twelve misleaders.
                let embedded = set
                    .rules()
                    .iter()
                    .find(|it| it.id() == rule.id() && misleader::ALL.iter().any(|own| own.id == it.id()));
                if let Some(first) = embedded.map(|it| it.source.path.clone()).or(taken.insert(rule.id().into(), path))
                {
                    let cause = format!("the id `{}` is taken by {}", rule.id(), first.display());
                    return Err(rule.source.error_at(rule.file.id.span().start, cause));
                }
                rules.own.push(rule);
            }
        }
        let is_replaced = |rule: &&Rule| taken.contains_key(rule.id());
        rules.replaced = rules.own.iter().take(1).flat_map(|_| set.rules()).filter(is_replaced).map(Rule::id).collect();
        Ok(rules)
    }

    /// Enables the optional rules with these ids or groups.
    pub fn asking_for(mut self, names: impl IntoIterator<Item = String>) -> Self {
        self.asked.extend(names);
        self
    }

    /// A hash that identifies these rules within one build of the program, for cache keys.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[self.set as u8]);
        for text in self.own.iter().map(|rule| &rule.source.text).chain(&self.asked) {
            hasher.update(text.as_bytes()).update(&[0]);
        }
        hasher.finalize()
    }

    /// Each rule, the embedded ones first.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.set.rules().iter().filter(|rule| !self.replaced.contains(&rule.id())).chain(&self.own)
    }

    /// The rules that run: all except optional ones that were not enabled.
    pub fn running(&self) -> impl Iterator<Item = &Rule> {
        self.iter().filter(|rule| !rule.file.optional || rule.names().any(|name| self.asked.contains(name)))
    }

    /// Whether `name` is `id` itself, or the group of the rule with that id.
    pub fn covers(&self, name: &str, id: &str) -> bool {
        name == id || self.iter().find(|rule| rule.id() == id).is_some_and(|rule| rule.names().any(|it| it == name))
    }

    /// Checks that `name` is a rule's id or group. The error suggests the closest known name.
    pub fn require(&self, name: &str) -> Result<(), UnknownName> {
        let names = || self.iter().flat_map(Rule::names);
        if names().any(|it| it == name) { Ok(()) } else { Err(UnknownName::new("rule", name, names())) }
    }

    /// The rule with this id. The error suggests the closest known id.
    pub fn get(&self, id: &str) -> Result<&Rule, UnknownName> {
        self.iter().find(|rule| rule.id() == id).ok_or_else(|| UnknownName::new("rule", id, self.iter().map(Rule::id)))
    }

    /// The findings in one figure, except those that confirmation left in doubt. A finding on an axis that several
    /// panels share is reported once.
    pub fn check(&self, panels: &[Panel], origin: &Origin) -> Result<Vec<Finding>, TomlError> {
        let key = |finding: &Finding| {
            let anchor = finding.axis.and_then(|axis| panels[finding.panel].source.anchors.get(&axis));
            let (drawn, declared) = (
                finding.boxes.first().copied().or(finding.region).map(|it| it.map(f64::to_bits)),
                anchor.map(|it| (*it, finding.message.clone())),
            );
            (drawn.is_some() || declared.is_some()).then(|| (finding.rule.clone(), drawn, declared))
        };
        let (mut findings, mut known, figure) = (Vec::new(), HashSet::new(), ExaminedFigure::new(panels, origin));
        for (index, panel) in panels.iter().enumerate() {
            let mut new = figure.panel(self.running(), index, panel)?;
            new.retain(|finding| panel.doubts.iter().all(|doubt| doubt.rule != finding.rule));
            new.retain(|finding| key(finding).is_none_or(|key| !known.contains(&key)));
            known.extend(new.iter().filter_map(key));
            findings.extend(new);
        }
        findings.extend(figure.whole(self.running(), panels)?);
        Ok(findings)
    }
}
