//! The rule engine: TOML files of CEL conditions over facts. Built-in rules use nothing that a user's rule cannot.

#[macro_use]
mod built_in;
mod example;
mod expression;
mod file;
mod finding;
pub mod misleader;
mod set;
mod vocabulary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use file::{Example, RuleFile};
pub use finding::{Finding, Severity};
pub use set::RuleSet;
pub use vocabulary::reference as fact_reference;

use crate::chart::{Panel, table::region};
use crate::facts::{self, Facts};
use crate::read::Origin;
use crate::toml_file::{Mistake, Source};
use expression::{Expression, Scope, Template};
use file::Each;

struct Check {
    each: Each,
    severity: Severity,
    when: Expression,
    unless: Vec<Expression>,
    message: Template,
    evidence: Vec<(Option<Expression>, Template)>,
    help: Option<Template>,
    help_for: BTreeMap<crate::read::Tool, Template>,
}

/// A rule that is ready to run.
pub struct Rule {
    /// What its file says.
    pub file: RuleFile,
    /// Its file.
    pub source: Source,
    checks: Vec<Check>,
}

impl Rule {
    /// Compiles a rule file. `verify` checks the syntax and every name and type in its expressions.
    fn compile(source: Source, verify: bool) -> Result<Self, Mistake> {
        let file: RuleFile = source.parse()?;
        let id = file.id.get_ref();
        if id.is_empty()
            || !id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte))
        {
            return Err(source.mistake(file.id.span().start, "an id takes lower-case letters, digits, `-` and `_`"));
        }
        if file.check.is_empty() {
            return Err(source.mistake(file.id.span().start, "the rule has no `[[check]]`"));
        }
        let check = |check: &file::Check| {
            let site = expression::Site { source: &source, each: check.each, verify };
            let evidence = |it: &file::Evidence| {
                Ok((it.when.as_ref().map(|when| site.condition(when)).transpose()?, site.template(&it.say)?))
            };
            Ok(Check {
                each: check.each,
                severity: check.severity.unwrap_or(file.severity),
                when: site.condition(&check.when)?,
                unless: check.unless.iter().map(|unless| site.condition(unless)).collect::<Result<_, _>>()?,
                message: site.template(&check.message)?,
                evidence: check.evidence.iter().map(evidence).collect::<Result<_, _>>()?,
                help: check.help.as_ref().map(|help| site.template(help)).transpose()?,
                help_for: check
                    .help_for
                    .iter()
                    .map(|(tool, help)| Ok((*tool, site.template(help)?)))
                    .collect::<Result<_, _>>()?,
            })
        };
        let checks = file.check.iter().map(check).collect::<Result<_, Mistake>>()?;
        Ok(Self { file, source, checks })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        self.file.id.get_ref()
    }

    /// The findings in one panel: at most one for each axis, and one for the panel as a whole.
    fn run(&self, subject: &Subject, origin: &Origin) -> Result<Vec<Finding>, Mistake> {
        let mut findings: Vec<Finding> = Vec::new();
        let failed = |(at, cause)| self.source.mistake(at, cause);
        for check in &self.checks {
            for (scope, axis) in subject.scopes(check.each) {
                let axis_name = axis.map(|index| subject.panel.axes[index].name);
                if findings.iter().any(|known| known.axis == axis_name) || !check.fires(scope).map_err(failed)? {
                    continue;
                }
                let mut evidence = Vec::new();
                for (when, say) in &check.evidence {
                    if when.as_ref().map_or(Ok(true), |when| when.holds(scope)).map_err(failed)? {
                        evidence.push(say.fill(scope).map_err(failed)?);
                    }
                }
                let help = origin.tool.and_then(|tool| check.help_for.get(&tool)).or(check.help.as_ref());
                let labels = axis.and_then(|index| subject.panel.axes[index].placement.as_ref());
                findings.push(Finding {
                    rule: self.id().to_owned(),
                    severity: check.severity,
                    confidence: axis
                        .map_or(subject.facts.panel.confidence, |index| subject.facts.axes[index].confidence),
                    message: check.message.fill(scope).map_err(failed)?,
                    evidence,
                    help: help.map(|help| help.fill(scope)).transpose().map_err(failed)?,
                    panel: subject.index,
                    axis: axis_name,
                    region: labels.map(|placement| placement.region).or(subject.panel.region).map(region::to_array),
                    place: origin.place.clone(),
                    model: None,
                });
            }
        }
        Ok(findings)
    }
}

