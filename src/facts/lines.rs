//! Facts about a panel's lines and the top edges of its areas: what they connect, and how much of the axis they span.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use crate::model::{Panel, Series};
use crate::stats::range;

/// The number of points at which a line is sampled to measure its trend.
const SAMPLES: u32 = 48;
/// Caps the tick labels, and the lines, that are tested for `lines_join_labels`.
const MOST_LABELS: usize = 80;
/// Lines that span less than this fraction of the tick range are taken for a legend's frame or an arrow.
const LEAST_SPAN: f64 = 0.4;
/// How far a smoothed line may stray from straight segments between categories, as a fraction of the
/// marks' height range.
const SWING: f64 = 0.2;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct LineFacts {
    /// How many lines or filled areas were measured.
    line_count: u32,
    /// Whether the x axis is categorical and each line has about one point per category.
    lines_join_labels: bool,
    /// The fraction of the value axis between the lowest and the highest data point of a line or area chart, or 0 if
    /// that is too small to measure.
    filled_share: f64,
    /// The difference between the highest and the lowest value of a line or area chart, divided by
    /// the larger in magnitude.
    relative_change: f64,
    /// How closely the lines follow a straight rise or fall: the lowest absolute correlation between x and y of any
    /// line, from 0 to 1.
    trend: f64,
}

/// The absolute Pearson correlation between a line's x and y, sampled at even steps.
fn correlation(series: &Series) -> f64 {
    let (first, last) = (series.points[0].at, series.points[series.points.len() - 1].at);
    let share = |step: u32| (f64::from(step) + 0.5) / f64::from(SAMPLES);
    let points: Vec<(f64, f64)> = (0..SAMPLES)
        .filter_map(|step| Some((share(step) - 0.5, series.data_point_at(first + share(step) * (last - first))?.to)))
        .collect();
    let mean = points.iter().map(|it| it.1).sum::<f64>() / points.len() as f64;
    let sum = |of: &dyn Fn(f64, f64) -> f64| points.iter().map(|it| of(it.0, it.1 - mean)).sum::<f64>();
    Some((sum(&|x, y| x * y) / (sum(&|x, _| x * x) * sum(&|_, y| y * y)).sqrt()).abs())
        .filter(|it| it.is_finite())
        .unwrap_or(0.0)
}

/// The length of a vertical axis, in position units.
fn extent(panel: &Panel, axis: &CalibratedAxis) -> Option<f64> {
    let labelled = axis.axis.ticks.last()?.position - axis.axis.ticks[0].position;
    let drawn = panel.region.zip(axis.axis.placement.as_ref()).map(|(region, placed)| region.height() / placed.unit);
    // The height of a plot with no frame may be overestimated, so allow at most one unit beyond the ticks.
    Some(drawn.map_or(labelled, |drawn| drawn.min(labelled + 1.0).max(labelled)))
}

pub fn measure(panel: &Panel, value: Option<&CalibratedAxis>, along: Option<&CalibratedAxis>) -> LineFacts {
    let lines: Vec<&Series> = panel.series.iter().filter(|it| it.is_curve()).collect();
    let ticks: Vec<f64> = along.iter().flat_map(|it| &it.axis.ticks).map(|tick| tick.position).collect();
    let [drawn, labelled] =
        [range(lines.iter().flat_map(|line| &line.points).map(|point| point.at)), range(ticks.iter().copied())];
    if lines.is_empty() || drawn.1 - drawn.0 < LEAST_SPAN * (labelled.1 - labelled.0) {
        return LineFacts::default();
    }
    let (low, high) = range(panel.series.iter().flat_map(|series| &series.points).map(|point| point.to));
    // Tick labels may be missing or split in two by OCR, so also try even grids of up to twice as many points.
    let joins = |line: &&Series| {
        let (first, last) = (line.points[0].at, line.points[line.points.len() - 1].at);
        let grid = |steps: usize| {
            (0..=steps).map(|step| first + (last - first) * step as f64 / steps as f64).collect::<Vec<_>>()
        };
        let fits = |grid: &[f64]| line.misfit(grid, 0.2).is_some_and(|misfit| misfit <= SWING * (high - low));
        ticks.len() <= MOST_LABELS && (fits(&ticks) || (1..=2 * ticks.len() + 2).any(|steps| fits(&grid(steps))))
    };
    let is_measurable = value.is_some_and(|axis| high - low > 0.4 * axis.slack());
    let change = |axis: &CalibratedAxis| {
        let (a, b) = axis.value_at(low).zip(axis.value_at(high))?;
        Some((a - b).abs() / a.abs().max(b.abs())).filter(|it| it.is_finite())
    };
    LineFacts {
        line_count: lines.len() as u32,
        lines_join_labels: along.is_some_and(|it| it.explanation.is_none())
            && lines.iter().take(MOST_LABELS).all(joins),
        filled_share: value
            .filter(|_| is_measurable)
            .and_then(|axis| extent(panel, axis))
            .map_or(0.0, |it| (high - low) / it),
        relative_change: value.and_then(change).unwrap_or(0.0),
        trend: lines.iter().map(|line| correlation(line)).fold(1.0, f64::min),
    }
}
