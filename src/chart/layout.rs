//! Which runs of labels are axes, and which of them bound the same plot.

use std::collections::HashSet;

use kurbo::Rect;

use super::frame::{Direction, Span};
use super::marks::{self, Marks};
use super::model::ChartType;
use super::run::{Label, Run};
use super::strokes::Strokes;
use crate::scene::{Disc, Scene, Text};

/// The score of a run that is an axis even with no partner.
const CLEAR: f64 = 5.4;
/// Bounds the pairing on pages that are full of aligned text. A panel yields about ten runs.
const MOST_RUNS: usize = 3000;
/// Trying a plot looks at every shape and text, so the search stops after this many have been refused.
const MOST_REFUSALS: usize = 100;

/// A plot area with the runs that label it.
pub struct Plot<'a> {
    pub x: Option<&'a Run>,
    pub y: Option<&'a Run>,
    pub y2: Option<&'a Run>,
    pub area: Rect,
    /// The height of its labels' text.
    pub height: f64,
    pub marks: Marks,
}

impl<'a> Plot<'a> {
    fn new(scene: &Scene, x: Option<&'a Run>, y: Option<&'a Run>, area: Rect, height: f64) -> Self {
        let mut plot = Self { x, y, y2: None, area, height, marks: Marks::default() };
        plot.marks = marks::find(scene, &plot);
        plot
    }

    pub fn runs(&self) -> impl Iterator<Item = &'a Run> + use<'a> {
        [self.x, self.y, self.y2].into_iter().flatten()
    }

    /// Whether it has two axes, and one of them is a scale with tick marks or gridlines.
    pub fn is_graduated(&self) -> bool {
        self.runs().count() > 1 && self.runs().any(|run| run.fits && run.is_ruled())
    }

    /// Whether a disc takes up much of it.
    pub fn is_mostly(&self, disc: &Disc) -> bool {
        disc.bounds().intersect(self.area).area() > 0.1 * self.area.area()
    }

    /// Tables and forms line up as axes do, but are full of text and hold no marks.
    fn is_table(&self, scene: &Scene) -> bool {
        let inside = scene.texts.iter().map(|text| text.bounds().intersect(self.area).area());
        let graduated = |run: &Run| run.fits && run.ticked() > 0.7;
        if self.x.zip(self.y).is_some_and(|(x, y)| [x, y].iter().all(|run| graduated(run) && run.labels.len() > 3)) {
            return false;
        }
        let fullest = if self.runs().any(graduated) {
            0.2
        } else if self.marks.chart_type.is_some() {
            0.06
        } else {
            0.025
        };
        let heads_row = |label: &&Label| {
            let level = |text: &&Text| {
                (text.centre.y + label.place).abs() < 0.4 * self.height && self.area.contains(text.centre)
            };
            scene.texts.iter().filter(level).count() >= 2
        };
        let in_rows = self.y.is_some_and(|y| 4 * y.labels.iter().filter(heads_row).count() > 3 * y.labels.len());
        let covered = inside.sum::<f64>() / self.area.area();
        !self.marks.fill_area() && (in_rows && (self.marks.chart_type.is_none() || covered > 0.05) || covered > fullest)
    }
}

/// A place across `run` as a place along the other direction.
fn crossing(run: &Run, across: f64) -> f64 {
    across * run.direction.usual_inward()
}

/// How badly `run` sits at the end of `other` that it faces from, or `None` if it cannot belong there.
fn misfit(run: &Run, other: &Run) -> Option<f64> {
    let sign = crossing(run, run.inward);
    let near = |span: Span| (span.start * sign).min(span.end * sign);
    let edge = crossing(run, run.edge) * sign;
    let (to_label, to_end) = (near(other.labelled()) - edge, near(other.span()) - edge);
    let height = run.height.max(other.height);
    if to_label < if run.direction == Direction::Horizontal { -0.25 } else { -0.8 } * height {
        // Axes that cross inside the plot. Value labels line up there too, but fit no scale.
        let inside = other.span().distance(crossing(run, run.edge)) == 0.0;
        return (inside && other.fits && (run.fits || !run.is_numeric() && run.spine.is_some() && run.is_even()))
            .then_some(2.5);
    }
    let room = if other.spine.is_some() { 0.15 } else { 1.1 } * other.gap + 4.0 * height + 0.06 * other.span().length();
    let farthest = 1.2 * other.gap + 4.0 * height;
    (to_end < room || to_label < farthest).then(|| 1.5 * to_end.max(0.0) / room)
}

