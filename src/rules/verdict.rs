//! Confirms findings against a re-reading of their panels. An unconfirmed finding becomes a `Doubt`: it is not reported
//! as a finding, but the chart does not count as clean either.

use std::collections::BTreeSet;

use super::Rules;
use super::subject::ExaminedFigure;
use crate::confirm::Review;
use crate::model::{Doubt, Figure, Panel};
use crate::toml_file::TomlError;

/// The group whose rules ask for no second reading. They fire often, and on text and colours, which it seldom changes.
const UNCONFIRMED: &str = "clarity";

impl Rules {
    /// The indices of the panels that a rule fires on and that have not been re-read yet.
    pub fn panels_to_review(&self, figure: &Figure) -> Result<Vec<usize>, TomlError> {
        let open = figure.chart.panels.iter().enumerate().filter(|it| !it.1.is_reviewed);
        let examined = ExaminedFigure::new(&figure.chart.panels, &figure.origin);
        let confirmed = || self.running().filter(|rule| rule.names().all(|it| it != UNCONFIRMED));
        let fired = open.map(|(index, panel)| Ok((index, examined.panel(confirmed(), index, panel)?)));
        fired.filter(|it| !it.as_ref().is_ok_and(|it| it.1.is_empty())).map(|it| it.map(|it| it.0)).collect()
    }

    /// Replaces the panel at `index` with its re-reading. A rule is put in doubt unless it fires on every reading.
    pub fn settle(&self, figure: &mut Figure, index: usize, review: Review) -> Result<(), TomlError> {
        let Review { mut panel, correction, alternative } = review;
        let examined = ExaminedFigure::new(&figure.chart.panels, &figure.origin);
        let fired = |panel: &Panel| -> Result<BTreeSet<String>, TomlError> {
            Ok(examined.panel(self.running(), index, panel)?.into_iter().map(|it| it.rule).collect())
        };
        let (first, second) = (fired(&figure.chart.panels[index])?, fired(&panel)?);
        let otherwise =
            alternative.as_ref().and_then(|it| it.panel.as_ref()).map(fired).transpose()?.unwrap_or_default();
        for rule in first.union(&second) {
            let changed = correction.as_ref().filter(|_| first.contains(rule) != second.contains(rule));
            let reason = changed.or(alternative.as_ref().filter(|_| !otherwise.contains(rule)).map(|it| &it.reason));
            panel.doubts.extend(reason.map(|reason| Doubt { rule: rule.clone(), reason: reason.clone() }));
        }
        drop(examined);
        figure.chart.panels[index] = Panel { is_reviewed: true, ..panel };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::axis_table::AxisTable;
    use crate::confirm::Alternative;
    use crate::model::Chart;

    fn panel(chart_type: &str, labels: [&str; 3]) -> Panel {
        let table = json!({"axis": ["y1", "y1", "y1"], "label": labels, "relative_position": [0, 1, 2], "chart_type": chart_type});
        Panel { is_reviewed: false, ..AxisTable::parse(table).unwrap() }
    }

    /// The number of findings and the doubts' reasons after confirming a bar chart whose axis starts at 80.
    fn settled(second: Panel, correction: Option<&str>, otherwise: Option<Option<Panel>>) -> (usize, Vec<String>) {
        let chart = Chart { panels: vec![panel("bar", ["80", "90", "100"])], ..Chart::default() };
        let (rules, mut figure) = (Rules::default(), Figure { origin: Default::default(), chart });
        assert_eq!(rules.panels_to_review(&figure).unwrap(), [0]);
        let alternative = otherwise.map(|panel| Alternative { panel, reason: "alternative".into() });
        rules
            .settle(&mut figure, 0, Review { panel: second, correction: correction.map(Into::into), alternative })
            .unwrap();
        assert!(rules.panels_to_review(&figure).unwrap().is_empty());
        let findings = rules.check(&figure.chart.panels, &figure.origin).unwrap();
        (findings.len(), figure.chart.panels.remove(0).doubts.into_iter().map(|it| it.reason).collect())
    }

    #[test]
    fn a_clarity_finding_asks_for_no_second_reading() {
        let rules = Rules::default().asking_for([UNCONFIRMED.into()]);
        let appearance = serde_json::from_value(json!({"smallest_text": {"text": "Source", "size": 2.0}})).unwrap();
        let panels = vec![Panel { appearance, ..panel("bar", ["0", "10", "20"]) }];
        let figure = Figure { origin: Default::default(), chart: Chart { panels, ..Chart::default() } };
        assert_ne!(rules.check(&figure.chart.panels, &figure.origin).unwrap().len(), 0);
        assert!(rules.panels_to_review(&figure).unwrap().is_empty());
    }

    #[test]
    fn a_finding_stands_only_if_each_reading_gives_it() {
        let bars = || panel("bar", ["80", "90", "100"]);
        assert_eq!(settled(bars(), None, None), (1, vec![]));
        assert_eq!(settled(panel("bar", ["80", "", "100"]), Some("misread"), None), (1, vec![]));
        assert_eq!(settled(panel("bar", ["", "", "100"]), Some("misread"), None), (0, vec!["misread".into()]));
        assert_eq!(
            settled(bars(), None, Some(Some(panel("line", ["80", "90", "100"])))),
            (0, vec!["alternative".into()])
        );
        assert_eq!(settled(bars(), None, Some(None)), (0, vec!["alternative".into()]));
    }
}
