//! A second value axis, and what only looks like one.

use kurbo::Rect;

use super::Plot;
use crate::chart::frame::{Direction, Span};
use crate::chart::run::Run;
use crate::chart::strokes::Strokes;

/// Whether the labels belong to a narrow strip beside them, not to a plot.
pub(super) fn is_colour_bar(run: &Run, strokes: &Strokes) -> bool {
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
pub(super) fn is_second_axis(run: &Run, plot: &Plot, strokes: &Strokes) -> bool {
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
    let is_level =
        run.labels.iter().all(|label| y.labels.iter().any(|it| (it.place - label.place).abs() < 0.5 * y.height));
    run.fits
        && y.fits
        && y.inward > 0.0
        && run.labels.len() > 3
        && !is_level
        && (0.0..2.5).contains(&y.clearance(Span::joining(run.edge, run.edge)))
}

/// Whether the same labels make a better axis for a plot on their other side, as those between two panels may.
pub(super) fn faces_away(run: &Run, runs: &[Run]) -> bool {
    let is_same = |other: &&Run| other.direction == run.direction && other.labels[0].lines == run.labels[0].lines;
    let head_start = |other: &Run| if other.standoff() < run.standoff() { -1.0 } else { 0.5 };
    runs.iter().filter(is_same).any(|other| other.inward != run.inward && other.score > run.score + head_start(other))
}
