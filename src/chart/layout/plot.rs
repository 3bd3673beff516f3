//! A plot: the area that one or two axes bound, and what it holds.

use kurbo::Rect;

use crate::chart::frame::{Direction, Span};
use crate::chart::marks::{self, Marks};
use crate::chart::run::{Label, Run};
use crate::scene::{Disc, Scene, Text};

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
    pub(super) fn new(scene: &Scene, x: Option<&'a Run>, y: Option<&'a Run>, area: Rect, height: f64) -> Self {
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
    pub(super) fn is_table(&self, scene: &Scene) -> bool {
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
pub(super) fn misfit(run: &Run, other: &Run) -> Option<f64> {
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
pub(super) fn area(x: &Run, y: &Run) -> Rect {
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

/// The plot of an axis that has no partner of its own: it shares a neighbour's, or has none.
pub(super) fn lone<'a>(scene: &Scene, run: &'a Run, plots: &[Plot<'a>]) -> Plot<'a> {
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
pub(super) fn bare<'a>(scene: &Scene) -> Option<Plot<'a>> {
    let height = crate::scene::usual_height(&scene.texts).max(scene.bounds.size().min_side() / 80.0);
    if let Some(bars) = crate::chart::bare::find(scene) {
        let (marks, area) = (Marks::of_bars(bars, false), scene.bounds);
        return Some(Plot { x: None, y: None, y2: None, area, height, marks });
    }
    let plot = Plot::new(scene, None, None, scene.bounds, height);
    let bars = plot.marks.bars.as_ref()?;
    let numbers = scene.texts.iter().filter(|text| crate::label::value_of(&text.string).is_some()).count();
    let sizeable = bars.stacks.iter().map(Rect::area).sum::<f64>() > 0.03 * scene.bounds.area();
    (sizeable && bars.stacks.len() >= if numbers >= 2 { 2 } else { 3 }).then_some(plot)
}
