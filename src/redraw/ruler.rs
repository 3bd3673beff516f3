//! An axis's range and labelled ticks, as a plotters coordinate.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::lettering::{Notation, PLAIN};
use crate::stats::tidy;

/// About this many steps of a round size cover an axis.
const STEPS: f64 = 7.0;
/// The share of an axis's length that is added at each end, so that no mark lies on the other axis.
pub const PAD: f64 = 0.03;

#[derive(Clone)]
pub struct Ruler {
    pub range: Range<f64>,
    pub logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

impl Ruler {
    /// From the round number below `low` to the one above `high`, in steps of at least `finest`.
    pub fn linear(low: f64, high: f64, finest: f64, notation: Notation) -> Self {
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        // Finer steps would be lost in the rounding of their labels.
        let finest = finest.max(1e-10 * low.abs());
        let step = round_step(((high - low) / STEPS).max(finest));
        let (first, last) = (tidy(low / step).floor(), tidy(high / step).ceil());
        let decimals = if step < PLAIN.start { 0 } else { (-tidy(step.log10()).floor()).max(0.0) as usize };
        let values = (0..=(last - first) as usize).map(|at| tidy((first + at as f64) * step));
        let ticks = values.map(|value| (value, notation.write(value, decimals))).collect();
        Self { range: tidy(first * step)..tidy(last * step), logarithmic: false, ticks }
    }

    /// A log axis over the whole decades that enclose two positive numbers, with at least the three ticks needed to
    /// recognise a log scale.
    pub fn logarithmic(low: f64, high: f64, notation: Notation) -> Self {
        let first = tidy(low.log10()).floor();
        let decades = (tidy(high.log10()).ceil() - first).max(2.0);
        let step = (decades / STEPS).ceil();
        let steps = (decades / step).ceil();
        let value = |at: f64| tidy(10f64.powf(first + at * step));
        let ticks = (0..=steps as usize).map(|at| value(at as f64)).map(|it| (it, notation.write(it, 0))).collect();
        Self { range: value(0.0)..value(steps), logarithmic: true, ticks }
    }

    /// Extends the range to include `low` and `high` without adding ticks, since another tick could exceed 100%.
    pub fn reaching(self, low: f64, high: f64) -> Self {
        Self { range: self.range.start.min(low)..self.range.end.max(high), ..self }
    }

    /// Extends the range by [`PAD`] at each end.
    pub fn padded(self) -> Self {
        let Range { start, end } = self.range;
        let range = if self.logarithmic {
            start / (end / start).powf(PAD)..end * (end / start).powf(PAD)
        } else {
            start - PAD * (end - start)..end + PAD * (end - start)
        };
        Self { range, ..self }
    }

    /// The position of a value as a fraction of the axis's length.
    pub fn share(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.logarithmic { value.ln() } else { value };
        (warp(value) - warp(self.range.start)) / (warp(self.range.end) - warp(self.range.start))
    }

    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.ticks.iter().map(|tick| &tick.1)
    }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (f64::from(end - start) * self.share(*value).clamp(0.0, 1.0)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.0).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}
