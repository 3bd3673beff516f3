//! An axis as a ruler: the value at any position on it.

use crate::label::{Kind, Offset, is_year};
use crate::model::{Axis, AxisName};
use crate::scale::{Explanation, Scale};
use crate::stats::range;

/// An axis with its declared scale, or else the most innocent explanation of its labels.
pub struct CalibratedAxis<'a> {
    pub axis: &'a Axis,
    pub explanation: Option<Explanation>,
    pub offset: Offset,
}

impl<'a> CalibratedAxis<'a> {
    pub fn new(axis: &'a Axis) -> Self {
        let doubtful = axis.legible().filter(|tick| tick.label.confidence < 0.9).count();
        let explanation = match axis.declared {
            Some(scale) => Explanation::declared(scale, &Vec::from_iter(axis.ticks.iter().map(|tick| tick.position))),
            None => Explanation::of_ticks(&axis.ticks, axis.slack(), doubtful.min(axis.ticks.len() / 4)),
        };
        Self { axis, explanation, offset: Offset::parse(&axis.offset).unwrap_or(Offset::NONE) }
    }

    pub fn slack(&self) -> f64 {
        self.axis.slack()
    }

    /// The value and the position of each label that has a value, before the offset.
    pub fn ticks(&self) -> &[(f64, f64)] {
        self.explanation.as_ref().map_or(&[], |it| &it.ticks)
    }

    pub fn scale(&self) -> Option<Scale> {
        self.explanation.as_ref()?.scale
    }

    pub fn kind(&self) -> Option<Kind> {
        Some(self.explanation.as_ref()?.reading.kind)
    }

    pub fn with_offset(&self, printed: f64) -> f64 {
        printed * self.offset.factor + self.offset.shift
    }

    pub fn value_at(&self, position: f64) -> Option<f64> {
        self.scale()?.value(position).map(|printed| self.with_offset(printed))
    }

    /// The value at a position, by the scale or else by the two labels around it, as a reader would take it.
    pub fn read_off(&self, position: f64) -> Option<f64> {
        let is_ordered = self.explanation.as_ref()?.order.is_one_way() && self.kind() == Some(Kind::Number);
        let between = || {
            let after = self.ticks().partition_point(|tick| tick.1 < position).clamp(1, self.ticks().len().max(2) - 1);
            let ((a, from), (b, to)) = (*self.ticks().get(after - 1)?, *self.ticks().get(after)?);
            // On a curved scale, the value is the one whose place this is.
            let (mut low, mut high) = (a - (b - a) * 0.999, b + (b - a));
            let Some(scale) = self.scale() else { return Some(a + (b - a) * (position - from) / (to - from)) };
            for _ in 0..40 {
                let middle = low.midpoint(high);
                *(if scale.place(middle) > position { &mut high } else { &mut low }) = middle;
            }
            Some(low)
        };
        self.value_at(position).or_else(|| between().map(|it| self.with_offset(it))).filter(|_| is_ordered)
    }

    /// Whether a position lies between two labels that a drawn break parts, where it has no one value.
    pub fn is_in_break(&self, position: f64) -> bool {
        let breaks = self.axis.placement.iter().flat_map(|it| &it.breaks).filter(|_| self.scale().is_none());
        let gap_of = |position: f64| self.ticks().partition_point(|tick| tick.1 < position);
        let is_at_label = self.ticks().iter().any(|tick| (tick.1 - position).abs() < self.slack());
        !is_at_label && breaks.into_iter().any(|it| gap_of(*it) == gap_of(position))
    }

    /// The lowest and the highest value.
    pub fn range(&self) -> Option<(f64, f64)> {
        (!self.ticks().is_empty()).then(|| range(self.ticks().iter().map(|tick| self.with_offset(tick.0))))
    }

    /// Its first and last label, and the offset that goes with them.
    pub fn in_words(&self) -> String {
        let ends = self.axis.legible().next().zip(self.axis.legible().next_back()).filter(|_| !self.axis.is_open());
        let words =
            ends.map(|(first, last)| format!("{} to {}", first.label.text, last.label.text)).unwrap_or_default();
        if self.offset == Offset::NONE { words } else { format!("{words} ({})", self.axis.offset) }
    }

    pub fn is_time(&self) -> bool {
        let mut labels = self
            .axis
            .legible()
            .map(|tick| tick.label.text.trim().trim_end_matches(".0").trim_end_matches(['s', '*']))
            .filter(|it| !it.is_empty())
            .peekable();
        // Time runs along the bottom, so there earlier centuries are likelier than counts of that size.
        let earliest = if self.axis.name == AxisName::X { "" } else { "1700" };
        let plain_years = labels.peek().is_some() && labels.all(|it| is_year(it) && it >= earliest);
        self.kind() == Some(Kind::Time) || self.kind() == Some(Kind::Number) && plain_years
    }

    /// The same place in the picture, as a position on a parallel axis.
    pub fn in_positions_of(&self, other: &Self, position: f64) -> Option<f64> {
        let (own, other) = self.axis.placement.as_ref().zip(other.axis.placement.as_ref())?;
        Some((own.origin + position * own.unit - other.origin) / other.unit)
    }
}
