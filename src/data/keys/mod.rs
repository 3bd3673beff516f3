//! The row keys of a table: the positions of the data on the category axis, and their names.

mod bars;
mod lines;

use chrono::{Datelike, NaiveDate};

pub use bars::of_bars;
pub use lines::{Grid, REACH, grids, of_lines, of_points};

use super::precision::to_precision;
use crate::facts::CalibratedAxis;
use crate::label::Kind;

/// One row.
pub struct RowKey {
    pub position: f64,
    pub text: String,
}

/// The name of a position on an axis: its tick label, or else its value.
fn name(axis: Option<&CalibratedAxis>, position: f64, slack: f64) -> String {
    let Some(axis) = axis else { return String::new() };
    let label = axis.axis.label_at(position, slack);
    let valued = || {
        let (value, further) = axis.value_at(position).zip(axis.value_at(position + axis.slack().max(1e-3) / 2.0))?;
        let doubt = (further - value).abs();
        if axis.kind() == Some(Kind::Time) {
            date(value, doubt)
        } else {
            Some(to_precision(value, 2.0 * doubt).to_string())
        }
    };
    label.filter(|_| axis.axis.offset.is_empty()).map(str::to_owned).or_else(valued).unwrap_or_default()
}

/// Formats days of the common era as a date, or as a month if `doubt` exceeds two days. `None` if
/// the labels had no year.
fn date(days: f64, doubt: f64) -> Option<String> {
    let on = |days: f64| NaiveDate::from_num_days_from_ce_opt(days.round() as i32).filter(|it| it.year() > 1000);
    Some(if doubt > 2.0 { on(days + 15.0)?.format("%Y-%m") } else { on(days)?.format("%Y-%m-%d") }.to_string())
}

fn labelled(axis: &CalibratedAxis) -> Vec<RowKey> {
    axis.axis.ticks.iter().map(|tick| RowKey { position: tick.position, text: tick.label.text.clone() }).collect()
}

/// The index of the key that is nearest to a position, if any is within `reach`.
pub fn nearest(keys: &[RowKey], position: f64, reach: f64) -> Option<usize> {
    let after = keys.partition_point(|key| key.position < position);
    let distance = |at: usize| (keys[at].position - position).abs();
    let around = after.saturating_sub(1)..(after + 1).min(keys.len());
    around.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).filter(|&at| distance(at) <= reach)
}

/// The row of one marker.
pub fn of_point(position: f64, axis: &CalibratedAxis) -> RowKey {
    let exact = axis.value_at(position).zip(axis.value_at(position + 0.1 * axis.slack().max(0.01)));
    let number = exact
        .filter(|_| axis.kind() == Some(Kind::Number))
        .map(|(value, further)| to_precision(value, (further - value).abs()));
    RowKey {
        position,
        text: number.map_or_else(
            || name(Some(axis), position, if axis.scale().is_some() { axis.slack() } else { 0.4 }),
            |it| it.to_string(),
        ),
    }
}
