//! Fits a scale (linear, log and so on) to the values and positions of an axis's ticks.

mod explanation;
mod warp;

pub use explanation::{Explanation, Order, natural_order};
pub use warp::Family;

use crate::label::{Kind, Reading};
use warp::Warp;

use crate::stats::usual_gap;

/// How far a tick may be from its position on a linear or log scale, as a fraction of the median tick gap.
const COMMON_SLACK: f64 = 0.11;
/// The tighter tolerance for rare scales. There are so many that a loose one would let some scale fit any short axis.
const RARE_SLACK: f64 = 0.045;

/// A map from values to positions along an axis.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    warp: Warp,
    slope: f64,
    intercept: f64,
}

impl Scale {
    /// The least-squares line through `(value, position)` pairs.
    pub fn linear(ticks: &[(f64, f64)]) -> Option<Self> {
        Self::through(Warp::Linear, ticks)
    }

    /// The least-squares line, if no tick is further than `slack` from it.
    pub fn linear_within(ticks: &[(f64, f64)], slack: f64) -> Option<Self> {
        Self::linear(ticks)
            .filter(|line| ticks.iter().all(|&(value, place)| (line.place(value) - place).abs() <= slack))
    }

    fn through(warp: Warp, ticks: &[(f64, f64)]) -> Option<Self> {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            ticks.iter().map(|it| of(warp.apply(it.0), it.1)).sum::<f64>() / ticks.len() as f64
        };
        let (value, place) = (mean(&|value, _| value), mean(&|_, place| place));
        let slope = mean(&|v, p| (v - value) * (p - place)) / mean(&|v, _| (v - value).powi(2));
        slope.is_normal().then_some(Self { warp, slope, intercept: place - slope * value })
    }

    /// Which kind of scale it is.
    pub fn family(&self) -> Family {
        self.warp.family()
    }

    /// The position of a value.
    pub fn place(&self, value: f64) -> f64 {
        self.intercept + self.slope * self.warp.apply(value)
    }

    /// The value at a position. `None` unless the scale is linear or log.
    pub fn value(&self, place: f64) -> Option<f64> {
        let warped = (place - self.intercept) / self.slope;
        match self.warp {
            Warp::Linear => Some(warped),
            Warp::Log => Some(10f64.powf(warped)),
            Warp::NegativeLog => Some(-(10f64.powf(-warped))),
            _ => None,
        }
    }

    /// The simplest scale that fits every tick, if any. The tolerance is at least `slack`.
    fn fit(ticks: &[(f64, f64)], reading: &Reading, slack: f64) -> Option<Self> {
        let gap = usual_gap(ticks.iter().map(|tick| tick.1));
        let warps = if reading.kind == Kind::Number { Warp::candidates(ticks) } else { vec![Warp::Linear] };
        let scales: Vec<Self> = warps.into_iter().filter_map(|warp| Self::through(warp, ticks)).collect();
        let within = |scale: &Self, share: f64| {
            ticks.iter().all(|&(value, place)| {
                let leeway = match scale.warp {
                    Warp::Linear => (scale.slope * reading.leeway).abs(),
                    // 1, 2, 5, 10 at even steps is a log scale, rounded.
                    Warp::Log | Warp::NegativeLog if share == COMMON_SLACK && scale.slope.abs() < 3.5 * gap => {
                        0.08 * gap
                    }
                    _ => 0.0,
                };
                (scale.place(value) - place).abs() <= slack.max(share * gap) + leeway
            })
        };
        let is_common = |scale: &&Self| scale.family().is_common();
        let common = |share| scales.iter().filter(is_common).find(|scale| within(scale, share));
        let rare = || scales.iter().find(|scale| within(scale, RARE_SLACK));
        common(RARE_SLACK).or_else(|| common(COMMON_SLACK)).or_else(rare).copied()
    }
}

#[cfg(test)]
mod tests;
