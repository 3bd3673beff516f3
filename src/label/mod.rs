//! Parses an axis's tick labels as numbers, times, bins or ordered words.
//!
//! Labels are parsed together, never one by one: `1.000` is a thousand beside `500`, but one beside `0.500`. If several
//! readings fit all the labels, all are returned, and the caller keeps the one least likely to be a fault.

mod bins;
mod calendar;
mod cycle;
mod moment;
mod number;
mod offset;
mod ordinal;
mod stated;
mod suffix;
mod time;
mod year;

pub use bins::{Bin, is_range};
pub use number::{spoken, value_of};
pub use offset::Offset;
pub use stated::Stated;
pub use year::{is_plausible_year, is_year};

/// The `|`-separated labels that belong to no order, including the empty label.
const ASIDE: &str = "|total|overall|all|other|others|avg|average|mean|na|n/a|nan|null|none|unknown|more|ytd|today|yesterday|now|\
    don't know|not sure";

/// What kind of thing the labels are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Quantities.
    Number,
    /// Dates and clock times, in days.
    Time,
    /// Ranges, placed at their lower ends.
    Bins,
    /// Words or codes with a natural order but no distances.
    Ordinal,
}

/// One way to understand all the labels of an axis.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// What the labels are.
    pub kind: Kind,
    /// Each label's value, if it has one.
    pub values: Vec<Option<f64>>,
    /// How far each true value may be from the printed one, because of rounding or calendar irregularities.
    pub leeway: f64,
    /// Each label's range, for bins.
    pub bins: Vec<Bin>,
}

impl Reading {
    pub(crate) fn new(kind: Kind, values: Vec<Option<f64>>) -> Self {
        Self { kind, values, leeway: 0.0, bins: Vec::new() }
    }

    /// Allows for rounding to `unit`, unless neighbours are so close that rounding would excuse a skipped label.
    fn rounded_to(mut self, unit: f64) -> Self {
        let values: Vec<f64> = self.values.iter().flatten().copied().collect();
        if values.windows(2).all(|pair| (pair[1] - pair[0]).abs() > 1.9 * unit) {
            self.leeway = self.leeway.max(unit / 2.0);
        }
        self
    }
}

/// The labels as normalised by `plain`. `spare` is how many of them may fail to parse.
struct Labels {
    /// `None` for a label that is blank, or that belongs to no order, such as "Total".
    texts: Vec<Option<String>>,
    spare: usize,
}

impl Labels {
    /// Parses every label. `None` if more than `spare` fail, or fewer than two succeed.
    fn parse<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
        self.refine(&self.texts, |text| parse(text))
    }

    /// Like `parse`, but continues from the results of an earlier step, whose failures still count against `spare`.
    fn refine<S, T>(&self, earlier: &[Option<S>], parse: impl Fn(&S) -> Option<T>) -> Option<Vec<Option<T>>> {
        let (mut parsed, mut failures) = (Vec::new(), 0);
        for (text, earlier) in self.texts.iter().zip(earlier) {
            parsed.push(earlier.as_ref().and_then(&parse));
            failures += usize::from(text.is_some() && parsed.last().is_some_and(Option::is_none));
            if failures > self.spare {
                return None;
            }
        }
        (parsed.iter().flatten().count() >= 2).then_some(parsed)
    }
}

/// Every reading that parses all but at most `spare` of the labels. Empty for category names.
pub fn readings<S: AsRef<str>>(labels: &[S], spare: usize) -> Vec<Reading> {
    let is_aside =
        |text: &str| ASIDE.split('|').any(|word| word.eq_ignore_ascii_case(text.strip_suffix('.').unwrap_or(text)));
    let mut texts: Vec<Option<String>> =
        labels.iter().map(|label| Some(plain(label.as_ref())).filter(|it| !it.is_empty())).collect();
    // Try relative times before `ASIDE` is applied, since beside `last year`, `now` does have a place in the order.
    let is_past =
        |text: &String| text.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("last ")) || text.ends_with(" ago");
    if let Some(relative) =
        texts.iter().flatten().any(is_past).then(|| time::relative(&Labels { texts: texts.clone(), spare })).flatten()
    {
        return vec![relative];
    }
    texts.iter_mut().for_each(|text| _ = text.take_if(|it| is_aside(it)));
    let labels = Labels { texts, spare };
    let seasons = time::seasons(&labels);
    // `1-5`, `6-10` could also be dates, but adjacent ranges are unlikely to be chance.
    if let (None, Some(bins)) = (&seasons, bins::read(&labels)) {
        return vec![bins];
    }
    let mut all = number::read(&labels);
    all.extend(seasons);
    let times = time::read(&labels);
    // `3-2023` is a month, unless a `13-2023` stands beside it.
    all.extend((times.is_empty() && all.is_empty()).then(|| time::weeks(&labels)).flatten());
    all.extend(times);
    all.extend(ordinal::read(&labels));
    all.dedup();
    all
}

/// Whether each label spans two years in a row, as `2019-20` does.
pub fn are_seasons<S: AsRef<str>>(labels: &[S]) -> bool {
    time::seasons(&Labels { texts: labels.iter().map(|it| Some(plain(it.as_ref()))).collect(), spare: 0 }).is_some()
}

/// Normalises dashes, spaces, apostrophes and non-ASCII digits, and rewrites superscripts with `^`.
fn plain(label: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
    if label.bytes().all(|byte| byte.is_ascii_graphic() && !b"{}".contains(&byte)) {
        return label.to_owned();
    }
    let mut text = String::with_capacity(label.len());
    let mut was_raised = false;
    for char in label.chars() {
        let raised = RAISED.chars().position(|it| it == char);
        if raised.is_some() && !was_raised {
            text.push('^');
        }
        was_raised = raised.is_some();
        match char {
            '−' | '‐' | '‑' | '‒' | '–' | '—' => text.push('-'),
            '’' | '‘' | '′' => text.push('\''),
            'μ' => text.push('µ'),
            '٫' => text.push('.'),
            '٬' => text.push(','),
            '٪' | '％' => text.push('%'),
            // Arabic-Indic, Persian and full-width digits, whose zeros have code points that are multiples of 16.
            '٠'..='٩' | '۰'..='۹' | '０'..='９' => text.push(char::from(b'0' + (char as u32 % 16) as u8)),
            '०'..='९' => text.push(char::from(b'0' + (char as u32 - '०' as u32) as u8)),
            '\u{200b}'..='\u{200f}' | '\u{feff}' | '{' | '}' | '†' => {}
            _ => text.push(raised.map_or(char, |index| b"0123456789-+"[index].into())),
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests;
