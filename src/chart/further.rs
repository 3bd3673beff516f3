//! Detects a second x axis or a third y axis. A panel cannot hold them, so they are reported as unread.

use super::frame::Span;
use super::free_text::FreeText;
use super::plots::Plot;
use crate::label::value_of;
use crate::scale::Scale;
use crate::scene::{Role, Text};
use crate::stats::range;

/// The fewest numbers on one linear scale that make an axis.
const FEWEST_LABELS: usize = 4;
/// In text heights: the greatest distance of a second x axis above the plot, and of a third y axis beside it.
const ABOVE: f64 = 2.5;
const ASIDE: f64 = 14.0;
/// The labels span more than this fraction of the plot's side.
const LEAST_COVER: f64 = 0.4;

/// Whether `(value, position)` pairs along a side form a linear axis, mostly of values that the plot's axes lack.
fn make_an_axis(labels: &[(f64, f64)], side: Span, plot: &Plot) -> bool {
    let (first, last) = range(labels.iter().map(|it| it.1));
    let is_new =
        |value: f64| plot.candidates().flat_map(|candidate| &candidate.labels).all(|label| label.value != Some(value));
    labels.len() >= FEWEST_LABELS
        && last - first > LEAST_COVER * side.length()
        && Scale::linear_within(labels, plot.height).is_some()
        && 2 * labels.iter().filter(|it| is_new(it.0)).count() > labels.len()
}

/// The reason to report if the plot has such an extra axis.
pub fn axis(plot: &Plot, free_text: &FreeText) -> Option<&'static str> {
    let (along, across, height) = (Span::along(plot.area), Span::across(plot.area), plot.height);
    let numbers = |is_beside: &dyn Fn(&Text) -> bool, place: fn(&Text) -> f64| {
        let near = free_text.free().filter(|it| is_beside(it) && it.role != Some(Role::Value));
        near.filter_map(|it| Some((value_of(&it.string)?, place(it)))).collect::<Vec<_>>()
    };
    let is_above = |it: &Text| {
        (0.0..ABOVE * height).contains(&(across.start - it.centre.y)) && along.distance(it.centre.x) < height
    };
    let is_aside = |it: &Text| {
        (height..ASIDE * height).contains(&along.distance(it.centre.x)) && across.distance(it.centre.y) < height
    };
    if plot.x.is_some() && make_an_axis(&numbers(&is_above, |it| it.centre.x), along, plot) {
        Some("a second horizontal axis is not read")
    } else if plot.y2.is_some() && make_an_axis(&numbers(&is_aside, |it| it.centre.y), across, plot) {
        Some("a third vertical axis is not read")
    } else {
        None
    }
}
