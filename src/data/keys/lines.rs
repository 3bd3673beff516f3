//! The rows of lines and areas, whose points no mark shows.

use super::{Key, labelled, name};
use crate::facts::Measured;
use crate::model::Series;
use crate::stats::usual_gap;

/// The most rows that a line is tried with between two labels.
const MOST_STEPS: u32 = 31;

/// A line may end this many times the slack of a label short of its last point, or past it, as a marker does.
pub const REACH: f64 = 2.5;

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
    let is_distinct = |steps: &u32| gap / f64::from(*steps) > axis.slack();
    match (2..=MOST_STEPS)
        .take_while(is_distinct)
        .map(|steps| divided(&ticks, gap, steps))
        .find(|grid| misfit(grid) <= tolerance)
    {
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

/// The ticks with so many steps to the usual `gap` between them, going on for two gaps past both ends.
fn divided(ticks: &[f64], gap: f64, steps: u32) -> Vec<f64> {
    let step = gap / f64::from(steps);
    let below = (1..=2 * steps).rev().map(|at| ticks[0] - step * f64::from(at));
    let inner = ticks.windows(2).flat_map(|pair| {
        let count = ((pair[1] - pair[0]) / step).round().max(1.0) as u32;
        (0..count).map(move |at| pair[0] + (pair[1] - pair[0]) * f64::from(at) / f64::from(count))
    });
    let above = (0..=2 * steps).map(|at| ticks[ticks.len() - 1] + step * f64::from(at));
    below.chain(inner).chain(above).collect()
}
