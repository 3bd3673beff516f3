//! Cuts a row or column of labels where the next panel starts, and trims text that is aligned with it by chance.

use kurbo::Rect;

use super::CandidateFinder;
use crate::chart::candidate::{
    FEWEST_IN_STEP, PLACEMENT_SLACK, TickLabel, in_proportion, inner_edge, places, share, unevenness,
};
use crate::chart::frame::Direction;

/// Two gaps are equal if within this fraction of each other, or within half a text height.
const SAME_GAP: f64 = 0.08;
/// An end label is evenly spaced if its gap is within this fraction of the previous gap.
const IN_STEP: f64 = 0.15;
/// In text heights: `(largest gap between the lines of one label, smallest gap between two labels)`.
const LINE_GAP: (f64, f64) = (0.95, 1.1);
/// The most lines in one label of a column.
const MOST_LINES: usize = 3;
/// Lines are joined only in a column where more than this fraction of the texts are not values.
const WORDY: f64 = 0.4;
/// For joined lines: `(highest unevenness of an extra candidate, least drop in unevenness to replace the lines)`.
const EVEN_WHEN_JOINED: (f64, f64) = (0.05, 0.03);
/// At most this many texts are dropped from each end.
const MOST_TRIMMED: usize = 2;

impl CandidateFinder<'_> {
    /// The sequences of two or more labels that could each be one axis. They may overlap.
    pub(super) fn split(&self, labels: Vec<TickLabel>) -> Vec<Vec<TickLabel>> {
        let spines = self.spines(&labels);
        let mut pieces = vec![Vec::new()];
        for (at, label) in labels.iter().enumerate() {
            if at > 0 && !self.goes_on(&labels, at - 1, &spines) {
                pieces.push(Vec::new());
            }
            pieces.last_mut().expect("never empty").push(label.clone());
        }
        // Irregular dates and multi-line labels get cut apart above, so also offer the uncut sequence.
        if pieces.len() > 1 {
            pieces.extend(
                self.stacked(&labels)
                    .filter(|it| it.len() >= FEWEST_IN_STEP && unevenness(&places(it)) < EVEN_WHEN_JOINED.0),
            );
            if self.explain(&labels).is_some_and(|it| it.scale.is_some() && it.ticks.len() > FEWEST_IN_STEP) {
                pieces.push(labels);
            }
        }
        pieces.into_iter().map(|piece| self.trimmed(piece)).filter(|piece| piece.len() > 1).collect()
    }

    /// Whether labels `at` and `at + 1` are on one axis, judged by the axis line, else the values, else the spacing.
    fn goes_on(&self, labels: &[TickLabel], at: usize, spines: &[Rect]) -> bool {
        let (this, next) = (&labels[at], &labels[at + 1]);
        let [own, other] = [this, next].map(|label| spines.iter().find(|spine| self.is_beside(spine, label)));
        if own.is_some_and(|it| self.is_beside(it, next)) || other.is_some_and(|it| self.is_beside(it, this)) {
            return true;
        }
        // Whether the three labels from `at + shift` fit a scale. `None` if there are not three.
        let fit_from = |shift: isize| {
            Some(in_proportion(labels.get(at.checked_add_signed(shift)?..)?.get(..FEWEST_IN_STEP)?, self.height))
        };
        if [-1, 0].map(fit_from).contains(&Some(true)) {
            return true;
        }
        let gap_from = |shift: isize| {
            let from = at.checked_add_signed(shift)?;
            Some(labels.get(from + 1)?.place - labels[from].place)
        };
        let (gap, around) = (next.place - this.place, [-1, 1].map(gap_from));
        let is = |times: f64, other: &f64| (gap - times * other).abs() < (SAME_GAP * gap).max(self.height / 2.0);
        let is_even = around.iter().flatten().any(|other| is(1.0, other));
        let [ends_a_scale, starts_a_scale] = [-2, 1].map(|shift| fit_from(shift) == Some(true));
        let turns_back = || (this.value > next.value) == (labels[at - 1].value < this.value);
        match (own, other) {
            (Some(_), Some(_)) => is_even && this.value.is_none() && next.value.is_none(),
            _ if is_even => !(ends_a_scale && starts_a_scale && turns_back()),
            (None, None) if ends_a_scale || starts_a_scale => false,
            // A double or half gap means a missed label. With no neighbouring gaps, the two labels stay together.
            (None, None) => around.iter().flatten().all(|other| is(2.0, other) || is(0.5, other)),
            _ => false,
        }
    }

    /// Joins the lines of multi-line labels in a column. `None` if there are none to join.
    fn stacked(&self, labels: &[TickLabel]) -> Option<Vec<TickLabel>> {
        let mut joined: Vec<TickLabel> = Vec::new();
        for label in labels.iter().rev() {
            match joined.last_mut() {
                Some(above)
                    if above.bounds.x0 - label.bounds.x1 < LINE_GAP.0 * self.height
                        && above.lines.len() < MOST_LINES =>
                {
                    above.lines.extend(&label.lines);
                    above.bounds = above.bounds.union(label.bounds);
                    (above.place, above.value) = (above.bounds.center().x, None);
                }
                _ => joined.push(label.clone()),
            }
        }
        joined.reverse();
        let is_column_of_words =
            self.direction == Direction::Vertical && share(labels, |it| it.value.is_none()) > WORDY;
        (is_column_of_words && joined.len() < labels.len() && joined.len() > 1).then_some(joined)
    }

    /// Joins multi-line labels, and drops a title, an offset or a corner label that happens to line up at either end.
    fn trimmed(&self, labels: Vec<TickLabel>) -> Vec<TickLabel> {
        let has_clear_gaps = |it: &Vec<TickLabel>| {
            it.windows(2).all(|pair| pair[1].bounds.x0 - pair[0].bounds.x1 > LINE_GAP.1 * self.height)
        };
        let is_better = |joined: &Vec<TickLabel>| {
            unevenness(&places(joined)) + EVEN_WHEN_JOINED.1 < unevenness(&places(&labels))
                && (joined.len() >= FEWEST_IN_STEP || has_clear_gaps(joined))
        };
        let mut labels = (labels.len() >= FEWEST_IN_STEP)
            .then(|| self.stacked(&labels))
            .flatten()
            .filter(is_better)
            .unwrap_or(labels);
        for _ in 0..2 * MOST_TRIMMED {
            labels.reverse();
            let [.., a, b, c, end] = labels.as_slice() else { continue };
            let step = |from: &TickLabel, to: &TickLabel| (to.place - from.place).abs();
            let in_step = (step(c, end) / step(b, c) - 1.0).abs() < IN_STEP;
            let rest = [a.clone(), b.clone(), c.clone()];
            let belongs = in_proportion(&[b.clone(), c.clone(), end.clone()], self.height);
            let edge = inner_edge(&rest, self.inward);
            let is_ticked = |label: &TickLabel| self.tick(label.place, PLACEMENT_SLACK * self.height, edge).is_some();
            // A page number may continue the spacing, but it lacks the tick mark that the labels have.
            let is_apart = !in_step || rest.iter().all(is_ticked) && !is_ticked(end) && self.text(end).is_exact();
            if is_apart && !belongs && in_proportion(&rest, self.height) && (end.value.is_none() || !is_ticked(end)) {
                labels.pop();
            }
        }
        labels
    }
}
