//! Measures lines and markers as series.

use kurbo::{Point, Rect};

use super::Measurer;
use super::polyline::{BEND, bends, height_at};
use crate::chart::candidate::AxisCandidate;
use crate::chart::free_text::FreeText;
use crate::chart::legend::LegendKey;
use crate::label::Stated;
use crate::model::{ChartType, DataPoint, MOST_POINTS, Mark, Series};
use crate::scene::{Colour, Text, Trace, TraceQuery};

/// A scatter series has more than this many markers.
const FEWEST_MARKERS: usize = 5;
/// A series that is not in the legend needs more than this fraction of the largest series' markers.
const SMALLEST_SERIES: f64 = 0.125;

/// Fills each hidden stretch of a line with the points of another line that meets it at both ends, and so covers it.
fn uncover(traces: &mut [Trace], height: f64) {
    for at in 0..traces.len() {
        for [from, to] in std::mem::take(&mut traces[at].hidden) {
            let own = &traces[at].line;
            let meets = |other: &&Trace| {
                let is_close = |x: f64| {
                    height_at(&other.line, x).zip(height_at(own, x)).is_some_and(|(a, b)| (a - b).abs() < 0.6 * height)
                };
                other.colour != traces[at].colour && is_close(from) && is_close(to)
            };
            let cover =
                traces.iter().find(meets).map(|it| it.line.iter().filter(|point| from < point.x && point.x < to));
            match cover.map(|points| points.copied().collect::<Vec<_>>()) {
                Some(points) => {
                    let after = own.partition_point(|point| point.x <= from);
                    traces[at].line.splice(after..after, points);
                }
                None => traces[at].hidden.push([from, to]),
            }
        }
    }
}

/// Splits the markers into a trace of their own if the line misses most of them, as a fitted trend line does.
fn cloud_around(trace: &mut Trace, height: f64) -> Option<Trace> {
    let is_off = |dot: &&Point| height_at(&trace.line, dot.x).is_some_and(|y| (y - dot.y).abs() > height);
    let off = trace.dots.iter().filter(is_off).count();
    (off > FEWEST_MARKERS.max(trace.dots.len() / 2)).then(|| Trace {
        colour: trace.colour,
        dots: std::mem::take(&mut trace.dots),
        ..Trace::default()
    })
}

/// The series name printed just beyond the right end of a line.
fn end_label(end: Point, free_text: &FreeText) -> Option<String> {
    let follows = |text: &&Text| {
        let offset = (text.ends()[0] - end) / text.height;
        (0.0..3.0).contains(&offset.x)
            && offset.y.abs() < 1.0
            && Stated::find(&text.string).is_none()
            && !text.may_be_marker()
    };
    free_text.free().find(follows).map(|text| text.string.clone())
}

/// The value labels that are near exactly one line, as `(trace index, point on the line, text)`.
fn printed<'a>(traces: &[Trace], area: Rect, free_text: &FreeText<'a>) -> Vec<(usize, Point, &'a Text)> {
    let owner = |text: &'a Text| {
        let x = |line: &[Point]| text.centre.x.clamp(line[0].x, line[line.len() - 1].x.max(line[0].x));
        let lines = traces.iter().enumerate().filter(|it| !it.1.line.is_empty());
        let on_lines =
            lines.filter_map(|(at, it)| Some((at, Point::new(x(&it.line), height_at(&it.line, x(&it.line))?))));
        let near: Vec<_> = on_lines.filter(|it| it.1.distance(text.centre) < 2.8 * text.height).collect();
        near.first().filter(|_| near.len() == 1).map(|&(at, point)| (at, point, text))
    };
    let is_number = |text: &&Text| {
        area.inflate(text.height, 2.0 * text.height).contains(text.centre) && Stated::find(&text.string).is_some()
    };
    free_text.free().filter(is_number).filter_map(owner).collect()
}

