//! One rule: compiled from its file, and run on a panel's facts.

use std::collections::BTreeMap;

use super::expression::{CompileContext, EvaluationError, Expression, Template};
use super::file::{self, Each, RuleFile};
use super::scope::Scope;
use super::subject::Subject;
use super::{Finding, Severity};
use crate::facts::Focus;
use crate::model::{AxisName, Name, Region, Remedy, Tool};
use crate::toml_file::{TomlError, TomlFile};

struct CompiledCheck {
    each: Each,
    severity: Severity,
    when: Expression,
    unless: Vec<Expression>,
    message: Template,
    evidence: Vec<(Option<Expression>, Template)>,
    help: Option<Template>,
    help_for: BTreeMap<Tool, Template>,
    remedy: Option<Remedy>,
    focus: Option<Focus>,
}

impl CompiledCheck {
    fn compile(check: &file::Check, site: &CompileContext, severity: Severity) -> Result<Self, TomlError> {
        let evidence = |it: &file::Evidence| {
            Ok((it.when.as_ref().map(|when| site.condition(when)).transpose()?, site.template(&it.say)?))
        };
        let help_for = check.help_for.iter().map(|(tool, help)| Ok((*tool, site.template(help)?)));
        Ok(Self {
            each: check.each,
            severity: check.severity.unwrap_or(severity),
            when: site.condition(&check.when)?,
            unless: check.unless.iter().map(|unless| site.condition(unless)).collect::<Result<_, _>>()?,
            message: site.template(&check.message)?,
            evidence: check.evidence.iter().map(evidence).collect::<Result<_, _>>()?,
            help: check.help.as_ref().map(|help| site.template(help)).transpose()?,
            help_for: help_for.collect::<Result<_, _>>()?,
            remedy: check.remedy,
            focus: check.points_at,
        })
    }

    fn fires(&self, scope: &Scope) -> Result<bool, EvaluationError> {
        let fires = self.when.holds(scope)?;
        self.unless.iter().try_fold(fires, |fires, unless| Ok(fires && !unless.holds(scope)?))
    }

    fn finding(&self, rule: &str, subject: &Subject) -> Result<Finding, EvaluationError> {
        let (Subject { scope, origin, panel: (index, panel), .. }, mut evidence) = (*subject, Vec::new());
        let in_file = |region| Region::from(panel.in_file(region)).0;
        for (when, say) in &self.evidence {
            if when.as_ref().map_or(Ok(true), |when| when.holds(scope))? {
                evidence.push(say.fill(scope)?);
            }
        }
        let mut tools = origin.tool.into_iter().flat_map(Tool::with_its_base);
        let help = tools.find_map(|tool| self.help_for.get(&tool)).or(self.help.as_ref());
        // A panel-level finding takes the source position of the second y axis, which is what declares a dual axis.
        let anchor =
            panel.source.anchors.get(&subject.axis.unwrap_or(AxisName::Y2)).filter(|_| origin.location.line.is_some());
        Ok(Finding {
            rule: rule.into(),
            severity: self.severity,
            confidence: subject.confidence,
            message: self.message.fill(scope)?,
            evidence,
            help: help.map(|help| help.fill(scope)).transpose()?,
            fix: self.remedy.filter(|remedy| panel.source.fix(*remedy, subject.axis).is_some()),
            panel: index,
            axis: subject.axis,
            region: subject.region.map(in_file),
            boxes: self.focus.into_iter().flat_map(|it| it.boxes(panel)).map(in_file).collect(),
            location: anchor.map_or_else(|| origin.location.clone(), |it| origin.location.clone().at(Some(*it))),
            name: if subject.each == Each::Figure { Name { title: None, ..panel.name() } } else { panel.name() },
            model: None,
        })
    }
}

/// A rule that is ready to run.
pub struct Rule {
    /// The parsed rule file.
    pub file: RuleFile,
    /// The rule file's path and text.
    pub source: TomlFile,
    checks: Vec<CompiledCheck>,
}

impl Rule {
    /// Compiles a rule file. `verify` checks every name and type in its expressions and its examples.
    pub(super) fn compile(source: TomlFile, verify: bool) -> Result<Self, TomlError> {
        let file: RuleFile = source.parse()?;
        let is_plain = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || b"-_".contains(&it);
        let names =
            Vec::from_iter([("an id", &file.id)].into_iter().chain(file.group.iter().map(|it| ("a group", it))));
        if let Some((what, name)) =
            names.into_iter().find(|it| it.1.get_ref().is_empty() || !it.1.get_ref().bytes().all(is_plain))
        {
            return Err(
                source.error_at(name.span().start, format!("{what} takes lower-case letters, digits, `-` and `_`"))
            );
        }
        if file.check.is_empty() {
            return Err(source.error_at(file.id.span().start, "the rule has no `[[check]]`"));
        }
        let check = |check: &file::Check| {
            CompiledCheck::compile(check, &CompileContext { source: &source, each: check.each, verify }, file.severity)
        };
        let checks = file.check.iter().map(check).collect::<Result<_, _>>()?;
        for example in file.example.iter().filter(|_| verify) {
            example.get_ref().panel().map_err(|cause| source.error_at(example.span().start, cause))?;
        }
        Ok(Self { file, source, checks })
    }

    /// The rule's id.
    pub fn id(&self) -> &str {
        self.file.id.get_ref()
    }

    /// The rule's id, followed by its group if it has one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.file.id].into_iter().chain(&self.file.group).map(|it| it.get_ref().as_str())
    }

    pub(super) fn runs_on(&self, each: Each) -> bool {
        self.checks.iter().any(|check| check.each == each)
    }

    /// At most one finding for each subject, from the first check that fires on it.
    pub(super) fn run(&self, subjects: &[Subject]) -> Result<Vec<Finding>, TomlError> {
        let (mut findings, mut fired) = (Vec::new(), Vec::new());
        let failed = |(at, cause): EvaluationError| self.source.error_at(at, cause);
        for check in &self.checks {
            for (at, subject) in subjects.iter().enumerate().filter(|it| it.1.each == check.each) {
                if !fired.contains(&at) && check.fires(subject.scope).map_err(failed)? {
                    findings.push(check.finding(self.id(), subject).map_err(failed)?);
                    fired.push(at);
                }
            }
        }
        Ok(findings)
    }
}