/// The box of a span along each direction.
fn on_page(across: Span, up: Span) -> Rect {
    Rect::new(across.start, -up.end, across.end, -up.start)
}

/// The plot area between two axes.
fn area(x: &Run, y: &Run) -> Rect {
    let [across, up] = [(x, y), (y, x)].map(|(run, other)| {
        let mut span = run.span();
        if run.spine.is_none() {
            // Gridlines show how far the plot goes.
            for line in other
                .labels
                .iter()
                .filter_map(|label| label.tick)
                .filter(|line| line.height() > run.span().length() / 2.0)
            {
                let (a, b) = (crossing(other, line.y0), crossing(other, line.y1));
                span = Span { start: span.start.min(a.min(b)), end: span.end.max(a.max(b)) };
            }
        }
        let boundary = crossing(other, other.boundary());
        if run.labelled().distance(boundary) > 0.0 || other.spine.is_some() && span.distance(boundary) > 0.0 {
            *(if crossing(other, other.inward) > 0.0 { &mut span.start } else { &mut span.end }) = boundary;
        }
        span
    });
    on_page(across, up).abs()
}

/// Whether the labels belong to a narrow strip beside them, not to a plot.
fn is_colour_bar(run: &Run, strokes: &Strokes) -> bool {
    let Some(spine) = run.spine else { return false };
    let widest = (spine.width() / 6.0).min(5.0 * run.height);
    let [from, to] = [0.5 * run.height, widest].map(|reach| spine.center().y + run.inward * reach);
    let twin = |line: &&Rect| Span::along(**line).matches(Span::along(spine), 0.4 * run.height);
    // A gridline near the axis is a twin too, but there the plot's top or bottom edge goes on past it.
    let ends_there = |line: &Rect| {
        let [from, to] = [0.6, 0.9].map(|heights| line.center().y + run.inward * heights * run.height);
        [spine.x0, spine.x1].iter().all(|&end| strokes.tick(run.direction, end, 0.3 * run.height, from, to).is_none())
    };
    let gridded = run.labels.iter().filter_map(|label| label.tick).any(|tick| tick.height() > 2.0 * widest);
    widest > 0.5 * run.height && !gridded && strokes.along(run.direction, from, to).iter().filter(twin).any(ends_there)
}

/// Whether `run` is a second vertical axis of the plot, not a legend, a colour bar or the next panel's axis.
fn is_second_axis(run: &Run, plot: &Plot, strokes: &Strokes) -> bool {
    let Some(y) = plot.y.filter(|_| run.direction == Direction::Vertical && run.is_numeric() && run.score > 4.0) else {
        return false;
    };
    let upright = Span::along(Direction::Vertical.rect(plot.area));
    let within = upright.overlap(run.labelled()) > 0.85 * run.labelled().length();
    // The values at the ends of a few series can be evenly spaced by chance.
    let graduated = run.is_even() && run.labels.len() > 3 || run.ticked() > 0.9;
    let is_placed = if run.inward == y.inward { stands_behind(run, y) } else { faces(run, y, plot) };
    is_placed
        && within
        && run.labelled().length() > 0.45 * upright.length()
        && graduated
        && !is_colour_bar(run, strokes)
}

/// Whether `run` stands at the far side of the plot of `y`.
fn faces(run: &Run, y: &Run, plot: &Plot) -> bool {
    let beyond = (run.edge - if y.inward > 0.0 { plot.area.x1 } else { plot.area.x0 }) * y.inward;
    // With no row of labels to say where the plot ends, the two must match from end to end.
    let Some(x) = plot.x else {
        return run.fits
            && run.is_ruled()
            && run.labelled().matches(y.labelled(), run.height)
            && beyond.abs() < 0.15 * plot.area.width();
    };
    let room = 3.0 * run.height + if x.spine.is_some() { 0.0 } else { 0.6 * x.gap };
    (-2.0 * run.height - 0.5 * x.gap..room).contains(&beyond)
        && (run.edge - if y.inward > 0.0 { x.labelled().end } else { x.labelled().start }) * y.inward > -run.height
}

