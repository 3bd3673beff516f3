//! One rule: compiled from its file, and run on a panel's facts.

use std::collections::BTreeMap;

use kurbo::Rect;

use super::expression::{Expression, Failure, Site, Template};
use super::file::{self, Each, RuleFile};
use super::scope::Scope;
use super::{Finding, Severity};
use crate::axis_table::Region;
use crate::facts;
use crate::model::{self, AxisName, Name, Panel, Remedy};
use crate::read::{Origin, Tool};
use crate::toml_file::{Mistake, Source};

struct Check {
    each: Each,
    severity: Severity,
    when: Expression,
    unless: Vec<Expression>,
    message: Template,
    evidence: Vec<(Option<Expression>, Template)>,
    help: Option<Template>,
    help_for: BTreeMap<Tool, Template>,
    remedy: Option<Remedy>,
}

impl Check {
    fn compile(check: &file::Check, site: &Site, severity: Severity) -> Result<Self, Mistake> {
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
        })
    }

    fn fires(&self, scope: &Scope) -> Result<bool, Failure> {
        let fires = self.when.holds(scope)?;
        self.unless.iter().try_fold(fires, |fires, unless| Ok(fires && !unless.holds(scope)?))
    }

    fn finding(&self, rule: &str, subject: &Subject, origin: &Origin) -> Result<Finding, Failure> {
        let (scope, mut evidence) = (subject.scope, Vec::new());
        for (when, say) in &self.evidence {
            if when.as_ref().map_or(Ok(true), |when| when.holds(scope))? {
                evidence.push(say.fill(scope)?);
            }
        }
        let mut tools = origin.tool.into_iter().flat_map(Tool::with_its_base);
        let help = tools.find_map(|tool| self.help_for.get(&tool)).or(self.help.as_ref());
        // A finding on a whole panel points at its second axis, which is what a dual axis is declared by.
        let anchor = subject
            .source
            .anchors
            .get(&subject.axis.unwrap_or(AxisName::Y2))
            .filter(|_| origin.location.line.is_some());
        Ok(Finding {
            rule: rule.into(),
            severity: self.severity,
            confidence: subject.confidence,
            message: self.message.fill(scope)?,
            evidence,
            help: help.map(|help| help.fill(scope)).transpose()?,
            fix: self.remedy.filter(|remedy| subject.source.fix(*remedy, subject.axis).is_some()),
            panel: subject.panel,
            axis: subject.axis,
            region: subject.region.map(|it| Region::from(it).0),
            location: anchor.map_or_else(|| origin.location.clone(), |it| origin.location.clone().at(Some(*it))),
            name: subject.name.clone(),
            model: None,
        })
    }
}

/// What a check is run on: one axis of a panel, or the panel as a whole.
#[derive(Clone, Copy)]
struct Subject<'a> {
    panel: usize,
    name: &'a Name,
    source: &'a model::Source,
    axis: Option<AxisName>,
    scope: &'a Scope<'a>,
    confidence: f64,
    region: Option<Rect>,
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
    /// Compiles a rule file. `verify` checks every name and type in its expressions and its examples.
    pub(super) fn compile(source: Source, verify: bool) -> Result<Self, Mistake> {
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
            Check::compile(check, &Site { source: &source, each: check.each, verify }, file.severity)
        };
        let checks = file.check.iter().map(check).collect::<Result<_, _>>()?;
        for example in file.example.iter().filter(|_| verify) {
            example.get_ref().panel().map_err(|cause| source.mistake(example.span().start, cause))?;
        }
        Ok(Self { file, source, checks })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        self.file.id.get_ref()
    }

    /// At most one finding for each subject, from the first check that fires on it.
    fn run(&self, subjects: &[Subject], origin: &Origin) -> Result<Vec<Finding>, Failure> {
        let mut findings: Vec<Finding> = Vec::new();
        for check in &self.checks {
            for subject in subjects.iter().filter(|it| it.axis.is_some() == (check.each == Each::Axis)) {
                if findings.iter().all(|known| known.axis != subject.axis) && check.fires(subject.scope)? {
                    findings.push(check.finding(self.id(), subject, origin)?);
                }
            }
        }
        Ok(findings)
    }
}

/// What some rules find in the panel with that index in its figure.
pub fn findings<'a>(
    rules: impl IntoIterator<Item = &'a Rule>,
    index: usize,
    panel: &Panel,
    origin: &Origin,
) -> Result<Vec<Finding>, Mistake> {
    let (facts, name) = (facts::measure(panel), panel.name());
    let scope = Scope::empty().with("panel", &facts.panel);
    let scopes: Vec<Scope> = facts.axes.iter().map(|axis| scope.inner().with("axis", axis)).collect();
    let in_file = |region: Option<Rect>| region.map(|it| panel.in_file(it));
    let whole = Subject {
        panel: index,
        name: &name,
        source: &panel.source,
        axis: None,
        scope: &scope,
        confidence: facts.panel.confidence,
        region: in_file(panel.region),
    };
    let axes = panel.axes.iter().zip(&facts.axes).zip(&scopes).map(|((axis, facts), scope)| Subject {
        axis: Some(axis.name),
        scope,
        confidence: facts.confidence,
        region: in_file(axis.placement.as_ref().map(|labels| labels.region).or(panel.region)),
        ..whole
    });
    let (subjects, mut findings) = (Vec::from_iter(axes.chain([whole])), Vec::new());
    for rule in rules {
        findings.extend(rule.run(&subjects, origin).map_err(|(at, cause)| rule.source.mistake(at, cause))?);
    }
    Ok(findings)
}
