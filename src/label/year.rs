//! Which numbers may be years.

/// About the earliest year in historical charts, and the latest in projections.
const PLAUSIBLE: std::ops::RangeInclusive<f64> = 1400.0..=2100.0;

/// Whether a number may be a year of the common era.
pub fn is_plausible_year(number: f64) -> bool {
    number.fract() == 0.0 && PLAUSIBLE.contains(&number)
}

/// Whether a text is exactly a plausible four-digit year.
pub fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse::<u16>().is_ok_and(|it| is_plausible_year(it.into()))
}
