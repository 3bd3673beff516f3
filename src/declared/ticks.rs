//! Round numbers for the ticks and the ends of a scale.

use super::Range;
use crate::model::ScaleType;
use crate::stats::tidy;

/// An axis with no declared step gets at most this many intervals between ticks.
const USUAL_GAPS: f64 = 8.0;
/// A declared step that would give more intervals is ignored, since the application would thin out the ticks.
const MOST_GAPS: f64 = 60.0;
/// The tolerance for floating-point error, as a share of a step.
const ROUNDING: f64 = 1e-9;

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn nice_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    tidy(power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least * (1.0 - ROUNDING)).unwrap_or(10.0))
}

/// Rounds the lower end down and the upper end up to multiples of `step`.
pub fn outward([low, high]: [f64; 2], step: f64) -> [f64; 2] {
    [(low / step + ROUNDING).floor(), (high / step - ROUNDING).ceil()].map(|steps| tidy(steps * step))
}

/// The values of a scale's ticks from low to high. They are evenly spaced, and at least two.
pub(super) fn of(range: &Range, [low, high]: [f64; 2]) -> Vec<f64> {
    let every = |step: f64, first: f64, last: f64| {
        let count = ((last - first) / step + ROUNDING).floor().clamp(-1.0, MOST_GAPS) as i32;
        (0..=count)
            .map(move |at| first + f64::from(at) * step)
            .map(move |it| if it.abs() < ROUNDING * step { 0.0 } else { it })
    };
    let multiples = |step: f64, low: f64, high: f64| every(step, (low / step - ROUNDING).ceil() * step, high);
    let own_step = range.step.filter(|step| *step > 0.0 && (high - low) / step <= MOST_GAPS);
    let ticks: Vec<f64> = match (range.scale_type, own_step) {
        (ScaleType::Log, _) => {
            let [low, high] = [low.log10(), high.log10()];
            multiples(((high - low) / USUAL_GAPS).ceil(), low, high).map(|power| tidy(10f64.powf(power))).collect()
        }
        (ScaleType::Time, _) => multiples(nice_step((high - low) / USUAL_GAPS), low, high).collect(),
        (ScaleType::Linear, Some(step)) => every(step, low, high).map(tidy).collect(),
        (ScaleType::Linear, None) => multiples(nice_step((high - low) / USUAL_GAPS), low, high).map(tidy).collect(),
    };
    if ticks.len() < 2 || !ticks.is_sorted_by(|a, b| a < b) { vec![low, high] } else { ticks }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_within_the_ends() {
        let cases: [(_, _, _, &[f64]); 6] = [
            (ScaleType::Linear, None, [0.9, 0.94], &[0.9, 0.905, 0.91, 0.915, 0.92, 0.925, 0.93, 0.935, 0.94]),
            (ScaleType::Linear, None, [-0.31, 0.25], &[-0.3, -0.2, -0.1, 0.0, 0.1, 0.2]),
            (ScaleType::Linear, Some(10.0), [85.0, 110.0], &[85.0, 95.0, 105.0]),
            (ScaleType::Linear, Some(1e-9), [0.0, 3.0], &[0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0]),
            (ScaleType::Log, None, [0.5, 2000.0], &[1.0, 10.0, 100.0, 1000.0]),
            (ScaleType::Log, None, [2.0, 30.0], &[2.0, 30.0]),
        ];
        for (scale_type, step, ends, want) in cases {
            assert_eq!(of(&Range { scale_type, step, ..Range::default() }, ends), want);
        }
    }
}
