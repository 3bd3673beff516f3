//! A run of aligned labels, taken as an axis.

use kurbo::Rect;

use super::frame::{Direction, Span};
use crate::scale::Scale;
use crate::stats::usual_gap;

/// Labels are centred on their ticks only to within about this share of their height.
pub const PLACEMENT_SLACK: f64 = 0.45;
/// What holds of this share of its labels holds of a run. The rest were misread, or lie behind marks.
pub const MAJORITY: f64 = 0.65;
/// The fewest labels that can be said to be in step or in proportion.
pub const FEWEST_IN_STEP: usize = 3;
/// Labels are evenly spaced if their gaps are off by less than this share, on average.
const EVEN: f64 = 0.07;
/// A gap of so many usual ones, as a missed label leaves, counts as off by so much. No gap counts for over a half.
const MISSED_LABELS: [(f64, f64); 3] = [(1.0, 0.0), (2.0, 0.12), (3.0, 0.2)];
const WORST_MISS: f64 = 0.5;

/// One label of a run, in the run's frame.
#[derive(Debug, Clone)]
pub struct TickLabel {
    /// Indices into the scene's texts, in reading order.
    pub lines: Vec<usize>,
    pub bounds: Rect,
    /// Its place along the axis.
    pub place: f64,
    pub value: Option<f64>,
    /// The tick mark or gridline that it names.
    pub tick: Option<Rect>,
}

/// Labels in a row or a column, taken as an axis whose plot lies on one side of it.
#[derive(Debug, Clone)]
pub struct AxisCandidate {
    pub direction: Direction,
    /// The sign of the frame's y that points into the plot.
    pub inward: f64,
    pub labels: Vec<TickLabel>,
    /// The height of the labels' text.
    pub height: f64,
    /// The labels' side that faces the plot.
    pub edge: f64,
    /// Their other side.
    pub back: f64,
    /// The usual distance from one label to the next.
    pub gap: f64,
    /// The axis line, or the edge of the panel.
    pub spine: Option<Rect>,
    /// Whether the labels are values that a scale puts where they are.
    pub fits: bool,
    /// Whether the layout network takes most of them for the tick labels of just this side.
    pub is_named: bool,
    /// Whether most of them are known for something else than tick labels.
    pub is_disowned: bool,
    /// Whether the layout network takes most of them for the labels of the plot on their other side.
    pub is_opposite: bool,
    /// The weight of the evidence. A clear axis has 5 or more.
    pub score: f64,
}

impl AxisCandidate {
    /// Where the plot starts.
    pub fn boundary(&self) -> f64 {
        self.spine.map_or(self.edge, |spine| spine.center().y)
    }

    /// How far out from the labels something in their frame starts, in their heights.
    pub fn clearance(&self, beyond: Span) -> f64 {
        (self.back * self.inward - beyond.facing(self.inward).end) / self.height
    }

    /// A place across it as a place along an axis of the other direction.
    pub fn in_crossing(&self, across: f64) -> f64 {
        across * self.direction.usual_inward()
    }

    /// From the first label to the last.
    pub fn labelled(&self) -> Span {
        Span { start: self.labels[0].place, end: self.labels[self.labels.len() - 1].place }
    }

    /// The axis line's extent, or else the labels' with the room that categories take.
    pub fn span(&self) -> Span {
        let Span { start, end } = self.labelled();
        let room = if self.fits && self.direction == Direction::Vertical { 0.0 } else { self.gap / 2.0 };
        self.spine.map_or(Span { start: start - room, end: end + room }, |spine| Span {
            start: spine.x0.min(start),
            end: spine.x1.max(end),
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = usize> + '_ {
        self.labels.iter().flat_map(|label| label.lines.iter().copied())
    }

    pub fn ticked(&self) -> f64 {
        share(&self.labels, |label| label.tick.is_some())
    }

    /// Whether most labels have a tick mark or a gridline.
    pub fn is_ticked(&self) -> bool {
        self.ticked() > MAJORITY
    }

    /// Whether an axis line, tick marks or gridlines go with the labels.
    pub fn is_ruled(&self) -> bool {
        self.spine.is_some() || self.is_ticked()
    }

    /// Whether it is plainly an axis of values: ruled, and in proportion or at least in step.
    pub fn is_scale(&self) -> bool {
        self.is_ruled() && (self.fits || self.is_numeric() && self.is_ticked())
    }

    /// Whether each label of another run stands level with one of its own.
    pub fn is_level_with(&self, other: &Self) -> bool {
        let has_twin =
            |label: &TickLabel| self.labels.iter().any(|own| (own.place - label.place).abs() < self.height / 2.0);
        other.labels.iter().all(has_twin)
    }

    pub fn is_numeric(&self) -> bool {
        share(&self.labels, |label| label.value.is_some()) > MAJORITY
    }

    /// Whether the labels are evenly spaced, but for a few that are missing.
    pub fn is_even(&self) -> bool {
        self.labels.len() >= FEWEST_IN_STEP && unevenness(&places(&self.labels)) < EVEN
    }
}

pub fn places(labels: &[TickLabel]) -> Vec<f64> {
    labels.iter().map(|label| label.place).collect()
}

pub fn share(labels: &[TickLabel], test: impl Fn(&TickLabel) -> bool) -> f64 {
    labels.iter().filter(|label| test(label)).count() as f64 / labels.len() as f64
}

pub fn inner_edge(labels: &[TickLabel], inward: f64) -> f64 {
    labels.iter().map(|label| Span::across(label.bounds).facing(inward).end).fold(f64::MIN, f64::max) * inward
}

/// How far the gaps are, on average, from being the usual gap. A gap of twice or thrice that costs a little.
pub fn unevenness(places: &[f64]) -> f64 {
    let gap = usual_gap(places.iter().copied());
    let miss = |pair: &[f64]| {
        let ratio = (pair[1] - pair[0]) / gap;
        MISSED_LABELS.iter().map(|(times, cost)| (ratio - times).abs() + cost).fold(WORST_MISS, f64::min)
    };
    places.windows(2).map(miss).sum::<f64>() / (places.len() - 1) as f64
}

/// Whether three labels are values at their true places on a linear or a log scale.
pub fn in_proportion(labels: &[TickLabel], height: f64) -> bool {
    let Some(ticks) = labels.iter().map(|it| Some((it.value?, it.place))).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let logs: Vec<_> = ticks.iter().map(|(value, place)| (value.ln(), *place)).collect();
    [ticks, logs].iter().any(|ticks| Scale::linear_within(ticks, PLACEMENT_SLACK * height).is_some())
}
