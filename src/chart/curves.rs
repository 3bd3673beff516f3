//! Lines, markers and filled areas to series.

use kurbo::{Point, Rect};

use super::captions::Captions;
use super::layout::Plot;
use super::legend::Legend;
use super::model::{Mark, Series, Spot};
use super::units::Units;
use crate::label::Stated;
use crate::scale::median;
use crate::scene::{Colour, Form, Scene, Search, Silhouette, Text, Trace};

/// A point that is this many heights of the text from the straight way between its neighbours is a bend.
const BEND: f64 = 0.08;
/// A cloud or a trace of more points than this is a picture, and no longer a table.
pub const MOST_POINTS: usize = 2000;

/// The indices of the points that a line cannot do without, by the method of Douglas and Peucker.
fn bends(line: &[Point], tolerance: f64) -> Vec<usize> {
    let (mut kept, mut pending) = (vec![0], vec![line.len() - 1]);
    while let Some(&end) = pending.last() {
        let start = kept[kept.len() - 1];
        let way = line[end] - line[start];
        let aside = |at: usize| way.cross(line[at] - line[start]).abs();
        // Only so many are compared, or a long noisy line would take the square of its length.
        let probes = (start + 1..end).step_by((end - start) / 2000 + 1);
        match probes.max_by(|&a, &b| aside(a).total_cmp(&aside(b))).filter(|&at| aside(at) > tolerance * way.hypot()) {
            Some(at) if kept.len() + pending.len() <= MOST_POINTS => pending.push(at),
            _ => kept.extend(pending.pop()),
        }
    }
    kept
}

/// The height of a line at `x`, if it passes there.
fn height_at(line: &[Point], x: f64) -> Option<f64> {
    let after = line.partition_point(|point| point.x < x).max(1);
    let (a, b) = (line.first().filter(|it| it.x <= x).and(line.get(after - 1))?, line.get(after)?);
    Some(if b.x > a.x { a.lerp(*b, (x - a.x) / (b.x - a.x)).y } else { a.y })
}

/// Lets a line run under another that meets it at both ends of a stretch in which it is hidden.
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

/// The text that stands level with the right end of a line, just beyond it.
fn end_label(end: Point, captions: &Captions) -> Option<String> {
    let follows = |text: &&Text| {
        let offset = (text.ends()[0] - end) / text.height;
        (0.0..3.0).contains(&offset.x) && offset.y.abs() < 1.0 && Stated::find(&text.string).is_none()
    };
    captions.free().find(follows).map(|text| text.string.clone())
}

/// The numbers that stand over or under a line, each for the line that it is nearest to.
fn printed<'a>(traces: &[Trace], area: Rect, captions: &Captions<'a>) -> Vec<(usize, Point, &'a Text)> {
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
    captions.free().filter(is_number).filter_map(owner).collect()
}

/// The lines and the markers of a plot. `known` are the colours of its bars.
pub fn traced(
    scene: &Scene,
    plot: &Plot,
    known: Vec<Colour>,
    legend: &Legend,
    captions: &Captions,
    units: &Units,
) -> Vec<Series> {
    // A marker or a dash can pass for a short text, and a long one that was read well is no marker.
    let is_text = |text: &&Text| {
        text.confidence > 0.6 && text.string.chars().filter(|it| it.is_alphanumeric()).count() > 1
            || text.confidence > 0.9 && text.string.chars().all(|it| ('1'..='9').contains(&it))
    };
    let room = plot.area.inflate(plot.height, plot.height);
    let lettering = scene.texts.iter().filter(|text| room.overlaps(text.bounds())).filter(is_text);
    let mut skip: Vec<Rect> =
        lettering.map(|text| text.bounds().inflate(0.15 * text.height, 0.3 * text.height)).collect();
    skip.extend(legend.keys.iter().map(|key| key.shape.bounds.inflate(0.3 * plot.height, 0.3 * plot.height)));
    let is_new = |colour: &Colour| known.iter().all(|it| it.distance(*colour) > 24);
    let expected = legend.keys.iter().map(|key| key.shape.colour).filter(is_new).collect();
    let mut traces = scene.closer.traces(Search { area: plot.area, height: plot.height, skip, expected, known });
    // A faint level line is a gridline that took on the tint of a mark beside it.
    let is_rule = |it: &Trace| {
        it.colour.distance(Colour::WHITE) < 70
            && !it.line.is_empty()
            && it.line.iter().all(|point| (point.y - it.line[0].y).abs() < 0.25 * plot.height)
    };
    traces.retain(|trace| !is_rule(trace));
    // Beside a line, stray markers are its own loose ends, or annotations, unless the legend has them.
    let keys = legend.keys_of(&traces.iter().map(|trace| trace.colour).collect::<Vec<_>>());
    let most = traces.iter().map(|trace| trace.dots.len()).max().unwrap_or(0);
    let has_lines = traces.iter().any(|trace| !trace.line.is_empty());
    let is_cloud =
        plot.marks.chart_type == Some(super::ChartType::Scatter) && most > 5 || !has_lines && plot.marks.bars.is_none();
    uncover(&mut traces, plot.height);
    let printed = printed(&traces, plot.area, captions);

    let spot = |point: Point| Spot::new(units.category(point.x), 0.0, units.value(-point.y));
    let series = |(at, (trace, key)): (usize, (&Trace, Option<&super::legend::Key>))| {
        let name = key.map(|key| key.label.clone());
        let colour = scene.true_colour(key.map_or(trace.colour, |key| key.shape.colour));
        let Some(&end) = trace.line.last() else {
            let points = trace.dots.iter().take(MOST_POINTS + 1).copied().map(spot).collect();
            return (key.is_some() && (plot.marks.bars.is_none() || plot.y2.is_some())
                || is_cloud && 8 * trace.dots.len() > most)
                .then(|| Series::new(Mark::Point, name.unwrap_or_default(), colour, points));
        };
        let mut points: Vec<Spot> =
            bends(&trace.line, BEND * plot.height).into_iter().map(|at| spot(trace.line[at])).collect();
        let own = printed.iter().filter(|it| it.0 == at);
        points.extend(
            own.map(|(_, point, text)| spot(*point).labelled(Some((text.string.clone(), text.digit_confidence)))),
        );
        points.sort_by(|a, b| a.at.total_cmp(&b.at));
        let hidden = trace.hidden.iter().map(|ends| ends.map(|x| units.category(x))).collect();
        let name = name.or_else(|| end_label(end, captions)).unwrap_or_default();
        Some(Series { hidden, ..Series::new(Mark::Line, name, colour, points) })
    };
    traces.iter().zip(keys).enumerate().filter_map(series).collect()
}

