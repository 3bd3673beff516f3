//! Cyclic labels: months, weekdays, hours, two-digit years.

use super::{Kind, Reading};

/// Adds whole periods to make the values monotonic (phase unwrapping), if the result is a plausible axis. Any sequence
/// can be made monotonic this way, so implausible ones, such as shuffled labels, are returned unchanged.
pub fn unwrap(values: &[Option<f64>], period: f64) -> Vec<Option<f64>> {
    let known: Vec<f64> = values.iter().flatten().copied().collect();
    for direction in [1.0, -1.0] {
        let steps: Vec<f64> =
            known.windows(2).map(|pair| (direction * (pair[1] - pair[0])).rem_euclid(period)).collect();
        let longest = steps.iter().copied().fold(0.0, f64::max);
        // A step of nearly a whole period is a small step back.
        let believable = longest < period * if direction > 0.0 { 0.85 } else { 0.5 };
        let one_round = believable && steps.iter().sum::<f64>() <= period * 1.001;
        let even = steps.iter().all(|step| longest - step < 0.02 * period) && longest < 0.7 * period;
        if one_round || even || (longest < 0.51 * period && known.len() as f64 * longest > period && repeats(&known)) {
            let mut reached = known.first().copied().unwrap_or(0.0);
            let mut steps = std::iter::once(0.0).chain(steps);
            let mut advance = |_| {
                reached += direction * steps.next().unwrap_or(0.0);
                reached
            };
            return values.iter().map(|value| value.map(&mut advance)).collect();
        }
    }
    values.to_vec()
}

/// Whether a value recurs, or there are more than 12, as on an axis that really covers several cycles.
fn repeats(values: &[f64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    values.len() > 12 || sorted.windows(2).any(|pair| pair[0] == pair[1])
}

/// Time readings of whole numbers that wrap around in even steps, as hours, days, weeks, months, years or degrees do.
pub fn of_counters(numbers: &Reading) -> Vec<Reading> {
    let known: Vec<f64> = numbers.values.iter().flatten().copied().collect();
    if known.len() < 3 || known.is_sorted() || known.iter().any(|value| value.fract() != 0.0 || *value < 0.0) {
        return Vec::new();
    }
    let largest = known.iter().copied().fold(0.0, f64::max);
    let periods = [12.0, 24.0, 28.0, 29.0, 30.0, 31.0, 52.0, 53.0, 60.0, 100.0, 360.0];
    let wraps_evenly = |period: &f64| {
        let steps: Vec<f64> = known.windows(2).map(|pair| (pair[1] - pair[0]).rem_euclid(*period)).collect();
        largest <= *period && steps[0] > 0.0 && steps[0] <= period / 2.0 && steps.iter().all(|step| *step == steps[0])
    };
    periods
        .iter()
        .filter(|it| wraps_evenly(it))
        .map(|&it| Reading::new(Kind::Time, unwrap(&numbers.values, it)))
        .collect()
}
