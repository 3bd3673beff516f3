//! The rows of line and area charts, whose data points have no marker and must be inferred.

use super::{RowKey, labelled, name};
use crate::facts::CalibratedAxis;
use crate::label::{Kind, are_seasons};
use crate::model::Series;
use crate::stats::{range, usual_gap};

/// The most subdivisions that are tried between two ticks: the days of a month.
const MOST_STEPS: u32 = 31;
/// A year is divided only into halves, quarters or months.
const PARTS_OF_A_YEAR: [f64; 3] = [2.0, 4.0, 12.0];

/// How far a line may end before or after its last data point, as under a marker, in multiples of the axis's `slack`.
pub const REACH: f64 = 2.5;

/// Whether data can lie between ticks, which it cannot between category names or seasons such as `2019-20`.
fn has_steps(axis: &CalibratedAxis) -> bool {
    axis.scale().is_some() && !are_seasons(&Vec::from_iter(axis.axis.legible().map(|tick| &tick.label.text)))
}

fn ends(lines: &[&Series]) -> (f64, f64) {
    range(lines.iter().flat_map(|line| [line.points[0].at, line.points[line.points.len() - 1].at]))
}

/// Candidate positions for the data points of some lines.
pub struct Grid {
    /// The positions at which to look up each point's name on the axis.
    pub keys: Vec<f64>,
    /// The positions at which the points are drawn. These differ from `keys` if slanted labels are
    /// all shifted sideways.
    pub drawn: Vec<f64>,
}

/// The candidate grids, coarsest first: the ticks themselves, then ever finer even subdivisions.
pub fn grids(lines: &[&Series], axis: &CalibratedAxis) -> impl Iterator<Item = Grid> + use<> {
    let ticks: Vec<f64> = axis.axis.ticks.iter().map(|tick| tick.position).collect();
    let (start, end) = ends(lines);
    let (gap, span) = (usual_gap(ticks.iter().copied()), ticks[ticks.len() - 1] - ticks[0]);
    // A line's ends are known only to within a marker's width, and one end may be cut off.
    let firsts = [start.midpoint(end - span), start + axis.slack(), end - span - axis.slack()];
    let shifted = |first: f64| {
        let drawn = Vec::from_iter((0..ticks.len()).map(|at| first + span * at as f64 / (ticks.len() - 1) as f64));
        let is_sound = (end - start - span).abs() < 2.0 * REACH * axis.slack()
            && (first - ticks[0]).abs() < 0.8 * gap
            && drawn.iter().zip(&ticks).all(|(own, tick)| (own - tick - first + ticks[0]).abs() < axis.slack());
        is_sound.then(|| Grid { keys: ticks.clone(), drawn })
    };
    let has_scale = has_steps(axis) && axis.scale().is_some_and(|it| it.family().is_common());
    let years = usual_gap(axis.ticks().iter().map(|tick| tick.0));
    let is_yearly = axis.is_time() && axis.kind() == Some(Kind::Number);
    let suits = move |steps: &u32| {
        let steps = f64::from(*steps);
        !is_yearly || steps == 1.0 || years % steps == 0.0 || PARTS_OF_A_YEAR.contains(&(steps / years))
    };
    let plain = |keys: Vec<f64>| Grid { drawn: keys.clone(), keys };
    let [middle, from_start, from_end] = firsts.map(shifted);
    let labelled = [middle, Some(plain(ticks.clone())), from_start, from_end];
    let steps = (1..=MOST_STEPS).filter(move |_| has_scale).filter(suits);
    labelled.into_iter().flatten().chain(steps.map(move |steps| plain(divided(&ticks, gap, steps))))
}

/// The rows of a line chart: the first grid between whose points the lines are straight, or else the lines' vertices.
/// `None` if they bend between ticks on an axis with no scale. `tolerance` is in position units of the value axis.
pub fn of_lines(lines: &[&Series], axis: &CalibratedAxis, tolerance: f64) -> Option<Vec<RowKey>> {
    let (reach, (start, end)) = (REACH * axis.slack(), ends(lines));
    let misfit =
        |grid: &[f64]| lines.iter().map(|line| line.misfit(grid, reach).unwrap_or(f64::MAX)).fold(0.0, f64::max);
    let keys = |Grid { keys, drawn }: Grid, slack: f64| -> Vec<RowKey> {
        let within = keys.into_iter().zip(drawn).filter(|it| (start - reach..=end + reach).contains(&it.1));
        within.map(|(at, position)| RowKey { position, text: name(Some(axis), at, slack) }).collect()
    };
    let (gap, has_scale) = (usual_gap(labelled(axis).iter().map(|it| it.position)), has_steps(axis));
    // Two segments blur together at a vertex, so a grid as coarse as the ticks gets a larger tolerance.
    let allowed = |grid: &[f64]| match usual_gap(grid.iter().copied()) > 0.9 * gap {
        true => tolerance * if has_scale { 2.0 } else { 5.0 },
        false => tolerance,
    };
    let is_distinct = |it: &Grid| usual_gap(it.keys.iter().copied()) > axis.slack().min(0.9 * gap);
    if let Some(grid) = grids(lines, axis).take_while(is_distinct).find(|it| misfit(&it.drawn) <= allowed(&it.keys)) {
        return Some(keys(grid, 1e-9));
    }
    let mut bends: Vec<f64> = lines.iter().flat_map(|line| &line.points).map(|data_point| data_point.at).collect();
    bends.sort_by(f64::total_cmp);
    bends.dedup_by(|next, kept| *next - *kept <= 0.5 * axis.slack());
    let mut keys: Vec<RowKey> = keys(Grid { drawn: bends.clone(), keys: bends }, 0.5 * axis.slack());
    keys.dedup_by(|next, kept| next.text == kept.text && !next.text.is_empty());
    (has_scale && keys.iter().all(|key| !key.text.is_empty())).then_some(keys)
}

/// The rows of lines whose points are known to be the actual data points.
pub fn of_points(lines: &[&Series], axis: &CalibratedAxis) -> Vec<RowKey> {
    let mut places: Vec<f64> = lines.iter().flat_map(|line| &line.points).map(|point| point.at).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places.into_iter().map(|position| RowKey { position, text: name(Some(axis), position, 1e-3) }).collect()
}

/// Subdivides the ticks into `steps` parts per median `gap`, continuing for two gaps past both ends.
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