/// The top and the bottom of a filled region at `x`.
fn edges_at(bounds: Rect, silhouette: &Silhouette, x: f64) -> Option<(f64, f64)> {
    let share = (x - bounds.x0) / bounds.width();
    silhouette.columns.get((share * silhouette.columns.len() as f64) as usize).copied().filter(|_| share >= 0.0)
}

/// The filled areas of a plot, from the baseline outward. `foot` is the y at which the first stands.
pub fn filled(scene: &Scene, plot: &Plot, foot: f64, legend: &Legend, units: &Units) -> Vec<Series> {
    const COLUMNS: usize = 800;
    let room = plot.area.inflate(plot.height, plot.height);
    let mut fills: Vec<(Colour, Vec<(Rect, &Silhouette)>)> = Vec::new();
    for shape in scene.shapes.iter().filter(|it| room.contains_rect(it.bounds) && !it.colour.is_pale()) {
        let Form::Patch(silhouette) = &shape.form else { continue };
        match fills.iter_mut().find(|it| it.0.distance(shape.colour) < 14) {
            Some(fill) => fill.1.push((shape.bounds, silhouette)),
            None => fills.push((shape.colour, vec![(shape.bounds, silhouette)])),
        }
    }
    let outline = |(colour, pieces): &(Colour, Vec<(Rect, &Silhouette)>)| {
        let column = |step: usize| {
            let x = room.x0 + room.width() * step as f64 / COLUMNS as f64;
            let crossed = pieces.iter().filter_map(|(bounds, silhouette)| edges_at(*bounds, silhouette, x));
            let (top, bottom) = crossed.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            let (near, far) = if (top - foot).abs() > (bottom - foot).abs() { (bottom, top) } else { (top, bottom) };
            Some((near, Point::new(x, far)))
        };
        let (near, far): (Vec<f64>, Vec<Point>) = (0..COLUMNS).filter_map(column).unzip();
        (far.len() > COLUMNS / 3).then_some((*colour, near, far))
    };
    let mut layers: Vec<_> = fills.iter().filter_map(outline).collect();
    let reach = |far: &[Point]| median(far.iter().map(|point| (point.y - foot).abs()));
    layers.sort_by(|a, b| reach(&a.2).total_cmp(&reach(&b.2)));

    let keys = legend.keys_of(&layers.iter().map(|layer| layer.0).collect::<Vec<_>>());
    let series = |at: usize| {
        let (colour, near, far) = &layers[at];
        let floats = median(near.iter().map(|y| (y - foot).abs())) > 0.5 * plot.height;
        // A layer starts where the one beneath it ends, whatever outline is drawn between them.
        let beneath = at.checked_sub(1).filter(|_| floats).map(|it| &layers[it].2);
        let start = |index: usize| beneath.map_or(foot, |line| height_at(line, far[index].x).unwrap_or(near[index]));
        let starts: Vec<Point> = (0..far.len()).map(|index| Point::new(far[index].x, start(index))).collect();
        let mut kept = [bends(far, BEND * plot.height), bends(&starts, BEND * plot.height)].concat();
        kept.sort_unstable();
        kept.dedup();
        let spot = |index: usize| {
            Spot::new(units.category(far[index].x), units.value(-start(index)), units.value(-far[index].y))
        };
        let name = keys[at].map(|key| key.label.clone()).unwrap_or_default();
        Series::new(Mark::Area, name, scene.true_colour(*colour), kept.into_iter().map(spot).collect())
    };
    (0..layers.len()).map(series).collect()
}
