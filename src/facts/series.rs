//! Facts about one series, and about how a panel's series are stacked, clipped and sized.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::printed::size;
use crate::model::{AxisName, Clipping, DataPoint, Mark, Panel, Provenance, Series};
use crate::stats::{range, tidy};

/// Facts about one series. Each pie slice and each bubble counts as a series.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct SeriesFacts {
    /// The series' name in the legend, or an empty string.
    pub name: String,
    /// The number of the series within its panel, from 1.
    pub number: u32,
    /// How the series is drawn.
    #[schemars(extend("enum" = ["bar", "line", "area", "point", "slice", "symbol"]))]
    pub mark: String,
    /// The series' colour, as in `#1f77b4`, or an empty string if a source file leaves it to a theme. A thin line in a
    /// raster image reads paler than it is.
    pub colour: String,
    /// The distinct colours of the series' marks. There are several if individual bars are highlighted.
    pub colours: Vec<String>,
    /// How many bars, markers or line vertices the series has.
    pub count: u32,
    /// Whether the series is plotted against the second vertical axis.
    pub on_second_axis: bool,
    /// The series' lowest value, as a source file states it or as read off the first value axis, or 0 if neither gives
    /// one. A measured slice is in percent.
    pub min: f64,
    /// The series' highest value, found in the same way as `min`.
    pub max: f64,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct StackFacts {
    /// How many series the panel has.
    series_count: u32,
    /// Whether bars or areas are stacked. In a raster image, overlapping marks look stacked too, so there every colour
    /// must be in the legend and all stacks must have their colours in the same order.
    stacked: bool,
    /// How many bars run past the end of the axis with no label or symbol to say so. In a raster image, these are the
    /// bars that end exactly at the limit, if two or more do.
    clipped_bars: u32,
    /// The value at which the `clipped_bars` are cut off, or 0.
    clipped_at: f64,
    /// Whether all bars end on whole numbers, as small counts do.
    bars_are_whole: bool,
    /// Whether bubbles or pictograms have widths, instead of areas, proportional to their values.
    scaled_by_width: bool,
}

pub fn measure(number: u32, series: &Series, panel: &Panel, axis: Option<&CalibratedAxis>) -> SeriesFacts {
    let on_second_axis = series.axis == Some(AxisName::Y2);
    let value_at = |position: f64| axis.filter(|_| !on_second_axis)?.read_off(position);
    let value = |point: &DataPoint| {
        point.datum.as_ref().map(|it| it.value).or(size(panel, series.mark, point, Some(&value_at)))
    };
    let (min, max) = Some(range(series.points.iter().filter_map(value))).filter(|it| it.0 <= it.1).unwrap_or_default();
    SeriesFacts {
        name: series.name.clone(),
        number,
        mark: super::word(&series.mark),
        colour: if series.is_themed { String::new() } else { series.colour.into() },
        colours: series.colours().into_iter().map(String::from).collect(),
        count: series.points.len() as u32,
        on_second_axis,
        min: tidy(min),
        max: tidy(max),
    }
}

fn is_stacked(panel: &Panel) -> bool {
    let layers = || panel.series.iter().filter(|it| matches!(it.mark, Mark::Bar | Mark::Area));
    let is_raised = |series: &Series| series.points.iter().filter(|point| !panel.stands(point)).count();
    let is_plain = |it: &Series| !it.name.is_empty() && (is_raised(it) == 0 || 4 * is_raised(it) > 3 * it.points.len());
    layers().count() > 1
        && layers().any(|series| is_raised(series) > 0)
        && (panel.provenance != Provenance::Ocr || layers().all(is_plain))
}

/// The bars that are clipped by the axis with no label or symbol to say so.
pub fn clipped_bars(panel: &Panel) -> impl Iterator<Item = &DataPoint> {
    panel.series.iter().flat_map(|it| &it.points).filter(|point| point.clipping == Some(Clipping::Unmarked))
}

pub fn of_panel(panel: &Panel, axis: Option<&CalibratedAxis>) -> StackFacts {
    /// Measurement precision: of bar lengths as a fraction of the tick gap, and of symbol widths as
    /// a fraction of the width.
    const PRECISION: (f64, f64) = (0.015, 0.1);
    let is_whole = |point: &DataPoint| {
        let ends = [-PRECISION.0, PRECISION.0].map(|aside| axis.and_then(|it| it.value_at(point.to + aside)));
        ends[0].zip(ends[1]).is_some_and(|(low, high)| low.floor() != high.floor() && (high - low).abs() < 0.5)
    };
    let points = |mark: Mark| panel.series.iter().filter(move |it| it.mark == mark).flat_map(|it| &it.points);
    let (least, most) = range(points(Mark::Symbol).filter_map(|it| Some(it.to.sqrt() / it.stated()?.value)));
    let end = clipped_bars(panel).next().and_then(|point| axis?.read_off(point.to)).unwrap_or(0.0);
    StackFacts {
        series_count: panel.series.len() as u32,
        stacked: is_stacked(panel),
        clipped_bars: super::colours::distinct(clipped_bars(panel).map(|point| point.at)).len() as u32,
        clipped_at: format!("{end:.1e}")
            .parse()
            .ok()
            .filter(|it: &f64| (it / end - 1.0).abs() < PRECISION.0)
            .unwrap_or(end),
        bars_are_whole: panel.has_bars() && points(Mark::Bar).all(is_whole),
        scaled_by_width: panel.appearance.bubbles_by_width || least <= most && most < (1.0 + PRECISION.1) * least,
    }
}
