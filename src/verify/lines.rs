//! Recovers the data points of lines: finds the coarsest even x grid on which a polyline matches each trace.

use kurbo::Point;

use super::ink::InkMap;
use crate::data::{Grid, grids};
use crate::facts::CalibratedAxis;
use crate::label::Stated;
use crate::model::{AxisName, DataPoint, Mark, Panel, Series};
use crate::scene::{Colour, Scene, Text};
use crate::stats::{median, usual_gap};

/// Points that are fewer pixels apart than this cannot be told from a curve.
const FINEST: f64 = 5.0;
/// A segment may cross bare background for `MISSED` of its length. A line's mean visibility must exceed `SHOWN`.
const MISSED: f64 = 0.15;
const SHOWN: f64 = 0.5;
/// The share of a traced curve that a fitted polyline must pass close to.
const EXPLAINED: f64 = 0.9;
/// A point has a marker if its line is this many times as thick there.
const MARKER: f64 = 1.5;
/// Limits on the candidate y positions per column and on the line colours, to bound the search.
const MOST_CANDIDATES: usize = 18;
const MOST_COLOURS: usize = 12;
/// The largest `Colour::distance` between a legend key, a label and a thin line of the same colour.
const SAME_COLOUR: u8 = 40;

/// A colour in which a line may be drawn.
struct LineColour {
    colour: Colour,
    name: String,
    /// The index of the series that was traced in it.
    traced: Option<usize>,
}

struct GridSearch<'a> {
    ink: &'a InkMap,
    owners: Vec<Option<u8>>,
}

impl GridSearch<'_> {
    fn owner(&self, pixel: Point) -> Option<u8> {
        self.owners[self.ink.index(pixel)?]
    }

    /// The top and bottom of each inked run in column `x`, and whether the run is in `colour`.
    fn runs(&self, x: f64, colour: u8) -> Vec<(f64, f64, bool)> {
        let column: Vec<(f64, Option<bool>)> = (0..self.ink.bounds().y1 as u32)
            .map(|y| (f64::from(y), self.owner(Point::new(x, y.into())).map(|it| it == colour)))
            .collect();
        column
            .chunk_by(|a, b| a.1 == b.1)
            .filter_map(|run| Some((run[0].0, run[run.len() - 1].0 + 1.0, run[0].1?)))
            .collect()
    }

    /// The y positions at which a line may cross column `x`: first on its own colour, then hidden under another line.
    fn candidates(&self, x: f64, colour: u8) -> Vec<f64> {
        let mut runs: Vec<_> = [0.0, -1.5, 1.5].into_iter().flat_map(|aside| self.runs(x + aside, colour)).collect();
        runs.sort_by_key(|run| (!run.2, self.ink.is_lettered(Point::new(x, run.0))));
        let mut heights: Vec<f64> = Vec::new();
        for (top, bottom, _) in runs {
            // At a sharp corner, the point is at the end of the run.
            let inset = ((bottom - top) / 2.0).min(0.15 * self.ink.height + 0.5);
            for y in [top.midpoint(bottom), top + inset, bottom - inset] {
                heights.extend(heights.iter().all(|it| (it - y).abs() > 1.0).then_some(y));
            }
        }
        heights.truncate(MOST_CANDIDATES);
        heights
    }

    /// How visible a segment is in `colour`, from 0 to 1, or `None` if it crosses too much bare background. Text and
    /// other lines may hide it.
    fn shown(&self, from: Point, to: Point, colour: u8) -> Option<f64> {
        let (steps, normal) = (from.distance(to).ceil(), (to - from).normalize().turn_90());
        let (mut shown, mut missed) = (0.0, 0.0);
        for pixel in (0..steps as u32).map(|step| from.lerp(to, (f64::from(step) + 0.5) / steps)) {
            let around = [0.0, -1.2, 1.2].map(|aside| self.owner(pixel + aside * normal));
            shown += around
                .iter()
                .zip([0.6, 0.2, 0.2])
                .map(|(it, worth)| if *it == Some(colour) { worth } else { 0.0 })
                .sum::<f64>();
            shown += f64::from(around.contains(&Some(colour)));
            missed += f64::from(around == [None; 3] && !self.ink.is_lettered(pixel));
            if missed > MISSED * steps + 1.0 {
                return None;
            }
        }
        Some(shown / steps / 2.0)
    }

    /// The best line through some columns, by dynamic programming: the index of its first column, and its points.
    fn path(&self, columns: &[f64], colour: u8) -> Option<(usize, Vec<Point>)> {
        /// Subtracted from each segment's visibility, so that barely visible segments do not extend a line.
        const WORTHWHILE: f64 = 0.15;
        let mut layers: Vec<Vec<(Point, f64, Option<usize>)>> = Vec::new();
        for &x in columns {
            let node = |y: f64| {
                let (point, earlier) = (Point::new(x, y), layers.last().into_iter().flatten().enumerate());
                let ways = earlier
                    .filter_map(|(at, it)| Some((it.1 + self.shown(it.0, point, colour)? - WORTHWHILE, Some(at))));
                let (score, before) = ways.fold((0.0, None), |a, b| if b.0 > a.0 { b } else { a });
                (point, score, before)
            };
            layers.push(self.candidates(x, colour).into_iter().map(node).collect());
        }
        let nodes = layers.iter().enumerate().flat_map(|(column, it)| (0..it.len()).map(move |at| (column, at)));
        let last = nodes.max_by(|a, b| layers[a.0][a.1].1.total_cmp(&layers[b.0][b.1].1))?;
        let backward =
            std::iter::successors(Some(last), |&(column, at)| layers[column][at].2.map(|it| (column - 1, it)));
        let mut points: Vec<Point> = backward.map(|(column, at)| layers[column][at].0).collect();
        points.reverse();
        let is_shown = layers[last.0][last.1].1 > (SHOWN - WORTHWHILE) * (points.len() - 1) as f64;
        (is_shown && points.len() > 1).then(|| (last.0 + 1 - points.len(), points))
    }

    fn thickness(&self, at: Point, colour: Colour) -> f64 {
        let reach = (0.8 * self.ink.height) as i32;
        (-reach..=reach).map(|down| self.ink.cover(at + (0.0, down.into()), colour)).sum()
    }

    /// Which grid points are data. If a line has markers at both ends, a point with no marker and no bend is not.
    fn are_data(&self, points: &[Point], colour: Colour) -> Vec<bool> {
        let is_marked = |at: usize| {
            let neighbours = [at.checked_sub(1), Some(at + 1)].into_iter().filter_map(|it| points.get(it?));
            let stroke = |other: &Point| {
                median([0.3, 0.4, 0.5].into_iter().map(|it| self.thickness(points[at].lerp(*other, it), colour)))
            };
            let own = [-1.0, 0.0, 1.0].map(|aside| self.thickness(points[at] + (aside, 0.0), colour));
            own.into_iter().fold(0.0, f64::max) > MARKER * neighbours.map(stroke).fold(f64::MAX, f64::min)
        };
        let is_bent = |at: usize| {
            let (before, after) = (points[at - 1], points[at + 1]);
            (before.lerp(after, (points[at].x - before.x) / (after.x - before.x)).y - points[at].y).abs() > 2.0
        };
        // Another line may lie on the marker.
        let is_covered = |at: usize| self.owner(points[at]).is_some() && self.ink.cover(points[at], colour) < 0.5;
        let has_markers = is_marked(0) && is_marked(points.len() - 1);
        (0..points.len()).map(|at| !has_markers || is_marked(at) || is_bent(at) || is_covered(at)).collect()
    }
}

