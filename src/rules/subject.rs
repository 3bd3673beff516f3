//! What checks are run on: a figure, its panels, and their axes and series, each with its facts.

use kurbo::Rect;

use super::file::Each;
use super::scope::Scope;
use super::{Finding, Rule};
use crate::facts::{self, FigureFacts};
use crate::model::{AxisName, Origin, Panel};
use crate::scene::hull;
use crate::toml_file::TomlError;

/// One thing that a check is run on.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub each: Each,
    pub origin: &'a Origin,
    /// The subject's panel and its index. For a whole figure, the first panel.
    pub panel: (usize, &'a Panel),
    pub axis: Option<AxisName>,
    pub scope: &'a Scope<'a>,
    pub confidence: f64,
    /// The bounding box in the upright figure's coordinates. `Panel::in_file` converts it to the file's.
    pub region: Option<Rect>,
}

/// A figure that rules are run on.
pub(super) struct ExaminedFigure<'a> {
    origin: &'a Origin,
    scope: Scope<'a>,
}

fn run<'a>(rules: impl IntoIterator<Item = &'a Rule>, subjects: &[Subject]) -> Result<Vec<Finding>, TomlError> {
    rules.into_iter().try_fold(Vec::new(), |mut findings, rule| {
        findings.extend(rule.run(subjects)?);
        Ok(findings)
    })
}

impl<'a> ExaminedFigure<'a> {
    pub fn new(panels: &[Panel], origin: &'a Origin) -> Self {
        Self { origin, scope: Scope::empty().with("figure", &FigureFacts::of(panels)) }
    }

    /// Runs the rules' figure-level checks.
    pub fn whole<'r>(
        &self,
        rules: impl IntoIterator<Item = &'r Rule>,
        panels: &[Panel],
    ) -> Result<Vec<Finding>, TomlError> {
        let Some(first) = panels.first() else { return Ok(Vec::new()) };
        let region = first.region.map(|_| hull(panels.iter().filter_map(|it| it.region)));
        let (each, origin, scope) = (Each::Figure, self.origin, &self.scope);
        run(rules, &[Subject { each, origin, panel: (0, first), axis: None, scope, confidence: 1.0, region }])
    }

    /// Runs the rules' axis, panel and series checks on `panel`, which is the panel at `index` or a re-reading of it.
    pub fn panel<'r>(
        &self,
        rules: impl IntoIterator<Item = &'r Rule>,
        index: usize,
        panel: &Panel,
    ) -> Result<Vec<Finding>, TomlError> {
        let (rules, facts) = (Vec::from_iter(rules), facts::measure(panel));
        let scope = self.scope.inner().with("panel", &facts.panel);
        let whole = Subject {
            each: Each::Panel,
            origin: self.origin,
            panel: (index, panel),
            axis: None,
            scope: &scope,
            confidence: facts.panel.confidence,
            region: panel.region,
        };
        let scopes: Vec<Scope> = facts.axes.iter().map(|axis| scope.inner().with("axis", axis)).collect();
        let axes = panel.axes.iter().zip(&facts.axes).zip(&scopes).map(|((axis, facts), scope)| Subject {
            each: Each::Axis,
            axis: Some(axis.name),
            scope,
            confidence: facts.confidence,
            region: axis.placement.as_ref().map(|labels| labels.region).or(panel.region),
            ..whole
        });
        let series =
            if rules.iter().any(|rule| rule.runs_on(Each::Series)) { facts::of_series(panel) } else { Vec::new() };
        let scopes: Vec<Scope> = series.iter().map(|series| scope.inner().with("series", series)).collect();
        let series = scopes.iter().map(|scope| Subject { each: Each::Series, scope, ..whole });
        run(rules, &Vec::from_iter(axes.chain([whole]).chain(series)))
    }
}
