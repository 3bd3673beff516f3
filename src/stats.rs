//! Summaries of a set of measurements.

/// The middle value, or 0 of none.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by(last / 2, f64::total_cmp).1
}

/// The median distance between neighbouring places.
pub fn usual_gap(places: impl Iterator<Item = f64>) -> f64 {
    let places: Vec<f64> = places.collect();
    median(places.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

/// The least value and the greatest. Of none, the least is above the greatest.
pub fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// How unlike two sizes are: about the share by which they differ, whichever is larger.
pub fn disparity(a: f64, b: f64) -> f64 {
    (a / b).ln().abs()
}

/// The part of a list, sorted by `key`, whose keys lie between two values. Both ends count, in either order.
pub fn between<T>(sorted: &[T], key: impl Fn(&T) -> f64, from: f64, to: f64) -> &[T] {
    let rest = &sorted[sorted.partition_point(|it| key(it) < from.min(to))..];
    &rest[..rest.partition_point(|it| key(it) <= from.max(to))]
}

/// A score to two decimals, as a finding quotes it.
pub fn in_hundredths(share: f64) -> f64 {
    (share * 100.0).round() / 100.0
}

/// Without the noise of binary arithmetic, which leaves twelve digits of a sum or a product of decimals.
pub fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse::<f64>().unwrap_or(number) + 0.0
}

/// The indices of some values from the least to the greatest.
pub fn ascending(values: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_by(|a, b| values[*a].total_cmp(&values[*b]));
    indices
}
