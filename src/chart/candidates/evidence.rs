//! Scores the evidence that a row or column of labels is an axis.

use kurbo::Rect;

use super::{CandidateFinder, TICK_SLACK};
use crate::chart::candidate::{AxisCandidate, FEWEST_IN_STEP, MAJORITY, TickLabel, in_proportion, inner_edge, share};
use crate::chart::frame::Direction;
use crate::scene::{Role, Text};
use crate::stats::usual_gap;

/// What each feature adds to a candidate's score if all its labels have it.
mod weight {
    /// The values fit a scale. Three may do so by chance.
    pub const SCALE: f64 = 3.5;
    pub const SHORT_SCALE: f64 = 2.5;
    /// The values are monotonic.
    pub const ORDER: f64 = 1.0;
    pub const EVEN: f64 = 1.5;
    pub const TICKS: f64 = 2.5;
    pub const SPINE: f64 = 1.5;
    /// It would be a left or a bottom axis.
    pub const USUAL_SIDE: f64 = 0.4;
    /// The markup or the layout network takes them for tick labels.
    pub const ROLE: f64 = 3.0;
    /// Per factor of e in the number of texts.
    pub const LENGTH: f64 = 0.7;
    /// OCR reads markers and noise as short words of low confidence.
    pub const SPECKS: f64 = -4.0;
    /// The labels have swatches, as in a legend. Along a ticked axis line, those may be short bars instead.
    pub const KEYS: f64 = -4.0;
    pub const KEYS_ON_A_LINE: f64 = -1.0;
    /// Numbers that each have their own colour are a legend without swatches.
    pub const COLOURED: f64 = -8.0;
}

/// A label that sits on top of its gridline has its centre about this many text heights above it.
const ON_TOP: f64 = 1.1;
/// A text is OCR noise if below both this confidence and this length in bytes.
const SPECK: (f64, usize) = (0.5, 6);
/// A label with lower OCR confidence may be the misreading that spoils a scale.
const SURE: f64 = 0.95;

