//! Findings against the second look at their panels. What stays in doubt is no finding, and is not clean either.

use std::collections::BTreeSet;

use super::{Rules, rule};
use crate::Figure;
use crate::confirm::Review;
use crate::model::{Doubt, Panel};
use crate::toml_file::Mistake;

impl Rules {
    /// The panels of a figure that some rule fires on, and that have yet to get their second look.
    pub fn accused(&self, figure: &Figure) -> Result<Vec<usize>, Mistake> {
        let open = figure.chart.panels.iter().enumerate().filter(|it| !it.1.is_reviewed);
        let fired = open.map(|(index, panel)| Ok((index, rule::findings(self.iter(), index, panel, &figure.origin)?)));
        fired.filter(|it| !it.as_ref().is_ok_and(|it| it.1.is_empty())).map(|it| it.map(|it| it.0)).collect()
    }

    /// Puts a reviewed panel in the place of the first reading. A rule is in doubt unless it fires on each reading.
    pub fn settle(&self, figure: &mut Figure, index: usize, review: Review) -> Result<(), Mistake> {
        let Review { mut panel, correction, dissent } = review;
        let fired = |panel: &Panel| -> Result<BTreeSet<String>, Mistake> {
            Ok(rule::findings(self.iter(), index, panel, &figure.origin)?.into_iter().map(|it| it.rule).collect())
        };
        let (first, second) = (fired(&figure.chart.panels[index])?, fired(&panel)?);
        let otherwise = dissent.as_ref().and_then(|it| it.panel.as_ref()).map(fired).transpose()?.unwrap_or_default();
        for rule in first.union(&second) {
            let changed = correction.as_ref().filter(|_| first.contains(rule) != second.contains(rule));
            let reason = changed.or(dissent.as_ref().filter(|_| !otherwise.contains(rule)).map(|it| &it.reason));
            panel.doubts.extend(reason.map(|reason| Doubt { rule: rule.clone(), reason: reason.clone() }));
        }
        figure.chart.panels[index] = Panel { is_reviewed: true, ..panel };
        Ok(())
    }
}
