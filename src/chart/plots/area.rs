//! Refines the layout network's approximate plot areas to the lines and labels that are drawn.

use kurbo::Rect;

use super::Plot;
use crate::chart::candidate::AxisCandidate;
use crate::chart::frame::{Direction, Span};
use crate::chart::strokes::Strokes;
use crate::scene::{Role, Text};

/// The layout network's error on a side is up to this fraction of the plot's size, plus one text height.
const LOOSENESS: f64 = 0.04;
/// A side snaps only to a line that covers more than this fraction of it.
const LEAST_COVER: f64 = 0.8;

/// How far off a predicted side may be, given the plot's size and the text height.
pub fn slack(size: f64, height: f64) -> f64 {
    LOOSENESS * size + height
}

/// Snaps each side to a nearby line, if any. Outer lines are preferred, since predictions tend to be too small.
pub fn snapped(strokes: &Strokes, texts: &[Text], area: Rect, height: f64) -> Rect {
    let [[top, bottom], [left, right]] = Direction::BOTH.map(|direction| {
        let own = direction.rect(area);
        let slack = slack(own.height(), height);
        [(own.y0, -1.0), (own.y1, 1.0)].map(|(side, outward)| {
            let likeliest = side + outward * slack / 2.0;
            let lines = strokes.along(direction, side - slack, side + slack).iter();
            let long = lines.filter(|line| Span::along(**line).overlap(Span::along(own)) > LEAST_COVER * own.width());
            // A line beyond the tick labels, such as the border of a dashboard's card, is not the plot's side.
            let labels = texts.iter().filter(|text| matches!(text.role, Some(Role::Tick(_))));
            let beside = labels
                .map(|text| direction.rect(text.bounds()).center())
                .filter(|it| Span::along(own).distance(it.x) == 0.0);
            let room = beside.map(|it| (it.y - side) * outward).filter(|it| *it > 0.0).fold(f64::MAX, f64::min);
            long.map(|line| line.center().y)
                .filter(|line| (line - side) * outward < room)
                .min_by(|a, b| (a - likeliest).abs().total_cmp(&(b - likeliest).abs()))
                .unwrap_or(side)
        })
    });
    Some(Rect::new(left, top, right, bottom)).filter(|it| it.size().min_side() > height).unwrap_or(area)
}

/// Stretches a plot's area over its labels, and ends it at its axis lines.
pub fn fit_to_axes(plot: &mut Plot) {
    let [across, up] = Direction::BOTH.map(|direction| {
        let own = Span::along(direction.rect(plot.area));
        let mut span = plot.along(direction).map_or(own, |candidate| candidate.labelled().union(own));
        let crossing = plot.candidates().filter(|candidate| candidate.direction != direction);
        crossing.for_each(|candidate| end_at(&mut span, candidate, slack(own.length(), plot.height)));
        span
    });
    plot.area = Rect::new(across.start, -up.end, across.end, -up.start).abs();
}

/// Snaps the end of `span` on the side of the perpendicular axis `candidate` to its axis line, if within `slack`.
fn end_at(span: &mut Span, candidate: &AxisCandidate, slack: f64) {
    let end = if candidate.in_crossing(candidate.inward) > 0.0 { &mut span.start } else { &mut span.end };
    let line = candidate.spine.map(|_| candidate.in_crossing(candidate.boundary()));
    *end = line.filter(|line| (line - *end).abs() < slack).unwrap_or(*end);
}
