//! Numbers, with the separators, signs, currencies and units of any locale.

use std::f64::consts::PI;

use super::suffix::{count_multiplier, multipliers};
use super::{Kind, Labels, Reading, cycle, plain};

/// The two decimal marks. Whichever is not the decimal mark is a thousands separator.
pub const DECIMAL_MARKS: [char; 2] = ['.', ','];

/// A number as printed, before its suffix is interpreted.
#[derive(Debug, Clone, PartialEq)]
pub struct ParsedNumber {
    pub value: f64,
    /// The place value of the last digit, such as 0.01 for `1.25`.
    pub last_digit: f64,
    /// Such as `k`, `%`, `MB` or `billion`.
    pub suffix: String,
}

/// Parses leading digits with separators. Returns the value, the place value of its last digit and the remaining text.
fn digits(text: &str, decimal: char) -> Option<(f64, f64, &str)> {
    let bytes = text.as_bytes();
    let inside = |at: usize| b".,' ".contains(&bytes[at]) && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
    let end = (0..bytes.len()).find(|&at| !bytes[at].is_ascii_digit() && !inside(at)).unwrap_or(bytes.len());
    let (whole, fraction) = text[..end].split_once(decimal).unwrap_or((&text[..end], ""));
    let groups: Vec<&str> = whole.split(['.', ',', '\'', ' ']).collect();
    let grouped = match groups.as_slice() {
        [first, middle @ .., last] => {
            // India groups by two above the last three digits.
            let middle_fits = middle.iter().all(|group| matches!(group.len(), 2 | 3));
            matches!(first.len(), 1..=3) && !first.starts_with('0') && middle_fits && last.len() == 3
        }
        _ => end > 0,
    };
    if !grouped || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let value = format!("0{}.{fraction}0", groups.concat()).parse().ok()?;
    Some((value, 10f64.powi(-(fraction.len() as i32)), &text[end..]))
}

/// Parses a leading exponent with an optional sign. Returns it and the remaining text.
fn exponent(text: &str) -> Option<(f64, &str)> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    digits(text, '.').map(|(value, _, rest)| (sign * value, rest))
}

fn strip_currency(text: &str) -> &str {
    const CODES: [&str; 14] = ["US", "USD", "EUR", "GBP", "CHF", "Rs.", "Rs", "kr", "R", "A", "C", "HK", "NZ", "CA"];
    let is_sign = |char| "$€£¥₹₩₽₺₪฿₦₱¢".contains(char);
    let coded = CODES.iter().filter_map(|code| Some((code.len(), text.strip_prefix(code)?))).find(|(length, rest)| {
        rest.starts_with(is_sign)
            || (*length > 1 && rest.starts_with(|char: char| char == ' ' || char.is_ascii_digit()))
    });
    coded.map_or(text, |(_, rest)| rest).trim_start_matches(is_sign).trim_start()
}

/// Parses a text that is one number, with an optional sign, currency and suffix.
pub fn parse(text: &str, decimal: char) -> Option<ParsedNumber> {
    let text = strip_currency(text);
    let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    let negative = bracketed.is_some() || text.starts_with('-');
    let text = bracketed.or(text.strip_prefix(['-', '+'])).unwrap_or(text);
    let text = strip_currency(text.trim_start());
    let (mut value, mut last_digit, mut rest) =
        if text.starts_with('π') { (1.0, 0.0, text) } else { digits(text, decimal)? };
    let times_ten =
        rest.trim_start().strip_prefix(['×', 'x', '·', '⋅', '*']).and_then(|it| it.trim_start().strip_prefix("10^"));
    if let Some((power, after)) = times_ten.or(rest.strip_prefix(['e', 'E'])).and_then(exponent) {
        (value, last_digit, rest) = (value * 10f64.powf(power), last_digit * 10f64.powf(power), after);
    } else if let Some((power, after)) = rest.strip_prefix('^').and_then(exponent) {
        (value, last_digit, rest) = (value.powf(power), 0.0, after);
    }
    if let Some(after) = rest.strip_prefix('π').or(rest.strip_prefix("pi")) {
        (value, last_digit, rest) = (value * PI, 0.0, after);
    }
    if let Some((divisor, _, after)) = rest.strip_prefix('/').and_then(|it| digits(it, decimal)) {
        (value, last_digit, rest) = (value / divisor, 0.0, after);
    }
    let suffix = rest.trim().trim_end_matches('.');
    // The power of a unit, as in `m^2`.
    let letters = suffix.strip_suffix(['2', '3']).and_then(|it| it.strip_suffix('^')).unwrap_or(suffix);
    let unit_like = letters.chars().all(|char| char.is_alphabetic() || "%‰°$€£¥₹₽₩¢×/. \"'".contains(char));
    let value = if negative { -value } else { value };
    (unit_like && suffix.chars().count() <= 16 && !suffix.starts_with('.') && value.is_finite()).then(|| ParsedNumber {
        value,
        last_digit,
        suffix: suffix.into(),
    })
}

