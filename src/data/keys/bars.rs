//! The rows of bars and of histograms.

use super::{RowKey, labelled, name, nearest};
use crate::facts::CalibratedAxis;
use crate::model::{Bar, ChartType, Mark, Panel, Series};
use crate::stats::{between, range, usual_gap};

/// The rows of a bar chart: one per tick label, or one per bar or group if the bars do not match the labels.
pub fn of_bars(panel: &Panel, axis: Option<&CalibratedAxis>) -> Vec<RowKey> {
    let series = || panel.series.iter().filter(|series| series.mark == Mark::Bar);
    let bars = panel.bars();
    let ticks = axis.map(labelled).unwrap_or_default();
    let gap = usual_gap(ticks.iter().map(|key| key.position));
    let fits = |ticks: &[RowKey], series: &Series| {
        let rows: Vec<Option<usize>> =
            series.points.iter().map(|data_point| nearest(ticks, data_point.at, 0.48 * gap)).collect();
        rows.iter().all(Option::is_some) && rows.windows(2).all(|pair| pair[0] != pair[1])
    };
    let count_at = |of: fn(&Bar) -> f64| {
        bars.iter().filter(|bar| nearest(&ticks, of(bar), 0.1 * (bar.span[1] - bar.span[0])).is_some()).count()
    };
    let is_binned = panel.chart_type == Some(ChartType::Histogram)
        && count_at(|bar| bar.span[0]) >= count_at(|bar| bar.span[0].midpoint(bar.span[1]));
    if is_binned {
        return of_bins(&bars, axis, &ticks);
    }
    // Slanted or wrapped labels align only roughly with their bars, so if the counts match, pair them in order.
    if let Some(fullest) = series().find(|it| it.points.len() == ticks.len()).filter(|_| series().count() == 1) {
        return fullest
            .points
            .iter()
            .zip(ticks)
            .map(|(data_point, key)| RowKey { position: data_point.at, ..key })
            .collect();
    }
    // A group's label may be far from the group's outer bars, so move each row to the middle of its group.
    let mut ticks = ticks;
    let count = series().next().map_or(0, |it| it.points.len());
    for at in (0..count).filter(|_| series().count() > 1 && series().all(|it| it.points.len() == count)) {
        let (start, end) = range(series().map(|it| it.points[at].at));
        let row = nearest(&ticks, start.midpoint(end), 0.45 * gap).filter(|_| end - start < gap);
        row.into_iter().for_each(|row| ticks[row].position = start.midpoint(end));
    }
    if series().all(|series| fits(&ticks, series)) {
        return ticks;
    }
    let per_row =
        series().map(|it| it.points.len()).max().map_or(1, |most| (bars.len() as f64 / most as f64).round() as usize);
    let key = |group: &[Bar]| {
        let (start, end) = (group[0].span[0], group[group.len() - 1].span[1]);
        RowKey { position: start.midpoint(end), text: name(axis, start.midpoint(end), 0.3 * (end - start)) }
    };
    bars.chunks(per_row.max(1)).map(key).collect()
}

/// The rows of a histogram. If every bar edge has a tick, a bar that spans a tick is split into bins of equal height.
fn of_bins(bars: &[Bar], axis: Option<&CalibratedAxis>, ticks: &[RowKey]) -> Vec<RowKey> {
    let slack = axis.map_or(0.0, CalibratedAxis::slack);
    let is_edged = bars.iter().flat_map(|bar| bar.span).all(|edge| nearest(ticks, edge, slack).is_some());
    let bins = |bar: &Bar| {
        let inner = between(ticks, |key| key.position, bar.span[0], bar.span[1]).iter().map(|key| key.position);
        let inner = inner.filter(|it| is_edged && (bar.span[0] + slack..bar.span[1] - slack).contains(it));
        let edges: Vec<f64> = [bar.span[0]].into_iter().chain(inner).chain([bar.span[1]]).collect();
        let key = |ends: &[f64]| RowKey {
            position: ends[0].midpoint(ends[1]),
            text: [ends[0], ends[1]].map(|edge| name(axis, edge, slack)).join(" to "),
        };
        edges.windows(2).map(key).collect::<Vec<_>>()
    };
    bars.iter().flat_map(bins).collect()
}
