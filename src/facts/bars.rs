//! Facts about a panel's bars: their order, their widths, and their lengths against their values.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::printed::PrintedValues;
use crate::model::{Bar, ChartType, Panel};
use crate::scale::Scale;
use crate::stats::{disparity, median, range};

/// Data labels below this confidence are not evidence that bars start away from zero.
const LEGIBLE: f64 = 0.8;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct BarFacts {
    /// How many bars were measured, counting a stack as one. Usually 0 for an axis table.
    bar_count: u32,
    /// Whether there are three or more measured bars, sorted by length in either direction.
    bars_ranked: bool,
    /// The category label of the longest bar, in quotes, or `the longest bar` if it has none.
    longest_bar: String,
    /// The category label of the shortest bar, in quotes, or `the shortest bar` if it has none. Bars under 3% of the
    /// longest are ignored.
    shortest_bar: String,
    /// The drawn length of `longest_bar` divided by that of `shortest_bar`, or 0 if unknown.
    drawn_ratio: f64,
    /// The value of `longest_bar` divided by that of `shortest_bar`, read from the value axis or else from the data
    /// labels, or 0 if unknown.
    stated_ratio: f64,
    /// For bars with no value axis, the baseline value implied by the data labels, if they fit the bar lengths on a
    /// linear scale that does not start at zero. Otherwise 0.
    labelled_baseline: f64,
    /// `labelled_baseline` as a fraction of the longest bar's value.
    labelled_hidden_share: f64,
    /// In a histogram, the width of the widest tall bar (over a quarter of the tallest) divided by that of the
    /// narrowest bar. Otherwise 0.
    bar_width_ratio: f64,
    /// In a histogram, how many clearly different widths the bars have. Otherwise 0.
    bar_widths: u32,
    /// Whether a histogram's bins only get wider toward one end, where at least two are wide. Equal-height neighbours
    /// that merely look like one wide bin seldom form this pattern.
    bars_widen: bool,
}

/// The linear scale that fits the data labels to the bar lengths, if no scale that starts at zero does.
fn labelled_scale(bars: &[Bar], printed: &PrintedValues) -> Option<Scale> {
    let (least, most) = range(printed.claims.iter().map(|claim| claim.stated.value));
    let is_stacked = bars.iter().any(|bar| bar.parts > 1);
    // Values that span orders of magnitude are usually drawn on a log scale.
    let is_narrow = least > 0.0 && most < 8.0 * least;
    let is_told = printed.are_values && 4 * printed.claims.len() >= 3 * bars.len() && printed.claims.len() >= 2;
    let is_true = printed.claims.iter().all(|claim| printed.agrees(claim) || claim.confidence < LEGIBLE);
    printed.undrawn_scale(false).filter(|_| is_told && is_narrow && !is_stacked && !is_true)
}

pub fn measure(
    panel: &Panel,
    printed: &PrintedValues,
    value: Option<&CalibratedAxis>,
    category: Option<&CalibratedAxis>,
) -> BarFacts {
    let bars = &panel.bars();
    let by_length = |a: &&Bar, b: &&Bar| a.length.abs().total_cmp(&b.length.abs());
    let Some(longest) = bars.iter().max_by(by_length) else { return BarFacts::default() };
    let reach = longest.length.abs();
    let shortest = bars.iter().filter(|bar| bar.length.abs() > 0.03 * reach).min_by(by_length).unwrap_or(longest);
    let name = |bar: &Bar, otherwise: &str| {
        let [start, end] = bar.span;
        let label = category.and_then(|it| it.axis.label_at(start.midpoint(end), 0.25 * (end - start)));
        label.map_or_else(|| otherwise.to_owned(), |label| format!("\"{label}\""))
    };
    let labelled = value.is_none().then(|| labelled_scale(bars, printed)).flatten();
    let stated = |bar: &Bar| match value {
        Some(axis) => axis.value_at(panel.baseline? + bar.length),
        None => labelled?.value(bar.length.abs()),
    };
    let labelled_baseline = labelled.and_then(|scale| scale.value(0.0)).unwrap_or(0.0);
    let in_order = |sign: f64| bars.windows(2).all(|pair| sign * (pair[1].length - pair[0].length) > -0.01 * reach);

    let (bar_width_ratio, bar_widths, bars_widen) =
        if panel.chart_type == Some(ChartType::Histogram) { widths(bars, reach) } else { (0.0, 0, false) };
    BarFacts {
        bar_count: bars.len() as u32,
        bars_ranked: bars.len() >= 3 && (in_order(1.0) || in_order(-1.0)),
        longest_bar: name(longest, "the longest bar"),
        shortest_bar: name(shortest, "the shortest bar"),
        drawn_ratio: Some(reach / shortest.length.abs()).filter(|ratio| ratio.is_finite()).unwrap_or(0.0),
        stated_ratio: stated(longest)
            .zip(stated(shortest))
            .map(|(a, b)| a / b)
            .filter(|ratio| ratio.is_finite())
            .unwrap_or(0.0),
        labelled_baseline,
        labelled_hidden_share: labelled.and(stated(longest)).map_or(0.0, |most| labelled_baseline / most),
        bar_width_ratio,
        bar_widths,
        bars_widen,
    }
}

/// `bar_width_ratio`, `bar_widths` and `bars_widen` for a histogram. `reach` is the length of the longest bar.
fn widths(bars: &[Bar], reach: f64) -> (f64, u32, bool) {
    let width = |bar: &Bar| bar.span[1] - bar.span[0];
    let usual = median(bars.iter().map(width));
    let mut bins = bars.to_vec();
    // A gridline or JPEG noise can split a thin strip off a bar, so merge such strips back.
    bins.dedup_by(|next, kept| {
        let is_strip = width(next).min(width(kept)) < 0.6 * usual && (next.length - kept.length).abs() < 0.04 * reach;
        kept.span[1] = if is_strip { next.span[1] } else { kept.span[1] };
        is_strip
    });
    // Noise also erodes a bar's sides, so snap widths that are near the median to it.
    let mut widths: Vec<f64> =
        bins.iter().map(width).map(|it| if disparity(it, usual) < 0.3 { usual } else { it }).collect();
    let widens = |widths: Vec<f64>| {
        widths.is_sorted_by(|a, b| *b > 0.8 * a)
            && matches!(widths[..], [first, _, .., last_but_one, _] if last_but_one > 1.5 * first)
    };
    let bars_widen = widens(widths.clone()) || widens(widths.iter().rev().copied().collect());
    // The axis limits may clip the first and last bar, so leave those out.
    let narrowest = widths.iter().skip(1).rev().skip(1).copied().fold(median(widths.iter().copied()), f64::min);
    let widest_tall = bins.iter().filter(|bar| bar.length.abs() > 0.25 * reach).map(width).fold(0.0, f64::max);
    widths.retain(|width| *width >= narrowest);
    widths.sort_by(f64::total_cmp);
    widths.dedup_by(|next, kept| *next < 1.3 * *kept);
    (if narrowest > 0.0 { widest_tall / narrowest } else { 0.0 }, widths.len() as u32, bars_widen)
}
