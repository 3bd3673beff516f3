//! A second horizontal axis and a third vertical one. A panel has no place for them, so they are named as unread.

use super::frame::Span;
use super::free_text::FreeText;
use super::plots::Plot;
use crate::label::value_of;
use crate::scale::Scale;
use crate::scene::{Role, Text};
use crate::stats::range;

/// So many numbers on one linear scale make an axis.
const FEWEST_LABELS: usize = 4;
/// In heights of the text: how far above its plot a horizontal axis has its labels, and how far out a third axis may.
const ABOVE: f64 = 2.5;
const ASIDE: f64 = 14.0;
/// They run along this share of the plot.
const LEAST_COVER: f64 = 0.4;

/// Whether some numbers, each with its place along a side of a plot, are an axis that the plot does not have already.
fn make_an_axis(labels: &[(f64, f64)], side: Span, plot: &Plot) -> bool {
    let (first, last) = range(labels.iter().map(|it| it.1));
    let is_new =
        |value: f64| plot.candidates().flat_map(|candidate| &candidate.labels).all(|label| label.value != Some(value));
    labels.len() >= FEWEST_LABELS
        && last - first > LEAST_COVER * side.length()
        && Scale::linear_within(labels, plot.height).is_some()
        && 2 * labels.iter().filter(|it| is_new(it.0)).count() > labels.len()
}

/// Why a plot is read only in part, if there is such an axis beside it.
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
