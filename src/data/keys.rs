//! The rows of a table: where on the category axis the data stand, and what those places are called.

use chrono::{Datelike, NaiveDate};

use super::precision::to_precision;
use crate::chart::{Bar, ChartType, Mark, Panel, Series};
use crate::facts::Measured;
use crate::label::Kind;
use crate::stats::{between, median, usual_gap};

/// The most rows that a line is tried with between two labels.
const MOST_STEPS: u32 = 31;

/// A line may end this many times the slack of a label short of its last point, or past it, as a marker does.
pub const REACH: f64 = 2.5;

/// One row.
pub struct Key {
    pub position: f64,
    pub text: String,
}

/// What a place on an axis is called: its label, or else its value.
fn name(axis: Option<&Measured>, position: f64, slack: f64) -> String {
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

/// A day of the common era, or its month if it is known no better. Labels with no year give no date.
fn date(days: f64, doubt: f64) -> Option<String> {
    let on = |days: f64| NaiveDate::from_num_days_from_ce_opt(days.round() as i32).filter(|it| it.year() > 1000);
    Some(if doubt > 2.0 { on(days + 15.0)?.format("%Y-%m") } else { on(days)?.format("%Y-%m-%d") }.to_string())
}

fn labelled(axis: &Measured) -> Vec<Key> {
    axis.axis.ticks.iter().map(|tick| Key { position: tick.position, text: tick.label.clone() }).collect()
}

/// The rows of bars: one for each label, or for each bar where there are more bars than labels.
pub fn of_bars(panel: &Panel, axis: Option<&Measured>) -> Vec<Key> {
    let series = || panel.series.iter().filter(|series| series.mark == Mark::Bar);
    let ticks = axis.map(labelled).unwrap_or_default();
    let gap = usual_gap(ticks.iter().map(|key| key.position));
    let fits_labels = |series: &Series| {
        let rows: Vec<Option<usize>> = series.points.iter().map(|spot| nearest(&ticks, spot.at, 0.48 * gap)).collect();
        rows.iter().all(Option::is_some) && rows.windows(2).all(|pair| pair[0] != pair[1])
    };
    let count_at = |of: fn(&Bar) -> f64| {
        panel.bars.iter().filter(|bar| nearest(&ticks, of(bar), 0.1 * (bar.span[1] - bar.span[0])).is_some()).count()
    };
    let is_binned = panel.chart_type == Some(ChartType::Histogram)
        && count_at(|bar| bar.span[0]) >= count_at(|bar| bar.span[0].midpoint(bar.span[1]));
    if is_binned {
        return of_bins(panel, axis, &ticks);
    }
    // Slanted and broken labels point at their bars only roughly, but as many of each go together in order.
    if let Some(fullest) = series().find(|it| it.points.len() == ticks.len()).filter(|_| series().count() == 1) {
        return fullest.points.iter().zip(ticks).map(|(spot, key)| Key { position: spot.at, ..key }).collect();
    }
    if series().all(fits_labels) {
        // Slanted labels point at their bars only roughly, and a line goes through the bars' middles.
        let offsets = panel.bars.iter().map(|bar| bar.span[0].midpoint(bar.span[1]));
        let offsets = offsets.filter_map(|at| Some(at - ticks[nearest(&ticks, at, gap)?].position));
        let shift = if series().count() == 1 { median(offsets) } else { 0.0 };
        return ticks.iter().map(|key| Key { position: key.position + shift, text: key.text.clone() }).collect();
    }
    let per_row = series()
        .map(|it| it.points.len())
        .max()
        .map_or(1, |most| (panel.bars.len() as f64 / most as f64).round() as usize);
    let key = |group: &[Bar]| {
        let (start, end) = (group[0].span[0], group[group.len() - 1].span[1]);
        Key { position: start.midpoint(end), text: name(axis, start.midpoint(end), 0.3 * (end - start)) }
    };
    panel.bars.chunks(per_row.max(1)).map(key).collect()
}

/// The rows of a histogram. Where each edge has a label, a bar that spans one is two of the same height.
fn of_bins(panel: &Panel, axis: Option<&Measured>, ticks: &[Key]) -> Vec<Key> {
    let slack = axis.map_or(0.0, Measured::slack);
    let is_edged = panel.bars.iter().flat_map(|bar| bar.span).all(|edge| nearest(ticks, edge, slack).is_some());
    let bins = |bar: &Bar| {
        let inner = between(ticks, |key| key.position, bar.span[0], bar.span[1]).iter().map(|key| key.position);
        let inner = inner.filter(|it| is_edged && (bar.span[0] + slack..bar.span[1] - slack).contains(it));
        let edges: Vec<f64> = [bar.span[0]].into_iter().chain(inner).chain([bar.span[1]]).collect();
        let key = |ends: &[f64]| Key {
            position: ends[0].midpoint(ends[1]),
            text: [ends[0], ends[1]].map(|edge| name(axis, edge, slack)).join(" to "),
        };
        edges.windows(2).map(key).collect::<Vec<_>>()
    };
    panel.bars.iter().flat_map(bins).collect()
}

/// The index of the key that is nearest to a position, if any is within `reach`.
pub fn nearest(keys: &[Key], position: f64, reach: f64) -> Option<usize> {
    let after = keys.partition_point(|key| key.position < position);
    let distance = |at: usize| (keys[at].position - position).abs();
    let around = after.saturating_sub(1)..(after + 1).min(keys.len());
    around.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).filter(|&at| distance(at) <= reach)
}

