//! How likely it is that a line of labels is an axis.

use kurbo::Rect;

use super::Finder;
use crate::chart::run::{Label, Run, in_proportion, inner_edge, share};
use crate::stats::usual_gap;

impl Finder<'_> {
    /// The labels with their tick marks, their axis line and their score.
    pub(super) fn run(&self, mut labels: Vec<Label>) -> Run {
        let Self { direction, inward, height, .. } = *self;
        let edge = inner_edge(&labels, inward);
        labels.iter_mut().for_each(|label| label.tick = self.tick(label.place, 0.7 * height, edge));
        let covered = |spine: &Rect| share(&labels, |label| self.is_beside(spine, label));
        let spines = self.spines(&labels);
        let spine = [0.99, 0.7].into_iter().find_map(|least| spines.iter().find(|it| covered(it) > least)).copied();
        let explanation = (labels.len() >= 3).then(|| self.explain(&labels)).flatten();
        let in_order = explanation.as_ref().is_some_and(|it| it.order.is_one_way());
        let fits = explanation.is_some_and(|it| it.scale.is_some()) || self.fit_but_for_one(&labels);
        let gap = usual_gap(labels.iter().map(|label| label.place));
        let back = inner_edge(&labels, -inward);
        let run = Run { direction, inward, labels, height, edge, back, gap, spine, fits, score: 0.0 };
        Run { score: self.score(&run, in_order), ..run }
    }

    /// Whether enough triples of labels fit a scale. A misread label spoils the three that it is in.
    fn fit_but_for_one(&self, labels: &[Label]) -> bool {
        let sound = labels.windows(3).filter(|three| in_proportion(three, self.height)).count();
        let is_unsure = |label: &Label| self.text(label).confidence < 0.95 || label.value.is_none();
        sound > 0 && 2 * sound + 4 >= labels.len() && (sound > 1 || labels.iter().any(is_unsure))
    }

    /// Each sign, from 0 to 1, times its weight. Only the number of labels is unbounded.
    fn score(&self, run: &Run, in_order: bool) -> f64 {
        let Run { labels, fits, spine, .. } = run;
        let count = labels.len();
        // Markers and specks pass for short, doubtful words.
        let doubtful = share(labels, |label| self.text(label).confidence < 0.5 && self.text(label).string.len() < 6);
        // The entries of a legend line up too.
        let keyed = share(labels, |label| self.strokes.has_key(self.text(label).bounds(), self.height));
        let signs = [
            (f64::from(*fits), if count > 3 { 3.5 } else { 2.5 }),
            (f64::from(in_order && !fits || count == 2 && run.is_numeric()), 1.0),
            (f64::from(run.is_even()), 1.5),
            (doubtful, -4.0),
            (run.ticked(), 2.5),
            (f64::from(spine.is_some()), 1.5),
            (f64::from(self.inward == self.direction.usual_inward()), 0.4),
            (keyed, if spine.is_some() && run.ticked() > 0.9 { -1.0 } else { -4.0 }),
            ((run.texts().count() as f64).ln(), 0.7),
        ];
        signs.iter().map(|(amount, weight)| amount * weight).sum()
    }
}