pub fn read(labels: &Labels) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    for decimal in DECIMAL_MARKS {
        let Some(mut printed) = labels.parse(|text| parse(text, decimal)) else { continue };
        drop_odd_suffixes(&mut printed, labels.spare);
        let suffixes: Vec<&str> = printed.iter().map(|it| it.as_ref().map_or("", |it| &it.suffix)).collect();
        for multipliers in multipliers(&suffixes) {
            let scaled = || printed.iter().zip(&multipliers).map(|(it, by)| it.as_ref().map(|it| (it, by)));
            let values = scaled().map(|it| it.map(|(it, by)| it.value * by)).collect();
            let last_digit =
                scaled().flatten().filter(|(it, _)| it.value != 0.0).map(|(it, by)| it.last_digit * by.abs());
            let reading = Reading::new(Kind::Number, values).rounded_to(last_digit.reduce(f64::min).unwrap_or(0.0));
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
    }
    let unfolded: Vec<Reading> = readings.iter().filter_map(unfolded).collect();
    let wrapped: Vec<Reading> = readings.first().into_iter().flat_map(cycle::of_counters).collect();
    [readings, unfolded, wrapped].concat()
}

/// Drops up to `spare` labels with an odd, unexplained suffix, since a misread digit can look like a unit, as in `2O`.
fn drop_odd_suffixes(printed: &mut [Option<ParsedNumber>], spare: usize) {
    let suffixes: Vec<String> = printed.iter().flatten().map(|it| it.suffix.clone()).collect();
    let share = |suffix: &String| suffixes.iter().filter(|it| *it == suffix).count();
    let Some(usual) = suffixes.iter().take(64).max_by_key(|suffix| share(suffix)) else { return };
    if suffixes.len() - share(usual) <= spare
        && multipliers(&suffixes.iter().map(String::as_str).collect::<Vec<_>>()).is_empty()
    {
        for it in printed {
            it.take_if(|it| it.suffix != *usual);
        }
    }
}

/// Reads magnitudes mirrored about zero, as on a population pyramid, by negating the first side.
fn unfolded(reading: &Reading) -> Option<Reading> {
    let values: Vec<f64> = reading.values.iter().flatten().copied().collect();
    let turn = (0..values.len()).min_by(|&a, &b| values[a].total_cmp(&values[b]))?;
    let falls_then_rises = values[..=turn].is_sorted_by(|a, b| a > b) && values[turn + 1..].is_sorted_by(|a, b| a < b);
    let mirrored = turn > 0 && values[turn + 1..].contains(&values[turn - 1]);
    let mut unfolded = reading.clone();
    unfolded.values.iter_mut().flatten().take(turn + 1).for_each(|value| *value = 0.0 - *value);
    (falls_then_rises && mirrored && values[turn] >= 0.0).then_some(unfolded)
}

/// Parses a number without other labels to settle its decimal mark, and applies a multiplier such as `k`.
pub fn parse_alone(text: &str) -> Option<ParsedNumber> {
    let printed = DECIMAL_MARKS.into_iter().find_map(|decimal| parse(text, decimal))?;
    let by = count_multiplier(&printed.suffix).unwrap_or(1.0);
    Some(ParsedNumber { value: printed.value * by, last_digit: printed.last_digit * by, ..printed })
        .filter(|it| it.value.is_finite())
}

/// The value of a label that stands alone, if it is a number. A multiplier such as `k` counts; a unit does not.
pub fn value_of(label: &str) -> Option<f64> {
    if !label.chars().any(|char| char.is_numeric() || char == 'π') {
        return None;
    }
    parse_alone(&plain(label)).map(|printed| printed.value)
}

/// Formats a number for a message: to three significant digits, but without rounding away digits before the point.
pub fn spoken(number: f64) -> String {
    let decimals = if number == 0.0 { 0 } else { (2 - number.abs().log10().floor() as i32).clamp(0, 12) };
    let text = format!("{number:.*}", decimals as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}
