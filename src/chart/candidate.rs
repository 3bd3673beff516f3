//! A row or column of aligned labels that may be an axis.

use kurbo::Rect;

use super::frame::{Direction, Span};
use crate::scale::Scale;
use crate::stats::usual_gap;

/// Labels are centred on their ticks only to within about this fraction of the text height.
pub const PLACEMENT_SLACK: f64 = 0.45;
/// A candidate has a property if this fraction of its labels do. The rest may be misread or hidden by marks.
pub const MAJORITY: f64 = 0.65;
/// The fewest labels that can show even spacing or a scale, since any two fit.
pub const FEWEST_IN_STEP: usize = 3;
/// Labels count as evenly spaced if their `unevenness` is below this.
const EVEN: f64 = 0.07;
/// `(multiple of the median gap, cost)`. A label that OCR missed leaves a double or triple gap, which costs little.
const MISSED_LABELS: [(f64, f64); 3] = [(1.0, 0.0), (2.0, 0.12), (3.0, 0.2)];
/// The cap on the cost of one gap.
const WORST_MISS: f64 = 0.5;

/// One label of a candidate, in the axis frame (see [`Direction`]).
#[derive(Debug, Clone)]
pub struct TickLabel {
    /// Indices into the scene's texts, in reading order.
    pub lines: Vec<usize>,
    pub bounds: Rect,
    /// Its position along the axis.
    pub place: f64,
    pub value: Option<f64>,
    /// Its tick mark or gridline.
    pub tick: Option<Rect>,
}

/// A row or column of labels that may be the axis of a plot on one side of it. Coordinates are in the axis frame.
#[derive(Debug, Clone)]
pub struct AxisCandidate {
    pub direction: Direction,
    /// 1 or -1: the sign of y that points from the labels into the plot.
    pub inward: f64,
    pub labels: Vec<TickLabel>,
    /// The height of the labels' text.
    pub height: f64,
    /// The y of the labels' side that faces the plot.
    pub edge: f64,
    /// The y of the labels' side that faces away from the plot.
    pub back: f64,
    /// The median distance between neighbouring labels.
    pub gap: f64,
    /// The axis line, or the edge of the panel.
    pub spine: Option<Rect>,
    /// Whether the labels' values and positions fit a scale.
    pub fits: bool,
    /// Whether most labels have the role of a tick label on this very side.
    pub is_named: bool,
    /// Whether most labels have a role other than tick label.
    pub is_disowned: bool,
    /// Whether most labels have the role of a tick label on the opposite side, and so belong to a neighbouring plot.
    pub is_opposite: bool,
    /// The weight of the evidence. A clear axis has 5 or more.
    pub score: f64,
}

impl AxisCandidate {
    /// The y at which the plot starts: the axis line, or else the labels' inner edge.
    pub fn boundary(&self) -> f64 {
        self.spine.map_or(self.edge, |spine| spine.center().y)
    }

    /// The distance outward from the labels to a span of y, in text heights. Negative if the span is not beyond them.
    pub fn clearance(&self, beyond: Span) -> f64 {
        (self.back * self.inward - beyond.facing(self.inward).end) / self.height
    }

    /// Converts a y in this axis's frame to a position along the perpendicular axis.
    pub fn in_crossing(&self, across: f64) -> f64 {
        across * self.direction.usual_inward()
    }

    /// From the first label to the last.
    pub fn labelled(&self) -> Span {
        Span { start: self.labels[0].place, end: self.labels[self.labels.len() - 1].place }
    }

    /// The extent of the axis line. Without one, the labels' extent plus half a gap each way, unless a vertical scale.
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

    /// Whether it is clearly a value axis: ruled and fitting a scale, or numeric with ticks.
    pub fn is_scale(&self) -> bool {
        self.is_ruled() && (self.fits || self.is_numeric() && self.is_ticked())
    }

    /// Whether each label of `other` is at the same position as one of this candidate's.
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

/// The mean deviation of the gaps from the median gap, as a fraction of it. Double and triple gaps cost little.
pub fn unevenness(places: &[f64]) -> f64 {
    let gap = usual_gap(places.iter().copied());
    let miss = |pair: &[f64]| {
        let ratio = (pair[1] - pair[0]) / gap;
        MISSED_LABELS.iter().map(|(times, cost)| (ratio - times).abs() + cost).fold(WORST_MISS, f64::min)
    };
    places.windows(2).map(miss).sum::<f64>() / (places.len() - 1) as f64
}

/// Whether all labels have values that fit one linear or log scale. `height` is the text height.
pub fn in_proportion(labels: &[TickLabel], height: f64) -> bool {
    let Some(ticks) = labels.iter().map(|it| Some((it.value?, it.place))).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let logs: Vec<_> = ticks.iter().map(|(value, place)| (value.ln(), *place)).collect();
    [ticks, logs].iter().any(|ticks| Scale::linear_within(ticks, PLACEMENT_SLACK * height).is_some())
}