/// The direct labels at the right ends of a plot's lines, each with its text colour.
fn end_labels<'a>(scene: &'a Scene, panel: &Panel, ink: &InkMap) -> Vec<(&'a Text, Colour)> {
    let ends = panel.series.iter().filter_map(|it| it.points.last()).map(|it| panel.place_of(it.at, it.to).x);
    let ends =
        ends.chain(panel.axis(AxisName::X).and_then(|it| it.ticks.last()).map(|it| panel.place_of(it.position, 0.0).x));
    let end = ends.fold(f64::MIN, f64::max);
    let tick_labels = panel.axis(AxisName::X).and_then(|it| it.placement.as_ref()).map(|it| it.region);
    let follows = |text: &&Text| {
        (-1.0..6.0).contains(&((text.ends()[0].x - end) / text.height))
            && (0.0..ink.bounds().y1).contains(&ink.pixel_of(text.centre).y)
            && text.string.contains(char::is_alphabetic)
            && Stated::find(&text.string).is_none()
            && !text.may_be_marker()
            && tick_labels.is_none_or(|it| !it.contains(text.centre))
    };
    scene
        .texts
        .iter()
        .filter(follows)
        .filter_map(|it| Some((it, scene.true_colour(scene.probe.ink(it.bounds())?))))
        .collect()
}

fn sought(panel: &Panel) -> Vec<LineColour> {
    let traced = panel.series.iter().enumerate().filter(|it| it.1.mark == Mark::Line);
    let mut all: Vec<LineColour> =
        traced.map(|(at, it)| LineColour { colour: it.colour, name: it.name.clone(), traced: Some(at) }).collect();
    for entry in &panel.legend {
        let is_new = all.iter().all(|it| it.colour.distance(entry.colour) > SAME_COLOUR);
        all.extend(is_new.then(|| LineColour { colour: entry.colour, name: entry.label.text.clone(), traced: None }));
    }
    all
}