/// The lines and markers of a plot, ignoring its text, legend, gridlines and the `known` colours.
fn traces(&Measurer { scene, plot, legend, .. }: &Measurer, known: Vec<Colour>) -> Vec<Trace> {
    // OCR can read a marker or a dash as a short text, so mask out only confident words and digits.
    let is_text = |text: &&Text| {
        text.confidence > 0.6 && text.string.chars().filter(|it| it.is_alphanumeric()).count() > 1
            || text.confidence > 0.9 && text.string.chars().all(|it| ('1'..='9').contains(&it))
    };
    let room = plot.area.inflate(plot.height, plot.height);
    let lettering = scene.texts.iter().filter(|text| room.overlaps(text.bounds())).filter(is_text);
    let mut skip: Vec<Rect> =
        lettering.map(|text| text.bounds().inflate(0.15 * text.height, 0.3 * text.height)).collect();
    skip.extend(legend.keys.iter().map(|key| key.shape.bounds.inflate(0.3 * plot.height, 0.3 * plot.height)));
    skip.extend(&plot.insets);
    let is_new = |colour: &Colour| known.iter().all(|it| it.distance(*colour) > 24);
    let expected = legend.keys.iter().map(|key| key.shape.colour).filter(is_new).collect();
    let mut traces = scene.probe.traces(TraceQuery { area: plot.area, height: plot.height, skip, expected, known });
    // A faint horizontal line is a gridline that picked up the colour of a mark beside it.
    let is_rule = |it: &Trace| {
        it.colour.distance(Colour::WHITE) < 70
            && !it.line.is_empty()
            && it.line.iter().all(|point| (point.y - it.line[0].y).abs() < 0.25 * plot.height)
    };
    traces.retain(|trace| !is_rule(trace));
    uncover(&mut traces, plot.height);
    let clouds: Vec<Trace> = traces.iter_mut().filter_map(|trace| cloud_around(trace, plot.height)).collect();
    traces.extend(clouds);
    traces
}

/// The lines and the markers of a plot. `known` are the colours of its bars.
pub fn measure(measurer: &Measurer, known: Vec<Colour>) -> Vec<Series> {
    let Measurer { scene, plot, legend, free_text, units } = measurer;
    let traces = traces(measurer, known);
    // Stray markers beside a line are fragments of it, or annotations, unless the legend lists them.
    let keys = legend.keys_of(&traces.iter().map(|trace| trace.colour).collect::<Vec<_>>());
    let most = traces.iter().map(|trace| trace.dots.len()).max().unwrap_or(0);
    // In a raster image, fragments of a line look like markers.
    let is_exact = plot.candidates().flat_map(AxisCandidate::texts).all(|index| scene.texts[index].is_exact())
        && plot.marks.bars.is_none();
    let has_lines = traces.iter().any(|trace| !trace.line.is_empty());
    let is_cloud = (plot.marks.chart_type == Some(ChartType::Scatter)
        || is_exact && traces.iter().any(|it| it.line.is_empty() && it.dots.len() == most))
        && most > FEWEST_MARKERS
        || !has_lines && plot.marks.bars.is_none();
    let printed = printed(&traces, plot.area, free_text);

    let data_point = |point: Point| DataPoint::new(units.category(point.x), 0.0, units.value(-point.y));
    let series = |(at, (trace, key)): (usize, (&Trace, Option<&LegendKey>))| {
        let name = key.map(|key| key.label.text.clone());
        let colour = scene.true_colour(key.map_or(trace.colour, |key| key.shape.colour));
        let Some(&end) = trace.line.last() else {
            let points = trace.dots.iter().take(MOST_POINTS + 1).copied().map(data_point).collect();
            return (key.is_some() && (plot.marks.bars.is_none() || plot.y2.is_some())
                || is_cloud && trace.dots.len() as f64 > SMALLEST_SERIES * most as f64)
                .then(|| Series::new(Mark::Point, name.unwrap_or_default(), colour, points));
        };
        let mut points: Vec<DataPoint> =
            bends(&trace.line, BEND * plot.height).into_iter().map(|at| data_point(trace.line[at])).collect();
        let own = printed.iter().filter(|it| it.0 == at);
        points.extend(own.map(|(_, point, text)| DataPoint { label: Some(text.as_value()), ..data_point(*point) }));
        points.sort_by(|a, b| a.at.total_cmp(&b.at));
        let hidden = trace.hidden.iter().map(|ends| ends.map(|x| units.category(x))).collect();
        let name = name.or_else(|| end_label(end, free_text)).unwrap_or_default();
        Some(Series { hidden, ..Series::new(Mark::Line, name, colour, points) })
    };
    traces.iter().zip(keys).enumerate().filter_map(series).collect()
}
