//! Summaries of a set of measurements.

/// The median (the lower middle value for an even count), or 0 if there are no values.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by(last / 2, f64::total_cmp).1
}

/// The median distance between consecutive positions.
pub fn usual_gap(places: impl Iterator<Item = f64>) -> f64 {
    let places: Vec<f64> = places.collect();
    median(places.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

/// The minimum and maximum. With no values, `(f64::MAX, f64::MIN)`.
pub fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// The absolute log ratio of two sizes. For similar sizes, this is about their relative difference.
pub fn disparity(a: f64, b: f64) -> f64 {
    (a / b).ln().abs()
}

/// The items of a slice sorted by `key` whose keys lie between `from` and `to`, inclusive and in either order.
pub fn between<T>(sorted: &[T], key: impl Fn(&T) -> f64, from: f64, to: f64) -> &[T] {
    let rest = &sorted[sorted.partition_point(|it| key(it) < from.min(to))..];
    &rest[..rest.partition_point(|it| key(it) <= from.max(to))]
}

/// Rounds a score to two decimals, as findings quote it.
pub fn in_hundredths(share: f64) -> f64 {
    (share * 100.0).round() / 100.0
}

/// Rounds to 12 significant digits to remove floating-point noise, so that 0.1 + 0.2 gives 0.3.
pub fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse::<f64>().unwrap_or(number) + 0.0
}

/// The indices that would sort `values` in ascending order (argsort).
pub fn ascending(values: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_by(|a, b| values[*a].total_cmp(&values[*b]));
    indices
}
