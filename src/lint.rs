//! The library's entry point: from a file's bytes to its findings.

use std::path::PathBuf;

use crate::confirm;
use crate::model::Figure;
use crate::pipeline::{Purpose, chart_of};
use crate::read::{self, ReadError};
use crate::rules::{Finding, Rules};
use crate::toml_file::TomlError;
use crate::unknown_name::UnknownName;

/// Why a file could not be linted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is damaged, too large, or in no known format.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A rule file is invalid, or one of its expressions failed on a chart.
    #[error(transparent)]
    Rule(#[from] TomlError),
    /// The settings name a rule or a group that does not exist.
    #[error(transparent)]
    UnknownRule(#[from] UnknownName),
}

/// Which rules run. The default is the built-in rules that are on by default.
#[derive(Default)]
pub struct Settings {
    rules: Rules,
}

impl Settings {
    /// Also runs the rule files in `rule_folders`, and the optional rules that `extend_select` names by id or by group.
    pub fn new(rule_folders: &[PathBuf], extend_select: &[&str]) -> Result<Self, Error> {
        let rules = Rules::load(rule_folders)?;
        extend_select.iter().try_for_each(|name| rules.require(name))?;
        Ok(Self { rules: rules.asking_for(extend_select.iter().map(|name| name.to_string())) })
    }
}

/// One picture, page, slide's chart or notebook output, with what the rules found in it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LintedFigure {
    /// Where it is in its file, and what was read of it.
    pub figure: Figure,
    /// Its faults, but for those that the figure's own keywords allow.
    pub findings: Vec<Finding>,
}

impl LintedFigure {
    /// Whether every chart in it was read. If not, an empty list of findings does not mean that it is clean, and
    /// [`Chart::gaps`](crate::model::Chart::gaps) gives the reasons.
    pub fn is_fully_read(&self) -> bool {
        !self.figure.chart.has_gaps()
    }
}

/// Reads every figure in a file, and runs the rules on each. The format is told from the content.
pub fn lint(bytes: &[u8], settings: &Settings) -> Result<Vec<LintedFigure>, Error> {
    let check = |figure: Figure| {
        let mut findings = settings.rules.check(&figure.chart.panels, &figure.origin)?;
        findings.retain(|finding| !figure.origin.allows.contains(&finding.rule));
        Ok(LintedFigure { figure, findings })
    };
    confirmed_figures(bytes, &settings.rules)?.into_iter().map(check).collect()
}

/// Only reads the figures, as [`lint`] does before it runs the default rules.
pub fn figures(bytes: &[u8]) -> Result<Vec<Figure>, Error> {
    confirmed_figures(bytes, &Rules::default())
}

/// The figures of a file. Each panel that a rule fires on has been read a second time, to confirm the finding.
fn confirmed_figures(bytes: &[u8], rules: &Rules) -> Result<Vec<Figure>, Error> {
    let mut reviewed = Vec::new();
    read::figures(bytes, &mut |origin, content| {
        let chart = chart_of(&content, &origin, Purpose::Findings, |_| {})?;
        let figure = Figure::new(origin, chart);
        let flagged = rules.panels_to_review(&figure);
        let review = |&index: &usize| Ok((index, confirm::review(&content, &figure.chart.panels[index])?));
        let reviews: Result<Vec<_>, ReadError> = flagged.iter().flatten().map(review).collect();
        let reviews = reviews?;
        reviewed.push(flagged.map(|_| (figure, reviews)));
        Ok(())
    })?;
    let settle = |reviewed: Result<(Figure, Vec<_>), TomlError>| {
        let (mut figure, reviews) = reviewed?;
        reviews.into_iter().try_for_each(|(index, review)| rules.settle(&mut figure, index, review))?;
        Ok(figure)
    };
    reviewed.into_iter().map(settle).collect()
}