impl Check {
    fn fires(&self, scope: &Scope) -> Result<bool, expression::Failure> {
        if !self.when.holds(scope)? {
            return Ok(false);
        }
        self.unless.iter().try_fold(true, |fires, unless| Ok(fires && !unless.holds(scope)?))
    }
}

/// A panel with its facts, bound for the rules.
struct Subject<'a> {
    index: usize,
    panel: &'a Panel,
    facts: Facts,
    whole: Scope,
    axes: Vec<Scope>,
}

impl<'a> Subject<'a> {
    fn new(index: usize, panel: &'a Panel) -> Self {
        let facts = facts::measure(panel);
        let whole = Scope::of_panel(&facts.panel);
        Self { index, panel, axes: facts.axes.iter().map(|axis| whole.with_axis(axis)).collect(), whole, facts }
    }

    fn scopes(&self, each: Each) -> Vec<(&Scope, Option<usize>)> {
        match each {
            Each::Panel => vec![(&self.whole, None)],
            Each::Axis => self.axes.iter().zip((0..).map(Some)).collect(),
        }
    }
}

/// The built-in rules, and those of some folders.
pub struct Rules {
    rules: Vec<Rule>,
    fingerprint: blake3::Hash,
}

impl Rules {
    /// Loads the built-in rules and every `.toml` file in `folders`.
    pub fn load(folders: &[PathBuf]) -> Result<Self, Mistake> {
        Self::of(RuleSet::Builtin, folders)
    }

    /// The same with another set in place of the built-in rules.
    pub fn of(set: RuleSet, folders: &[PathBuf]) -> Result<Self, Mistake> {
        // The tests verify the embedded rules, so that no run has to.
        let built_in = set.files().iter().map(|(path, text)| Rule::compile(Source::new(Path::new(path), text), false));
        let mut rules = built_in.collect::<Result<Vec<_>, _>>()?;
        let mut seen = std::collections::HashSet::new();
        for folder in
            folders.iter().filter(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.into())))
        {
            let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            let mut paths: Vec<PathBuf> =
                listing.map_err(|cause| Mistake::of_file(folder, format!("cannot list the rule folder: {cause}")))?;
            paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
            paths.sort();
            if paths.is_empty() {
                return Err(Mistake::of_file(folder, "the rule folder holds no .toml file"));
            }
            for path in paths {
                let rule = Rule::compile(Source::read(&path)?, true)?;
                if let Some(first) = rules.iter().find(|known| known.id() == rule.id()) {
                    let cause = format!("the id `{}` is taken by {}", rule.id(), first.source.path.display());
                    return Err(rule.source.mistake(rule.file.id.span().start, cause));
                }
                rules.push(rule);
            }
        }
        let fingerprint =
            blake3::hash(rules.iter().map(|rule| rule.source.text.as_str()).collect::<Vec<_>>().join("\0").as_bytes());
        Ok(Self { rules, fingerprint })
    }

    /// Changes when any rule does.
    pub fn fingerprint(&self) -> &[u8; 32] {
        self.fingerprint.as_bytes()
    }

    /// Each rule, the built-in ones first.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter()
    }

    /// The rule with that id, or a message that suggests the nearest.
    pub fn get(&self, id: &str) -> Result<&Rule, String> {
        self.iter()
            .find(|rule| rule.id() == id)
            .ok_or_else(|| crate::toml_file::unknown("rule", id, self.iter().map(Rule::id)))
    }

    /// The findings in one figure. Panels that share an axis share its finding.
    pub fn check(&self, panels: &[Panel], origin: &Origin) -> Result<Vec<Finding>, Mistake> {
        let mut findings: Vec<Finding> = Vec::new();
        for (index, panel) in panels.iter().enumerate() {
            let subject = Subject::new(index, panel);
            for rule in self.iter() {
                let mut new = rule.run(&subject, origin)?;
                new.retain(|it| {
                    it.region.is_none()
                        || findings.iter().all(|known| (&known.rule, known.region) != (&it.rule, it.region))
                });
                findings.extend(new);
            }
        }
        Ok(findings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rules_would_pass_as_a_users_own() {
        for &(path, text) in [RuleSet::Builtin, RuleSet::Paper].into_iter().flat_map(RuleSet::files) {
            let rule =
                Rule::compile(Source::new(Path::new(path), text), true).unwrap_or_else(|mistake| panic!("{mistake}"));
            assert!(path.ends_with(&format!("/{}.toml", rule.id())), "{path}");
            assert_eq!(rule.test().iter().map(Mistake::to_string).collect::<Vec<_>>(), Vec::<String>::new());
        }
    }
}