/// The rows of lines: the fewest evenly spaced places between which they run straight, or else where they bend.
/// `tolerance` is in positions on the value axis.
pub fn of_lines(lines: &[&Series], axis: &Measured, tolerance: f64) -> Vec<Key> {
    let ticks: Vec<f64> = axis.axis.ticks.iter().map(|tick| tick.position).collect();
    let reach = REACH * axis.slack();
    let start = lines.iter().map(|line| line.points[0].at).fold(f64::MAX, f64::min);
    let end = lines.iter().map(|line| line.points[line.points.len() - 1].at).fold(f64::MIN, f64::max);
    let misfit =
        |grid: &[f64]| lines.iter().map(|line| line.misfit(grid, reach).unwrap_or(f64::MAX)).fold(0.0, f64::max);
    // Slanted labels are all a little to one side of their points.
    let aside = [start - ticks[0], end - ticks[ticks.len() - 1]];
    let gap = usual_gap(ticks.iter().copied());
    let shifted: Vec<f64> = ticks.iter().map(|tick| tick + aside[0].midpoint(aside[1])).collect();
    if (aside[0] - aside[1]).abs() < reach
        && aside[0].abs() < 0.8 * gap
        && 1.5 * misfit(&shifted) < misfit(&ticks).min(3.0 * tolerance)
    {
        return shifted.into_iter().zip(labelled(axis)).map(|(position, key)| Key { position, ..key }).collect();
    }
    let keys = |grid: Vec<f64>, slack: f64| {
        let within = grid.into_iter().filter(|it| (start - reach..=end + reach).contains(it));
        within.map(|position| Key { position, text: name(Some(axis), position, slack) }).collect()
    };
    let has_scale = axis.scale().is_some_and(|it| it.family().is_common());
    // A vertex is where two strokes blur together, so the labels get the benefit of the doubt.
    if !has_scale || misfit(&ticks) <= 2.0 * tolerance {
        return keys(ticks, 1e-9);
    }
    let divided = |steps: u32| {
        let (step, before) = (gap / f64::from(steps), 2 * steps);
        let between = ticks.windows(2).flat_map(move |pair| {
            let count = ((pair[1] - pair[0]) / step).round().max(1.0) as u32;
            (0..count).map(move |at| pair[0] + (pair[1] - pair[0]) * f64::from(at) / f64::from(count))
        });
        let below = (1..=before).rev().map(|at| ticks[0] - step * f64::from(at));
        below
            .chain(between)
            .chain((0..=before).map(|at| ticks[ticks.len() - 1] + step * f64::from(at)))
            .collect::<Vec<f64>>()
    };
    let is_distinct = |steps: &u32| gap / f64::from(*steps) > axis.slack();
    match (2..=MOST_STEPS).take_while(is_distinct).map(divided).find(|grid| misfit(grid) <= tolerance) {
        Some(grid) => keys(grid, 1e-9),
        None => {
            let mut bends: Vec<f64> = lines.iter().flat_map(|line| &line.points).map(|spot| spot.at).collect();
            bends.sort_by(f64::total_cmp);
            bends.dedup_by(|next, kept| *next - *kept <= 0.5 * axis.slack());
            let mut keys: Vec<Key> = keys(bends, 0.5 * axis.slack());
            keys.dedup_by(|next, kept| next.text == kept.text);
            keys
        }
    }
}

/// The row of one marker.
pub fn of_point(position: f64, axis: &Measured) -> Key {
    let exact = axis.value_at(position).zip(axis.value_at(position + 0.1 * axis.slack().max(0.01)));
    let number = exact
        .filter(|_| axis.kind() == Some(Kind::Number))
        .map(|(value, further)| to_precision(value, (further - value).abs()));
    Key {
        position,
        text: number.map_or_else(
            || name(Some(axis), position, if axis.scale().is_some() { axis.slack() } else { 0.4 }),
            |it| it.to_string(),
        ),
    }
}
