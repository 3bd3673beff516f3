//! Where axes meet, and the area that they bound.

use kurbo::Rect;

use super::Plot;
use crate::chart::frame::{Direction, Span};
use crate::chart::run::Run;
use crate::chart::strokes::Strokes;
use crate::scene::Scene;

/// A place across `run` as a place along the other direction.
fn crossing(run: &Run, across: f64) -> f64 {
    across * run.direction.usual_inward()
}

/// How badly `run` sits at the end of `other` that it faces from, or `None` if it cannot belong there.
pub(super) fn misfit(run: &Run, other: &Run) -> Option<f64> {
    let sign = crossing(run, run.inward);
    let edge = crossing(run, run.edge) * sign;
    let (to_label, to_end) = (other.labelled().facing(sign).start - edge, other.span().facing(sign).start - edge);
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
            let ticks = other.labels.iter().filter_map(|label| label.tick);
            for line in ticks.filter(|line| line.height() > run.span().length() / 2.0) {
                let reach = Span::across(line).facing(other.direction.usual_inward());
                span = Span { start: span.start.min(reach.start), end: span.end.max(reach.end) };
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
pub(super) fn lone<'a>(scene: &Scene, strokes: &Strokes, run: &'a Run, plots: &[Plot<'a>]) -> Plot<'a> {
    let is_x = run.direction == Direction::Horizontal;
    let (span, boundary) = (run.span(), crossing(run, run.boundary()));
    let sign = crossing(run, run.inward);
    let others = plots.iter().filter_map(|plot| {
        let other = plot.across(run.direction)?;
        let aside = Span::along(run.direction.rect(plot.area));
        let theirs = Span::along(other.direction.rect(plot.area));
        let level = (theirs.facing(sign).start - boundary * sign).abs() < 2.0 * run.height;
        // A shared axis stands to the left of its panels, or below them.
        (level && aside.end < span.middle()).then_some((other, theirs, aside.end))
    });
    let shared = others.max_by(|a, b| a.2.total_cmp(&b.2));
    let depth =
        shared.map(|it| it.1).or_else(|| framed(run, strokes)).unwrap_or_else(|| to_next_wall(scene, run, plots));
    let other = shared.map(|it| it.0);
    let (x, y, across, up) = if is_x { (Some(run), other, span, depth) } else { (other, Some(run), depth, span) };
    Plot::new(scene, x, y, on_page(across, up), x.unwrap_or(run).height)
}

/// From a run to the far side of the frame whose near side is its axis line, if there is one.
fn framed(run: &Run, strokes: &Strokes) -> Option<Span> {
    let spine = run.spine?;
    let [from, to] = [3.0, 4.0].map(|heights| run.boundary() + run.inward * heights * run.height);
    let sides = [spine.x0, spine.x1].map(|end| strokes.tick(run.direction, end, 0.7 * run.height, from, to));
    let far = run.inward
        * sides.into_iter().flatten().map(|side| Span::across(side).facing(run.inward).end).reduce(f64::max)?;
    let is_closed = strokes
        .along(run.direction, far - run.height, far + run.height)
        .iter()
        .any(|it| it.width() > 0.5 * spine.width());
    is_closed.then(|| Span::joining(run.boundary(), far).facing(run.direction.usual_inward()))
}

/// From a run to the nearest plot in front of it, or else to the edge of all that is drawn.
fn to_next_wall(scene: &Scene, run: &Run, plots: &[Plot]) -> Span {
    let (boundary, sign) = (crossing(run, run.boundary()), crossing(run, run.inward));
    let areas = plots.iter().map(|plot| run.direction.rect(plot.area));
    let in_line = areas.filter(|area| Span::along(*area).overlap(run.span()) > 0.0);
    let walls = in_line
        .chain([run.direction.rect(scene.drawn().inflate(run.height, run.height).intersect(scene.bounds))])
        .flat_map(|it| [it.y0, it.y1]);
    let ahead = walls.map(|wall| crossing(run, wall) * sign).filter(|wall| *wall > boundary * sign);
    Span::joining(boundary, ahead.reduce(f64::min).map_or(boundary, |wall| wall * sign))
}
