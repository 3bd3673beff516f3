//! Facts about how a second vertical axis relates to the first.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::conversion::{converts, follows};
use crate::label::Kind;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct SecondAxisFacts {
    /// Whether both vertical axes are numeric, and the second has a linear or a log scale.
    two_value_scales: bool,
    /// Whether the second vertical axis shows the same values at the same heights as the first.
    y2_mirrors: bool,
    /// Whether the two vertical axes show one quantity in two units, judging by their titles or by a known conversion.
    y2_converts: bool,
    /// Whether the second vertical axis has no negative ticks and ends at 1 or between 100 and 120, as an axis of
    /// fractions or percentages does.
    y2_reaches_whole: bool,
    /// The title of the second vertical axis, in lower case.
    y2_title: String,
    /// The `range` of the first vertical axis, as in `0 to 40`.
    y1_range: String,
    /// The `range` of the second vertical axis, as in `0 to 40`.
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

/// Whether the second axis has its own scale, and is neither a copy nor a unit conversion of the first.
pub fn are_independent(first: &CalibratedAxis, second: &CalibratedAxis) -> bool {
    let facts = measure(first, second);
    !facts.y2_mirrors && !facts.y2_converts
}