/// Whether the polyline through `points` passes close to nearly all of the `traced` curve.
fn explains(ink: &InkMap, panel: &Panel, traced: &Series, points: &[Point]) -> bool {
    let (first, last) = (traced.points[0].at, traced.points[traced.points.len() - 1].at);
    let course = (0..=200).filter_map(|at| traced.data_point_at(first + (last - first) * f64::from(at) / 200.0));
    let course: Vec<Point> = course.map(|it| ink.pixel_of(panel.place_of(it.at, it.to))).collect();
    let is_near = |pixel: &&Point| {
        let strokes = points.windows(2).map(|pair| kurbo::Line::new(pair[0], pair[1]));
        strokes
            .into_iter()
            .any(|it| kurbo::ParamCurveNearest::nearest(&it, **pixel, 0.1).distance_sq.sqrt() < 0.6 * ink.height)
    };
    course.iter().filter(is_near).count() as f64 > EXPLAINED * course.len() as f64
}

/// Replaces a panel's traced curves with their data points, if one grid fits them all.
pub fn remeasure(scene: &Scene, ink: &InkMap, panel: &mut Panel) {
    let lines: Vec<&Series> = panel.series.iter().filter(|it| it.mark == Mark::Line && it.is_curve()).collect();
    let Some(axis) =
        panel.axis(AxisName::X).filter(|_| !lines.is_empty() && !panel.has_bars()).map(CalibratedAxis::new)
    else {
        return;
    };
    let (labels, mut sought) = (end_labels(scene, panel, ink), sought(panel));
    for (text, colour) in labels.iter().filter(|_| panel.series.iter().all(|it| it.mark == Mark::Line)) {
        let is_new = sought.iter().all(|it| it.colour.distance(*colour) > SAME_COLOUR && it.name != text.string);
        sought.extend(is_new.then(|| LineColour { colour: *colour, name: text.string.clone(), traced: None }));
    }
    if sought.len() > MOST_COLOURS {
        return;
    }
    let search = GridSearch { ink, owners: ink.owners(&Vec::from_iter(sought.iter().map(|it| it.colour))) };
    let x_of = |at: f64| ink.pixel_of(panel.place_of(at, 0.0)).x;
    let fit = |grid: Grid| {
        let columns: Vec<f64> = grid.drawn.iter().copied().map(x_of).collect();
        let paths: Vec<_> = (0..sought.len()).map(|colour| search.path(&columns, colour as u8)).collect();
        // Accept a path of any colour: the tracer may have followed another line of a similar colour.
        let is_explained = |traced: &&Series| paths.iter().flatten().any(|it| explains(ink, panel, traced, &it.1));
        lines.iter().all(is_explained).then_some((paths, grid))
    };
    let are_apart = |it: &Grid| usual_gap(it.drawn.iter().copied().map(x_of)) >= FINEST;
    let Some((paths, grid)) = grids(&lines, &axis).take_while(are_apart).find_map(fit) else { return };

    let (reach, placement) =
        (0.4 * usual_gap(grid.keys.iter().copied()), panel.axis(AxisName::Y1).and_then(|it| it.placement.as_ref()));
    let position =
        |pixel: Point| placement.map_or(-ink.place_of(pixel).y, |it| (-ink.place_of(pixel).y - it.origin) / it.unit);
    let series = |(it, path): (&LineColour, Option<(usize, Vec<Point>)>)| {
        let (first, pixels) = path?;
        let traced = it.traced.map(|at| &panel.series[at]);
        let point = |(at, pixel): (usize, &Point)| {
            let is_own = |it: &&DataPoint| (it.at - grid.drawn[at]).abs() < reach;
            let label = traced.into_iter().flat_map(|it| &it.points).filter(is_own).find_map(|it| it.label.clone());
            DataPoint { label, ..DataPoint::new(grid.keys[at], 0.0, position(*pixel)) }
        };
        let points = (first..).zip(&pixels).map(point).zip(search.are_data(&pixels, it.colour));
        let end = ink.place_of(pixels[pixels.len() - 1]);
        let level = labels.iter().filter(|label| (label.0.centre.y - end.y).abs() < 1.5 * label.0.height);
        let named = level.min_by_key(|label| label.1.distance(it.colour)).map(|label| label.0.string.clone());
        let name = named.filter(|_| labels.len() > 1 || it.name.is_empty()).unwrap_or_else(|| it.name.clone());
        let points = points.filter(|it| it.1).map(|it| it.0).collect();
        Some(Series { axis: traced.and_then(|it| it.axis), ..Series::new(Mark::Line, name, it.colour, points) })
    };
    let mut series: Vec<Series> = sought.iter().zip(paths).filter_map(series).collect();
    panel.verification.sampled = (0..series.len()).collect();
    // Drop other series in a line's colour: they were fragments of that line, mistaken for markers.
    let is_other =
        |it: &Series| it.mark != Mark::Line && series.iter().all(|line| line.colour.distance(it.colour) > SAME_COLOUR);
    let others: Vec<Series> = panel.series.drain(..).filter(is_other).collect();
    series.extend(others);
    panel.series = series;
}
