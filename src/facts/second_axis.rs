//! Facts about how a second vertical axis relates to the first.

use std::f64::consts::PI;

use schemars::JsonSchema;
use serde::Serialize;

use super::axis::Measured;
use crate::label::Kind;
use crate::scale::{Family, Scale};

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
    /// The first and last label of the first, as in `0 to 40`.
    y1_range: String,
    /// The same of the second.
    y2_range: String,
}

/// A unit's names, its size in the first unit of its list, and where its zero lies in that unit.
type Unit = (&'static str, f64, f64);

/// The units of each quantity.
const QUANTITIES: &[&[Unit]] = &[
    &[
        ("°c ºc celsius degc c", 1.0, 0.0),
        ("°f ºf fahrenheit degf f", 5.0 / 9.0, -160.0 / 9.0),
        ("k kelvin", 1.0, -273.15),
    ],
    &[
        ("m metres meters", 1.0, 0.0),
        ("km kilometres kilometers", 1e3, 0.0),
        ("cm", 0.01, 0.0),
        ("mm", 1e-3, 0.0),
        ("mi miles mile", 1609.344, 0.0),
        ("ft feet", 0.3048, 0.0),
        ("in inches inch", 0.0254, 0.0),
    ],
    &[
        ("kg kilograms", 1.0, 0.0),
        ("g grams", 1e-3, 0.0),
        ("lb lbs pounds", 0.453_592, 0.0),
        ("oz ounces", 0.028_35, 0.0),
    ],
    &[("m/s", 1.0, 0.0), ("km/h kph kmh", 1.0 / 3.6, 0.0), ("mph", 0.447_04, 0.0), ("knots kn kt", 0.514_444, 0.0)],
    &[
        ("s seconds sec", 1.0, 0.0),
        ("ms", 1e-3, 0.0),
        ("min minutes", 60.0, 0.0),
        ("h hours hr", 3600.0, 0.0),
        ("days", 86_400.0, 0.0),
    ],
    &[("rad radians", 1.0, 0.0), ("° deg degrees", PI / 180.0, 0.0)],
    &[
        ("kpa", 1.0, 0.0),
        ("hpa mbar", 0.1, 0.0),
        ("bar", 100.0, 0.0),
        ("psi", 6.894_76, 0.0),
        ("mmhg torr", 0.133_322, 0.0),
        ("inhg", 3.386_39, 0.0),
    ],
    &[
        ("kj kj/mol", 1.0, 0.0),
        ("kcal kcal/mol", 4.184, 0.0),
        ("kwh", 3600.0, 0.0),
        ("ev", 96.485, 0.0),
        ("hartree", 2625.5, 0.0),
    ],
    &[("l litres liters", 1.0, 0.0), ("gal gallons", 3.785_41, 0.0)],
    &[("kw", 1.0, 0.0), ("hp", 0.7457, 0.0)],
    &[("ha hectares", 1.0, 0.0), ("acres", 0.404_686, 0.0)],
    &[("mg/dl", 1.0, 0.0), ("mmol/l", 18.016, 0.0)],
];

const CURRENCIES: &str = "$ us$ usd dollars € eur euros £ gbp pounds ¥ jpy cny rmb chf cad aud inr ₹";

/// A title as the quantity that it names, and the unit at its end.
fn split_title(title: &str) -> (String, String) {
    let lower = title.to_lowercase().replace("° ", "°");
    let lower = lower.trim().trim_end_matches([')', ']']);
    let at = lower.rfind(['(', '[', ',']).or(lower.rfind(' ')).map_or(0, |at| at + 1);
    let quantity = lower[..at].trim_end_matches(['(', '[', ',', '/', ' ']).trim_end_matches(" in");
    (quantity.to_owned(), lower[at..].trim().trim_start_matches("degrees ").to_owned())
}

/// Pairs of values that the two axes put at the same height.
fn level_values(first: &Measured, second: &Measured) -> Vec<(f64, f64)> {
    let pair = |&(value, position): &(f64, f64)| {
        first.value_at(second.in_positions_of(first, position).unwrap_or(position)).zip(Some(second.with_offset(value)))
    };
    second.ticks().iter().filter_map(pair).collect()
}

/// Whether the second of each pair is what `convert` makes of the first.
fn follows(pairs: &[(f64, f64)], convert: impl Fn(f64) -> f64) -> bool {
    let [(_, low), .., (_, high)] = pairs else { return false };
    pairs.iter().all(|(first, second)| (convert(*first) - second).abs() < 0.012 * (high - low).abs())
}

pub fn measure(first: &Measured, second: &Measured) -> SecondAxisFacts {
    let labels = |it: &Measured| {
        it.axis.ticks.iter().map(|tick| tick.label.clone()).filter(|it| !it.is_empty()).collect::<Vec<_>>()
    };
    let range = |it: &Measured| {
        labels(it).first().zip(labels(it).last()).map(|(low, high)| format!("{low} to {high}")).unwrap_or_default()
    };
    let pairs = level_values(first, second);
    let titled = |it: &Measured| {
        let suffix = labels(it)
            .last()
            .map(|label| label.trim_start_matches(|char: char| !char.is_alphabetic() && char != '°').to_owned());
        suffix
            .filter(|suffix| suffix.chars().count() > 1)
            .map_or_else(|| split_title(&it.axis.title), |unit| (split_title(&it.axis.title).0, unit.to_lowercase()))
    };
    let ((quantity, unit), (other_quantity, other_unit)) = (titled(first), titled(second));
    let is_named = |it: &Unit, name: &str| it.0.split(' ').any(|known| known == name);
    let converts = |(from, to): (&Unit, &Unit)| {
        let named = is_named(from, &unit) && is_named(to, &other_unit);
        let same_quantity = quantity == other_quantity || quantity.is_empty() || other_quantity.is_empty();
        let measured = follows(&pairs, |value| (value * from.1 + from.2 - to.2) / to.1);
        // With no units to go by, only a shifted zero is too unlikely to be chance.
        let telling = from.2 != to.2;
        from != to && (named && (same_quantity || measured) || telling && measured)
    };
    let known_units = QUANTITIES
        .iter()
        .any(|units| units.iter().flat_map(|from| units.iter().map(move |to| (from, to))).any(converts));
    // Any rate of exchange or any total is believable, if the two zeros are level.
    let through_zero =
        Scale::linear(&pairs).is_some_and(|line| follows(&pairs, |value| line.place(value) - line.place(0.0)));
    let is_currency = |unit: &str| CURRENCIES.split(' ').any(|it| it == unit);
    let exchanged = quantity == other_quantity && unit != other_unit && is_currency(&unit) && is_currency(&other_unit);
    let titles = [first, second].map(|it| it.axis.title.to_lowercase());
    let is_count = |title: &str| ["count", "frequency", "number"].contains(&title.trim());
    let is_share = |title: &str| {
        title.contains("of total")
            || ["percent", "percentage", "%", "proportion", "relative frequency"].contains(&title.trim())
    };
    let shared_out = is_count(&titles[0]) && is_share(&titles[1]) || is_share(&titles[0]) && is_count(&titles[1]);
    // As wavelength and energy are.
    let reciprocal = pairs.len() > 2 && follows(&pairs, |value| pairs[0].0 * pairs[0].1 / value);
    let top = second.range().map_or(0.0, |range| range.1);
    SecondAxisFacts {
        two_value_scales: [first, second].iter().all(|it| it.kind() == Some(Kind::Number))
            && second.scale().is_some_and(|scale| matches!(scale.family(), Family::Linear | Family::Log)),
        y2_mirrors: follows(&pairs, |value| value)
            || labels(first) == labels(second) && first.axis.offset == second.axis.offset,
        y2_converts: known_units || reciprocal || through_zero && (exchanged || shared_out),
        y2_reaches_whole: (top == 1.0 || (100.0..=120.0).contains(&top))
            && second.range().is_some_and(|range| range.0 >= 0.0),
        y2_title: second.axis.title.to_lowercase(),
        y1_range: range(first),
        y2_range: range(second),
    }
}

/// Whether the second axis is a scale of its own, and not the first again or in another unit.
pub fn are_independent(first: &Measured, second: &Measured) -> bool {
    let facts = measure(first, second);
    !facts.y2_mirrors && !facts.y2_converts
}
