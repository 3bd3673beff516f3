//! Scores of detectors and corrections on labelled data.

pub mod answers;
pub mod dataset;
pub mod detection;

/// A percentage rounded to two decimals, or `None` if `whole` is zero.
fn percent(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| (10_000.0 * part as f64 / whole as f64).round() / 100.0)
}

/// A percentage as a table shows it.
fn shown(percent: Option<f64>) -> String {
    percent.map_or("–".into(), |it| format!("{it:.1}"))
}
