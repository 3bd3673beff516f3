//! Whether two scales show one quantity in two units.

use std::f64::consts::PI;

use super::CalibratedAxis;
use crate::scale::Scale;

/// A unit's space-separated names, then its size and its zero point, both in the first unit listed for its quantity.
type PhysicalUnit = (&'static str, f64, f64);

/// The units of each quantity.
const QUANTITIES: &[&[PhysicalUnit]] = &[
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

/// Splits an axis title into its quantity and the unit at its end, both in lower case.
fn split_title(title: &str) -> (String, String) {
    let lower = title.to_lowercase().replace("° ", "°");
    let lower = lower.trim().trim_end_matches([')', ']']);
    let at = lower.rfind(['(', '[', ',']).or(lower.rfind(' ')).map_or(0, |at| at + 1);
    let quantity = lower[..at].trim_end_matches(['(', '[', ',', '/', ' ']).trim_end_matches(" in");
    (quantity.to_owned(), lower[at..].trim().trim_start_matches("degrees ").to_owned())
}

/// Whether `convert` maps the first value of each pair to the second, to within 1.2% of the range of the second values.
pub fn follows(pairs: &[(f64, f64)], convert: impl Fn(f64) -> f64) -> bool {
    let [(_, low), .., (_, high)] = pairs else { return false };
    pairs.iter().all(|(first, second)| (convert(*first) - second).abs() < 0.012 * (high - low).abs())
}

/// An axis's quantity and unit. A suffix on the last tick label overrides the unit in the title.
fn named(calibrated: &CalibratedAxis) -> (String, String) {
    let (quantity, unit) = split_title(&calibrated.axis.title);
    let last = calibrated.axis.legible().next_back().map_or("", |tick| &tick.label.text);
    let suffix = last.trim_start_matches(|char: char| !char.is_alphabetic() && char != '°');
    (quantity, if suffix.chars().count() > 1 { suffix.to_lowercase() } else { unit })
}

/// Whether two axes show one quantity in different units. `pairs` are their values at equal heights.
pub fn converts(first: &CalibratedAxis, second: &CalibratedAxis, pairs: &[(f64, f64)]) -> bool {
    let ((quantity, unit), (other_quantity, other_unit)) = (named(first), named(second));
    let is_named = |it: &PhysicalUnit, name: &str| it.0.split(' ').any(|known| known == name);
    let same_quantity = quantity == other_quantity || quantity.is_empty() || other_quantity.is_empty();
    let converts = |from: &PhysicalUnit, to: &PhysicalUnit| {
        let named = is_named(from, &unit) && is_named(to, &other_unit);
        let measured = follows(pairs, |value| (value * from.1 + from.2 - to.2) / to.1);
        // Without unit names, only a conversion with a shifted zero, as from °C to °F, is too unlikely to be chance.
        let telling = from.2 != to.2;
        from != to && (named && (same_quantity || measured) || telling && measured)
    };
    let known_units = QUANTITIES.iter().any(|units| units.iter().any(|from| units.iter().any(|to| converts(from, to))));
    // Inversely proportional quantities, such as wavelength and energy.
    let reciprocal = pairs.len() > 2 && follows(pairs, |value| pairs[0].0 * pairs[0].1 / value);
    // Exchange rates and totals are arbitrary, so accept any factor as long as the two zeros line up.
    let through_zero =
        Scale::linear(pairs).is_some_and(|line| follows(pairs, |value| line.place(value) - line.place(0.0)));
    let is_currency = |unit: &str| CURRENCIES.split(' ').any(|it| it == unit);
    let exchanged = quantity == other_quantity && unit != other_unit && is_currency(&unit) && is_currency(&other_unit);
    let [left, right] = [first, second].map(|it| it.axis.title.trim().to_lowercase());
    let shared_out = is_count_and_share(&left, &right) || is_count_and_share(&right, &left);
    known_units || reciprocal || through_zero && (exchanged || shared_out)
}

fn is_count_and_share(count: &str, share: &str) -> bool {
    ["count", "frequency", "number"].contains(&count)
        && (share.contains("of total")
            || ["percent", "percentage", "%", "proportion", "relative frequency"].contains(&share))
}
