//! Facts about how a second vertical axis relates to the first.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::conversion::{converts, follows};
use crate::label::Kind;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct SecondAxisFacts {
    /// Whether both vertical axes are numbers, and the second is on a linear or a log scale.
    two_value_scales: bool,
    /// Whether the second shows the same values at the same heights as the first.
    y2_mirrors: bool,
    /// Whether the two show one quantity in two units, by their titles or by a known conversion between them.
    y2_converts: bool,
    /// Whether the second runs up to a whole, as 100% or as 1.
    y2_reaches_whole: bool,
    /// The title of the second, in lower case.
    y2_title: String,
    /// The `range` of the first.
    y1_range: String,
    /// The same of the second.
    y2_range: String,
}

/// Pairs of values that the two axes put at the same height.
fn level_values(first: &CalibratedAxis, second: &CalibratedAxis) -> Vec<(f64, f64)> {
    let pair = |&(value, position): &(f64, f64)| {
        first.value_at(second.in_positions_of(first, position).unwrap_or(position)).zip(Some(second.with_offset(value)))
    };
    second.ticks().iter().filter_map(pair).collect()
}

pub fn measure(first: &CalibratedAxis, second: &CalibratedAxis) -> SecondAxisFacts {
    let [left, right] = [first, second].map(|it| it.axis.legible().map(|tick| &tick.label.text).collect::<Vec<_>>());
    let is_open = first.axis.is_open() || second.axis.is_open();
    let pairs = if is_open { Vec::new() } else { level_values(first, second) };
    SecondAxisFacts {
        two_value_scales: [first, second].iter().all(|it| it.kind() == Some(Kind::Number))
            && second.scale().is_some_and(|scale| scale.family().is_common()),
        y2_mirrors: follows(&pairs, |value| value)
            || !is_open && left == right && first.axis.offset == second.axis.offset,
        y2_converts: converts(first, second, &pairs),
        y2_reaches_whole: second
            .range()
            .is_some_and(|(low, top)| !is_open && low >= 0.0 && (top == 1.0 || (100.0..=120.0).contains(&top))),
        y2_title: second.axis.title.to_lowercase(),
        y1_range: first.in_words(),
        y2_range: second.in_words(),
    }
}

/// Whether the second axis is a scale of its own, and not the first again or in another unit.
pub fn are_independent(first: &CalibratedAxis, second: &CalibratedAxis) -> bool {
    let facts = measure(first, second);
    !facts.y2_mirrors && !facts.y2_converts
}
