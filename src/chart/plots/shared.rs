//! Axes that the panels of a grid share.

use std::rc::Rc;

use super::{Plot, area};
use crate::chart::candidate::AxisCandidate;
use crate::chart::frame::{Direction, Span};

/// The x axis of the nearest plot below, or the y axis of the nearest on the left, if aligned and under a plot away.
fn neighbour_axis(plot: &Plot, all: &[Plot], direction: Direction) -> Option<Rc<AxisCandidate>> {
    let (own, outward) = (direction.rect(plot.area), -direction.usual_inward());
    let ahead = |other: &Plot| {
        let theirs = direction.rect(other.area);
        let is_in_line = Span::along(theirs).matches(Span::along(own), area::slack(own.width(), plot.height));
        let gap = Span::across(theirs).facing(outward).middle() - Span::across(own).facing(outward).end;
        (is_in_line && gap > 0.0 && Span::across(theirs).gap(Span::across(own)) < own.height()).then_some(gap)
    };
    let nearest = all.iter().filter_map(|other| Some((ahead(other)?, other))).min_by(|a, b| a.0.total_cmp(&b.0))?.1;
    if direction == Direction::Horizontal { nearest.x.clone() } else { nearest.y.clone() }
}

/// Gives each plot that has no labels on one side the axis of its row or its column.
pub fn lend_axes(plots: &mut [Plot]) {
    for direction in Direction::BOTH {
        let mut order: Vec<usize> = (0..plots.len()).collect();
        let depth = |index: &usize| direction.rect(plots[*index].area).center().y * direction.usual_inward();
        order.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        for index in order {
            let plot = &plots[index];
            // Labels on the right of an inner panel are its second axis.
            let is_own = |candidate: &AxisCandidate| direction == Direction::Horizontal || candidate.inward > 0.0;
            if plot.along(direction).is_some_and(is_own) || !plot.seen.is_none_or(|seen| seen.kind().has_axes()) {
                continue;
            }
            let is_usual = |candidate: &Rc<AxisCandidate>| plot.along(direction).is_none() || candidate.inward > 0.0;
            if let Some(candidate) = neighbour_axis(plot, plots, direction).filter(is_usual) {
                let right = plots[index].axis_mut(direction).replace(candidate);
                plots[index].y2 = right.or(plots[index].y2.take());
            }
        }
    }
}
