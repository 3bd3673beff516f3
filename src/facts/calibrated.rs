//! Converts positions on an axis to data values.

use crate::label::{Kind, Offset, is_year};
use crate::model::{Axis, AxisName};
use crate::scale::{Explanation, Scale};
use crate::stats::range;

/// An axis with its declared scale, or else the interpretation of its tick labels that is least likely to be a fault.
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

    /// `(value, position)` for each tick label that has a value. The axis's offset is not applied.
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

    /// The value at a position on an ordered numeric axis. If no scale fits, interpolates between the two neighbouring
    /// ticks, as a person would.
    pub fn read_off(&self, position: f64) -> Option<f64> {
        let is_ordered = self.explanation.as_ref()?.order.is_one_way() && self.kind() == Some(Kind::Number);
        let between = || {
            let after = self.ticks().partition_point(|tick| tick.1 < position).clamp(1, self.ticks().len().max(2) - 1);
            let ((a, from), (b, to)) = (*self.ticks().get(after - 1)?, *self.ticks().get(after)?);
            // For a scale that gives no value here, invert `place` by bisection.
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

    /// Whether a position lies between the two ticks on either side of an axis break, where its value is undefined.
    pub fn is_in_break(&self, position: f64) -> bool {
        let breaks = self.axis.placement.iter().flat_map(|it| &it.breaks).filter(|_| self.scale().is_none());
        let gap_of = |position: f64| self.ticks().partition_point(|tick| tick.1 < position);
        let is_at_label = self.ticks().iter().any(|tick| (tick.1 - position).abs() < self.slack());
        !is_at_label && breaks.into_iter().any(|it| gap_of(*it) == gap_of(position))
    }

    /// The lowest and highest tick value, with the offset applied.
    pub fn range(&self) -> Option<(f64, f64)> {
        (!self.ticks().is_empty()).then(|| range(self.ticks().iter().map(|tick| self.with_offset(tick.0))))
    }

    /// The first and last tick label and any offset, as in `0.2 to 0.8 (+1e6)`.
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
        // Time usually runs along x, so only there are numbers below 1700 more likely years than counts.
        let earliest = if self.axis.name == AxisName::X { "" } else { "1700" };
        let plain_years = labels.peek().is_some() && labels.all(|it| is_year(it) && it >= earliest);
        self.kind() == Some(Kind::Time) || self.kind() == Some(Kind::Number) && plain_years
    }

    /// Converts a position on this axis to the position on a parallel axis at the same place in the picture.
    pub fn in_positions_of(&self, other: &Self, position: f64) -> Option<f64> {
        let (own, other) = self.axis.placement.as_ref().zip(other.axis.placement.as_ref())?;
        Some((own.origin + position * own.unit - other.origin) / other.unit)
    }
}
