//! The configuration: the nearest `chartlint.toml`, or `[tool.chartlint]` in `pyproject.toml`, above each input file.

mod accept;
mod file;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use globset::GlobSet;
use ignore::gitignore::Gitignore;

pub use accept::Accepted;
pub use file::File;

use crate::paths::absolute;
use crate::rules::{Finding, Rule, RuleSet, Rules, Severity};
use crate::toml_file::{TomlError, TomlFile};

/// The settings for the files below one folder.
pub struct Config {
    /// The configuration file, or `None` for the defaults.
    source: Option<TomlFile>,
    /// The folder that the configuration's paths are relative to.
    root: PathBuf,
    file: File,
    /// The embedded rules, and the custom rules from the rule folders.
    pub rules: Rules,
    excluded: Gitignore,
    /// The path globs of `file.allow`. `used` records, at the same index, whether each has matched a finding.
    allowed: GlobSet,
    used: Vec<AtomicBool>,
}

impl Config {
    fn new(root: &Path, found: Option<(TomlFile, File)>, options: &Configs) -> Result<Self, TomlError> {
        let (source, file) = found.unzip();
        let file = file.unwrap_or_default();
        let folders: Vec<PathBuf> =
            file.rule_dirs.iter().map(|folder| root.join(folder)).chain(options.rule_dirs.iter().cloned()).collect();
        let rules = Rules::of(options.rule_set, &folders)?.asking_for(file.asked().chain(options.asked.clone()));
        let (excluded, allowed) = match &source {
            Some(source) => {
                file.require_rules(source, &rules)?;
                (file.excluded(source, root)?, file.allowed(source)?)
            }
            None => (Gitignore::empty(), GlobSet::empty()),
        };
        let used = file.allow.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Self { source, root: root.into(), file, rules, excluded, allowed, used })
    }

    /// A path relative to `root`. `None` if it is outside, or is standard input.
    fn relative(&self, path: &Path) -> Option<PathBuf> {
        absolute(path).strip_prefix(&self.root).ok().filter(|_| path != Path::new("-")).map(PathBuf::from)
    }

    /// Whether `exclude` matches a file. This applies even to files named on the command line.
    pub fn excludes(&self, path: &Path) -> bool {
        !self.excluded.is_empty()
            && self.relative(path).is_some_and(|it| self.excluded.matched_path_or_any_parents(it, false).is_ignore())
    }

    /// The severity that a finding gets, or `None` if its rule is off. A model's opinion is at most a warning.
    pub fn severity_of(&self, finding: &Finding) -> Option<Severity> {
        let of_group =
            || self.file.severity.iter().find(|it| self.rules.covers(it.0.get_ref(), &finding.rule)).map(|it| it.1);
        let level = self.file.severity.get(finding.rule.as_str()).or_else(of_group);
        let most = if finding.model.is_some() { Severity::Warning } else { Severity::Error };
        level.map_or(Some(finding.severity), |level| level.severity()).map(|severity| severity.min(most))
    }

    fn allowances_for(&self, path: &Path) -> Vec<usize> {
        self.relative(path).map(|path| self.allowed.matches(path)).unwrap_or_default()
    }

    /// Whether any allowance covers a finding, marking those that do as used. Matching ignores the image's content, so
    /// an allowance survives regenerating the figure.
    pub fn allows(&self, path: &Path, finding: &Finding) -> bool {
        let covering =
            self.allowances_for(path).into_iter().filter(|&index| self.file.allow[index].covers(finding, &self.rules));
        covering.map(|index| self.used[index].store(true, Ordering::Relaxed)).count() > 0
    }

    /// Marks a file's allowances as used. For a file that was not fully read, which may still need them.
    pub fn keep_allowances(&self, path: &Path) {
        self.allowances_for(path).into_iter().for_each(|index| self.used[index].store(true, Ordering::Relaxed));
    }
}

/// Finds and caches the configuration of each folder.
pub struct Configs<'a> {
    isolated: bool,
    rule_set: RuleSet,
    rule_dirs: &'a [PathBuf],
    asked: Vec<String>,
    by_folder: HashMap<PathBuf, Arc<Config>>,
    loaded: Vec<Arc<Config>>,
}

impl<'a> Configs<'a> {
    /// `isolated` ignores all configuration files. `rule_dirs` are added to each configuration's own.
    pub fn new(isolated: bool, rule_dirs: &'a [PathBuf]) -> Self {
        Self {
            isolated,
            rule_set: RuleSet::Builtin,
            rule_dirs,
            asked: Vec::new(),
            by_folder: HashMap::new(),
            loaded: Vec::new(),
        }
    }

    /// Uses `rule_set` instead of the built-in rules.
    pub fn with_rule_set(self, rule_set: RuleSet) -> Self {
        Self { rule_set, ..self }
    }

    /// Enables the optional rules with these ids or groups.
    pub fn asking_for(self, asked: Vec<String>) -> Self {
        Self { asked, ..self }
    }

    /// The nearest configuration at or above a file's folder.
    pub fn governing(&mut self, file: &Path) -> Result<Arc<Config>, TomlError> {
        self.of_folder((!self.isolated).then(|| absolute(file)).as_deref().and_then(Path::parent))
    }

    fn of_folder(&mut self, folder: Option<&Path>) -> Result<Arc<Config>, TomlError> {
        let key = folder.unwrap_or(Path::new(""));
        if let Some(known) = self.by_folder.get(key) {
            return Ok(known.clone());
        }
        let config = match (folder, folder.map(File::find).transpose()?.flatten()) {
            (Some(folder), None) => self.of_folder(folder.parent())?,
            (_, found) => {
                let config = Arc::new(Config::new(
                    &folder.map_or_else(|| absolute(Path::new(".")), PathBuf::from),
                    found,
                    self,
                )?);
                self.loaded.push(config.clone());
                config
            }
        };
        self.by_folder.insert(key.into(), config.clone());
        Ok(config)
    }

    /// The built-in rules, then the rules of each configuration loaded so far. May contain duplicates.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        RuleSet::Builtin.rules().iter().chain(self.loaded.iter().flat_map(|config| config.rules.iter()))
    }

    /// The configuration to validate a rule name against: a loaded one that knows the name, or else any.
    pub fn best_for_rule(&mut self, name: &str) -> Result<Arc<Config>, TomlError> {
        let knowing = self.loaded.iter().find(|config| config.rules.require(name).is_ok());
        knowing.or(self.loaded.first()).cloned().map_or_else(|| self.governing(Path::new("-")), Ok)
    }

    /// A warning for each allowance of an enabled rule that matched no finding. Only configurations within
    /// `whole_folders` are considered, since the run checked all of their files.
    pub fn unused_allowances(&self, whole_folders: &[PathBuf]) -> Vec<TomlError> {
        let mut unused = Vec::new();
        let is_covered =
            |config: &&Arc<Config>| whole_folders.iter().any(|folder| config.root.starts_with(absolute(folder)));
        for config in self.loaded.iter().filter(is_covered) {
            for (allow, _) in config.file.allow.iter().zip(&config.used).filter(|it| !it.1.load(Ordering::Relaxed)) {
                if config.rules.running().flat_map(Rule::names).all(|name| name != allow.rule.get_ref()) {
                    continue;
                }
                let cause = format!("the allowance of `{}` for {} no longer matches a finding", allow.rule, allow.path);
                unused.extend(config.source.as_ref().map(|source| source.error_at(allow.path.span().start, cause)));
            }
        }
        unused
    }
}
