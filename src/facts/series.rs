//! Facts about one series, and about how the series of a panel lie together.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::printed::size;
use crate::model::{AxisName, Clipping, DataPoint, Mark, Panel, Provenance, Series};
use crate::stats::{range, tidy};

/// Facts about one series. Each slice of a pie is one, and so is each bubble.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct SeriesFacts {
    /// Its entry in the legend, or nothing.
    pub name: String,
    /// Which of its panel's series it is, from 1.
    pub number: u32,
    /// How it is drawn.
    #[schemars(extend("enum" = ["bar", "line", "area", "point", "slice", "symbol"]))]
    pub mark: String,
    /// Its colour, as in `#1f77b4`, or nothing if a source leaves that to its theme. In pixels, a thin line's is paler.
    pub colour: String,
    /// The colours of its marks, each once. They are several where single bars are picked out.
    pub colours: Vec<String>,
    /// How many bars, markers or bends it has.
    pub count: u32,
    /// Whether it is measured against the second vertical axis.
    pub on_second_axis: bool,
    /// Its lowest value by the first value axis, or 0 if it is not measured against that. A slice's is in percent.
    pub min: f64,
    /// Its highest value.
    pub max: f64,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct StackFacts {
    /// How many series it has.
    series_count: u32,
    /// Whether bars or areas lie on one another. In pixels, marks that only overlap look the same, so there each
    /// colour must be in the legend, and all stacks must have their colours in one order.
    stacked: bool,
    /// How many bars run past the end of their axis, with no label and no mark that says so. In pixels, they are
    /// those that end exactly there, if two or more do.
    clipped_bars: u32,
    /// The value at which they are cut.
    clipped_at: f64,
    /// Whether all bars end on whole numbers, as small counts do.
    bars_are_whole: bool,
    /// Whether the widths of its bubbles or pictograms are in proportion to their values, and so their areas are not.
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

/// The bars that are cut short with nothing to say so.
pub fn clipped_bars(panel: &Panel) -> impl Iterator<Item = &DataPoint> {
    panel.series.iter().flat_map(|it| &it.points).filter(|point| point.clipping == Some(Clipping::Unmarked))
}

pub fn of_panel(panel: &Panel, axis: Option<&CalibratedAxis>) -> StackFacts {
    /// Lengths are measured to about this share of the step between two labels, and widths to that of their own.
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