impl CandidateFinder<'_> {
    /// Builds a candidate from labels: finds their tick marks and axis line, and scores them.
    pub(super) fn candidate(&self, mut labels: Vec<TickLabel>) -> AxisCandidate {
        let Self { direction, inward, height, .. } = *self;
        let edge = inner_edge(&labels, inward);
        labels.iter_mut().for_each(|label| label.tick = self.tick(label.place, TICK_SLACK * height, edge));
        self.find_gridlines_below(&mut labels, edge);
        let covered = |spine: &Rect| share(&labels, |label| self.is_beside(spine, label));
        let spines = self.spines(&labels);
        let spine =
            [1.0, MAJORITY].into_iter().find_map(|least| spines.iter().find(|it| covered(it) >= least)).copied();
        let explanation = (labels.len() >= FEWEST_IN_STEP).then(|| self.explain(&labels)).flatten();
        let in_order = explanation.as_ref().is_some_and(|it| it.order.is_one_way());
        let fits = explanation.is_some_and(|it| it.scale.is_some()) || self.fit_but_for_one(&labels);
        let gap = usual_gap(labels.iter().map(|label| label.place));
        let back = inner_edge(&labels, -inward);
        let is_named = share(&labels, |label| self.text(label).role == Some(Role::Tick(Some(self.side)))) > MAJORITY;
        let is_disowned = share(&labels, |label| self.endorsement(label) < 0.0) > MAJORITY;
        let faces_away = |role| matches!(role, Role::Tick(Some(side)) if Direction::of(side) == (direction, -inward));
        let is_opposite = share(&labels, |label| self.text(label).role.is_some_and(faces_away)) > MAJORITY;
        let candidate = AxisCandidate {
            direction,
            inward,
            labels,
            height,
            edge,
            back,
            gap,
            spine,
            fits,
            is_named,
            is_disowned,
            is_opposite,
            score: 0.0,
        };
        AxisCandidate { score: self.score(&candidate, in_order), ..candidate }
    }

    /// News graphics put y labels on top of their gridlines, not at their ends. Takes those gridlines as the ticks.
    fn find_gridlines_below(&self, labels: &mut [TickLabel], edge: f64) {
        let is_unticked =
            self.direction == Direction::Vertical && labels.iter().all(|it| it.value.is_some() && it.tick.is_none());
        if !is_unticked || usual_gap(labels.iter().map(|label| label.place)) < 3.0 * ON_TOP * self.height {
            return;
        }
        let below = |label: &TickLabel| self.tick(label.place - ON_TOP * self.height, TICK_SLACK * self.height, edge);
        let lines: Option<Vec<Rect>> = labels.iter().map(below).collect();
        labels.iter_mut().zip(lines.into_iter().flatten()).for_each(|(label, line)| label.tick = Some(line));
    }

    /// Whether enough consecutive triples of labels fit a scale. One misread label spoils up to three triples.
    fn fit_but_for_one(&self, labels: &[TickLabel]) -> bool {
        let sound = labels.windows(FEWEST_IN_STEP).filter(|three| in_proportion(three, self.height)).count();
        let is_unsure = |label: &TickLabel| self.text(label).confidence < SURE || label.value.is_none();
        sound > 0 && 2 * sound + 4 >= labels.len() && (sound > 1 || labels.iter().any(is_unsure))
    }

    /// 1 if the label's role is a tick on this or an unknown side, -1 if it is not a tick, and otherwise 0.
    fn endorsement(&self, label: &TickLabel) -> f64 {
        match self.text(label).role {
            None => 0.0,
            Some(Role::Tick(side)) => f64::from(side.is_none_or(|side| side == self.side)),
            Some(_) => -1.0,
        }
    }

    fn are_coloured_apart(&self, labels: &[TickLabel]) -> bool {
        let ink = |label: &TickLabel| self.scene.probe.ink(self.text(label).bounds()).filter(|it| it.has_hue());
        let differ = |pair: &[TickLabel]| ink(&pair[0]).zip(ink(&pair[1])).is_some_and(|(a, b)| !a.is_same(b));
        self.direction == Direction::Vertical && labels.len() >= FEWEST_IN_STEP && labels.windows(2).all(differ)
    }

    fn score(&self, candidate: &AxisCandidate, in_order: bool) -> f64 {
        let AxisCandidate { labels, fits, spine, .. } = candidate;
        let (count, is_short) = (labels.len(), labels.len() <= FEWEST_IN_STEP);
        let is_speck = |text: &Text| text.confidence < SPECK.0 && text.string.len() < SPECK.1;
        let keyed = share(labels, |label| self.strokes.has_key(self.text(label).bounds(), self.height));
        let signs = [
            (f64::from(*fits), if is_short { weight::SHORT_SCALE } else { weight::SCALE }),
            (f64::from(in_order && !fits || count < FEWEST_IN_STEP && candidate.is_numeric()), weight::ORDER),
            (f64::from(candidate.is_even()), weight::EVEN),
            (share(labels, |label| is_speck(self.text(label))), weight::SPECKS),
            (candidate.ticked(), weight::TICKS),
            (f64::from(spine.is_some()), weight::SPINE),
            (f64::from(self.inward == self.direction.usual_inward()), weight::USUAL_SIDE),
            (
                f64::from(!candidate.is_ruled() && candidate.is_numeric() && self.are_coloured_apart(labels)),
                weight::COLOURED,
            ),
            (keyed, if spine.is_some() && candidate.is_ticked() { weight::KEYS_ON_A_LINE } else { weight::KEYS }),
            (labels.iter().map(|label| self.endorsement(label)).sum::<f64>() / count as f64, weight::ROLE),
            ((candidate.texts().count() as f64).ln(), weight::LENGTH),
        ];
        signs.iter().map(|(amount, weight)| amount * weight).sum()
    }
}