/// Whether `run` is a further scale just outside `y`, on the same side. The columns of a table have their rows level.
fn stands_behind(run: &Run, y: &Run) -> bool {
    let outer =
        y.labels.iter().map(|it| (it.bounds.y0 * y.inward).min(it.bounds.y1 * y.inward)).fold(f64::MAX, f64::min);
    let is_level =
        run.labels.iter().all(|label| y.labels.iter().any(|it| (it.place - label.place).abs() < 0.5 * y.height));
    run.fits
        && y.fits
        && y.inward > 0.0
        && run.labels.len() > 3
        && !is_level
        && (0.0..2.5 * y.height).contains(&(outer - run.edge * y.inward))
}

/// The plot of an axis that has no partner of its own: it shares a neighbour's, or has none.
fn lone<'a>(scene: &Scene, run: &'a Run, plots: &[Plot<'a>]) -> Plot<'a> {
    let is_x = run.direction == Direction::Horizontal;
    let (span, boundary) = (run.span(), crossing(run, run.boundary()));
    let sign = crossing(run, run.inward);
    let others = plots.iter().filter_map(|plot| {
        let other = if is_x { plot.y? } else { plot.x? };
        let aside = Span::along(run.direction.rect(plot.area));
        let theirs = Span::along(other.direction.rect(plot.area));
        let level = ((theirs.start * sign).min(theirs.end * sign) - boundary * sign).abs() < 2.0 * run.height;
        // A shared axis stands to the left of its panels, or below them.
        (level && aside.end < span.middle()).then_some((other, theirs, aside.end))
    });
    let shared = others.max_by(|a, b| a.2.total_cmp(&b.2));
    let depth = shared.map_or_else(
        || {
            let page = run.direction.rect(scene.bounds);
            let in_line = plots
                .iter()
                .map(|plot| run.direction.rect(plot.area))
                .filter(|it| Span::along(*it).overlap(span) > 0.0);
            let walls =
                in_line.flat_map(|it| [it.y0, it.y1]).chain([page.y0, page.y1]).map(|wall| crossing(run, wall) * sign);
            let far =
                walls.filter(|wall| *wall > boundary * sign).reduce(f64::min).map_or(boundary, |wall| wall * sign);
            Span { start: boundary.min(far), end: boundary.max(far) }
        },
        |(_, theirs, _)| theirs,
    );
    let other = shared.map(|it| it.0);
    let (x, y, across, up) = if is_x { (Some(run), other, span, depth) } else { (other, Some(run), depth, span) };
    Plot::new(scene, x, y, on_page(across, up), x.unwrap_or(run).height)
}

/// Bars with no axis at all, which may still have their values printed on them.
fn bare<'a>(scene: &Scene) -> Option<Plot<'a>> {
    let height = crate::scene::usual_height(&scene.texts).max(scene.bounds.size().min_side() / 80.0);
    if let Some(bars) = super::bare::find(scene) {
        let (marks, area) = (Marks::of_bars(bars, false), scene.bounds);
        return Some(Plot { x: None, y: None, y2: None, area, height, marks });
    }
    let plot = Plot::new(scene, None, None, scene.bounds, height);
    let bars = plot.marks.bars.as_ref()?;
    let numbers = scene.texts.iter().filter(|text| crate::label::value_of(&text.string).is_some()).count();
    let sizeable = bars.stacks.iter().map(Rect::area).sum::<f64>() > 0.03 * scene.bounds.area();
    (sizeable && bars.stacks.len() >= if numbers >= 2 { 2 } else { 3 }).then_some(plot)
}

/// The plots of a scene, in reading order. `runs` come best first.
pub fn plots<'a>(scene: &Scene, strokes: &Strokes, runs: &'a [Run]) -> Vec<Plot<'a>> {
    let runs = &runs[..runs.len().min(MOST_RUNS)];
    let of = |direction| runs.iter().filter(move |run| run.direction == direction);
    let mut pairs = Vec::new();
    for y in of(Direction::Vertical) {
        let penalty = if is_colour_bar(y, strokes) { 3.0 } else { 0.0 };
        for x in of(Direction::Horizontal).filter(|x| x.vouches_for(y) || y.vouches_for(x)) {
            if let Some((a, b)) = misfit(x, y).zip(misfit(y, x)) {
                pairs.push((x.score + y.score - a - b - penalty - 2.0 * (x.height / y.height).ln().abs(), x, y));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut used = HashSet::new();
    let is_free = |run: &Run, used: &HashSet<usize>| run.texts().all(|text| !used.contains(&text));
    let clashes = |area: Rect, plots: &[Plot], inset_allowed: bool| {
        plots.iter().any(|plot| {
            let (shared, smaller) = (plot.area.intersect(area).area(), plot.area.area().min(area.area()));
            let inset = inset_allowed && smaller < 0.45 * plot.area.area().max(area.area());
            shared > 0.4 * smaller && !inset
        })
    };
    let mut plots: Vec<Plot> = Vec::new();
    let mut tries = MOST_REFUSALS;
    for (_, x, y) in pairs.into_iter().take_while(|pair| pair.0 > 5.5) {
        if tries == 0
            || !is_free(x, &used)
            || !is_free(y, &used)
            || x.texts().any(|text| y.texts().any(|other| other == text))
        {
            continue;
        }
        let area = area(x, y);
        if area.size().min_side() < 2.0 * x.height
            || clashes(area, &plots, [x, y].iter().all(|run| run.fits && run.spine.is_some()))
        {
            continue;
        }
        let mut plot = Plot::new(scene, Some(x), Some(y), area, x.height);
        if plot.is_table(scene) {
            tries -= 1;
            continue;
        }
        used.extend(x.texts().chain(y.texts()));
        // Labels between two panels belong to the side that has the better evidence.
        let faces_away = |run: &Run| {
            let is_same =
                |other: &&Run| other.direction == run.direction && other.labels[0].lines == run.labels[0].lines;
            runs.iter().filter(is_same).any(|other| {
                other.inward != run.inward
                    && other.score > run.score + if other.standoff() < run.standoff() { -1.0 } else { 0.5 }
            })
        };
        plot.y2 =
            runs.iter().find(|run| is_second_axis(run, &plot, strokes) && is_free(run, &used) && !faces_away(run));
        used.extend(plot.y2.into_iter().flat_map(Run::texts));
        if plot.y2.is_some_and(|second| second.inward > 0.0 && y.inward < 0.0) {
            (plot.y, plot.y2) = (plot.y2, plot.y);
        }
        plots.push(plot);
    }
    let mut tries = MOST_REFUSALS;
    for run in runs.iter().filter(|run| run.score > 0.5) {
        if tries == 0 || !is_free(run, &used) || is_colour_bar(run, strokes) {
            continue;
        }
        let mut plot = lone(scene, run, &plots);

        let clear = run.score > CLEAR
            && run.is_ruled()
            && (plot.runs().count() > 1
                || run.fits
                    && (run.labels.len() > 3 || run.labelled().length() > 20.0 * run.height)
                    && plot.marks.chart_type.is_some());
        let roomy =
            plot.area.size().min_side() > 4.0 * run.height && plot.area.size().max_side() < 3.5 * run.span().length();
        let labels_cells = plot.marks.chart_type == Some(ChartType::Heatmap)
            && run.is_even()
            && run.labelled().length() > 0.1 * scene.bounds.width();
        let names_line = run.score > CLEAR
            && run.spine.is_some()
            && run.ticked() > 0.9
            && run.labelled().length() > 25.0 * run.height
            && plot.marks.chart_type == Some(ChartType::Line);
        if (clear
            || labels_cells
            || names_line && run.direction == Direction::Horizontal
            || plot.marks.has_bars_at(run))
            && roomy
            && !clashes(plot.area, &plots, false)
            && !plot.is_table(scene)
        {
            used.extend(run.texts());
            if plot.x.is_none() && run.inward > 0.0 {
                plot.y2 = runs.iter().find(|other| is_second_axis(other, &plot, strokes) && is_free(other, &used));
                used.extend(plot.y2.into_iter().flat_map(Run::texts));
            }
            plots.push(plot);
        } else {
            tries -= 1;
        }
    }
    plots.extend(plots.is_empty().then(|| bare(scene)).flatten());
    let bottoms: Vec<f64> = plots.iter().map(|plot| plot.area.y1).collect();
    let rows_above = |plot: &Plot| bottoms.iter().filter(|bottom| **bottom < plot.area.center().y).count();
    plots.sort_by(|a, b| rows_above(a).cmp(&rows_above(b)).then(a.area.x0.total_cmp(&b.area.x0)));
    plots
}
