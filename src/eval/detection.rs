//! Metrics for misleader detection: the Misviz paper's six, the false alarm rate, and per-rule precision and recall.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::Serialize;

use super::{percent, shown};
use crate::rules::misleader;

/// A detector's prediction for one chart, with the ground truth.
#[derive(Debug, Clone)]
pub struct Verdict {
    /// The rules that should fire.
    pub truth: BTreeSet<&'static str>,
    /// The rules that fired.
    pub predicted: BTreeSet<String>,
    /// Whether the detector could read the chart.
    pub read: bool,
}

/// One rule's scores, in percent. `None` where the denominator is zero.
#[derive(Debug, PartialEq, Serialize)]
struct RuleScore {
    precision: Option<f64>,
    recall: Option<f64>,
    /// How many charts are labelled with the rule's misleader.
    support: usize,
    predicted: usize,
}

/// Counts of charts, and percentages. As in the paper's code, a ratio with a zero denominator is 0.
#[derive(Debug, Serialize)]
pub struct Scores {
    charts: usize,
    misleading: usize,
    clean: usize,
    not_read: usize,
    accuracy: f64,
    precision: f64,
    recall: f64,
    f1: f64,
    em: f64,
    pm: f64,
    false_alarms: f64,
    #[serde(serialize_with = "as_object")]
    rules: Vec<(&'static str, RuleScore)>,
}

fn as_object<S: serde::Serializer>(rules: &[(&str, RuleScore)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(rules.iter().map(|(id, score)| (id, score)))
}

impl Scores {
    /// An unreadable chart counts as predicted clean, as in the paper, and also in `not_read`.
    pub fn of(verdicts: &[Verdict]) -> Self {
        let count = |is: &dyn Fn(&Verdict) -> bool| verdicts.iter().filter(|it| is(it)).count();
        let share = |part, whole| percent(part, whole).unwrap_or(0.0);
        let is_partial =
            |it: &Verdict| !it.predicted.is_empty() && it.predicted.iter().all(|rule| it.truth.contains(rule.as_str()));
        let (charts, misleading) = (verdicts.len(), count(&|it| !it.truth.is_empty()));
        let caught = count(&|it| !it.truth.is_empty() && !it.predicted.is_empty());
        let alarms = count(&|it| it.truth.is_empty() && !it.predicted.is_empty());
        let (clean, wrong) = (charts - misleading, alarms + misleading - caught);
        // Macro F1 over the classes misleading and clean, omitting one that is neither labelled nor predicted.
        let classes = [caught, clean - alarms].into_iter().filter(|right| right + wrong > 0);
        let classes: Vec<f64> = classes.map(|right| (2 * right) as f64 / (2 * right + wrong) as f64).collect();
        let rule = |id: &'static str| {
            let (support, predicted) = (count(&|it| it.truth.contains(id)), count(&|it| it.predicted.contains(id)));
            let hits = count(&|it| it.truth.contains(id) && it.predicted.contains(id));
            (id, RuleScore { precision: percent(hits, predicted), recall: percent(hits, support), support, predicted })
        };
        Self {
            charts,
            misleading,
            clean,
            not_read: count(&|it| !it.read),
            accuracy: share(charts - wrong, charts),
            precision: share(caught, caught + alarms),
            recall: share(caught, misleading),
            f1: (10_000.0 * classes.iter().sum::<f64>() / classes.len().max(1) as f64).round() / 100.0,
            em: share(count(&|it| is_partial(it) && it.predicted.len() == it.truth.len()), misleading),
            pm: share(count(&is_partial), misleading),
            false_alarms: share(alarms, clean),
            rules: misleader::ALL.iter().map(|it| rule(it.id)).collect(),
        }
    }
}

impl Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { charts, misleading, clean, not_read, .. } = self;
        writeln!(out, "Charts scored: {charts} ({misleading} misleading, {clean} clean). Not read: {not_read}.\n")?;
        let figures = [
            ("Accuracy", self.accuracy),
            ("Precision", self.precision),
            ("Recall", self.recall),
            ("Macro F1", self.f1),
            ("Exact match", self.em),
            ("Partial match", self.pm),
            ("False alarms", self.false_alarms),
        ];
        figures.iter().try_for_each(|(name, figure)| writeln!(out, "{name:13}  {figure:5.1}"))?;
        writeln!(out, "\n{:27}  Charts  Named  Precision  Recall", "Rule")?;
        self.rules.iter().try_for_each(|(id, RuleScore { precision, recall, support, predicted })| {
            writeln!(out, "{id:27}  {support:6}  {predicted:5}  {:>9}  {:>6}", shown(*precision), shown(*recall))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_metrics() {
        let cases: [(&[&str], &[&str]); 7] = [
            (&["3d"], &["3d"]),
            (&["3d", "dual-axis"], &["dual-axis"]),
            (&["3d"], &["3d", "dual-axis"]),
            (&["item-order"], &[]),
            (&[], &["3d"]),
            (&[], &[]),
            (&[], &[]),
        ];
        let verdicts = cases.map(|(truth, predicted)| Verdict {
            truth: truth.iter().copied().collect(),
            predicted: predicted.iter().map(|it| it.to_string()).collect(),
            read: true,
        });
        let it = Scores::of(&verdicts);
        assert_eq!(
            [it.accuracy, it.precision, it.recall, it.f1, it.em, it.pm, it.false_alarms],
            [71.43, 75.0, 75.0, 70.83, 25.0, 50.0, 33.33]
        );
        let of = |id| &it.rules.iter().find(|rule| rule.0 == id).unwrap().1;
        assert_eq!(
            *of("dual-axis"),
            RuleScore { precision: Some(50.0), recall: Some(100.0), support: 1, predicted: 2 }
        );
        assert_eq!((of("item-order").precision, of("item-order").recall), (None, Some(0.0)));
    }
}
