//! Rounds measured numbers to the precision of the measurement.

/// Rounds to a multiple of the largest power of ten that does not exceed the uncertainty `doubt`.
pub fn to_precision(value: f64, doubt: f64) -> f64 {
    let digits = -doubt.log10().floor();
    match digits {
        _ if !digits.is_finite() => value,
        1.0.. => format!("{value:.*}", digits as usize).parse::<f64>().unwrap_or(value) + 0.0,
        _ => (value / 10f64.powf(-digits)).round() * 10f64.powf(-digits) + 0.0,
    }
}
