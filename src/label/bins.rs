//! Ranges: `0-9`, `10 to 19`, `[20,30)`, `<5`, `65+`.

use super::number::{self, DECIMAL_MARKS, ParsedNumber};
use super::{Kind, Labels, Reading};

/// The range that a label covers.
#[derive(Debug, Clone, PartialEq)]
pub struct Bin {
    /// The index of the label.
    pub index: usize,
    /// The distance from this bin's start to the next one's, or `None` if one end is open.
    pub width: Option<f64>,
}

/// The ends of a range as printed. An open end is `None`.
type Ends = [Option<ParsedNumber>; 2];

/// A time of day, in hours.
fn hour(text: &str) -> Option<ParsedNumber> {
    let (rest, clock) = super::moment::split_clock(text);
    clock.filter(|_| rest.trim().is_empty()).map(|days| ParsedNumber {
        value: (days * 1440.0).round() / 60.0,
        last_digit: 1.0 / 60.0,
        suffix: String::new(),
    })
}

fn parse(text: &str, decimal: char) -> Option<Ends> {
    const BELOW: [&str; 9] = ["<=", "<", "≤", "under ", "below ", "less than ", "up to ", "before ", "unter "];
    const ABOVE: [&str; 9] = [">=", ">", "≥", "over ", "above ", "more than ", "at least ", "after ", "über "];
    const AND_LESS: [&str; 5] = [" or less", " or fewer", " and under", " or younger", " and below"];
    const AND_MORE: [&str; 8] =
        ["+", " plus", " or more", " and over", " or over", " or older", " and older", " and above"];
    let lower = text.to_lowercase();
    let text = lower.trim_start_matches("ages ").trim_start_matches("age ").trim_end_matches(" years");
    let number = |part: &str| hour(part.trim()).or_else(|| number::parse(part.trim(), decimal));
    let between = |starts: &[&str], ends: &[&str]| {
        starts.iter().find_map(|it| text.strip_prefix(it)).or(ends.iter().find_map(|it| text.strip_suffix(it)))
    };
    if let Some(high) = between(&BELOW, &AND_LESS) {
        return Some([None, Some(number(high)?)]);
    }
    if let Some(low) = between(&ABOVE, &AND_MORE) {
        return Some([Some(number(low)?), None]);
    }
    let bracketed = text.strip_prefix(['[', '(', ']']).and_then(|inner| inner.strip_suffix([']', ')', '[']));
    let joints: &[&str] = if bracketed.is_some() {
        &["; ", ";", ", ", ",", "-"]
    } else {
        &[" to ", " bis ", " à ", " a ", "-", "~", ".."]
    };
    let inner = bracketed.unwrap_or(text);
    let closed = joints.iter().flat_map(|joint| inner.match_indices(joint)).find_map(|(at, joint)| {
        let end =
            |part: &str| if part.contains("inf") || part.contains('∞') { Some(None) } else { number(part).map(Some) };
        Some([end(&inner[..at])?, end(inner[at + joint.len()..].trim_start_matches([' ', '<']))?])
    });
    // Equal ends, as in the score `2-2`, are not a range.
    closed.filter(|[low, high]| low != high).or_else(|| number(text).map(|single| [Some(single.clone()), Some(single)]))
}

/// Whether a label is a range of numbers, open or closed, whatever its unit.
pub fn is_range(label: &str) -> bool {
    let text = super::plain(label);
    // Drop any unit after the `+` of an open range, as in `50+ mm`.
    let text = text.split_once('+').filter(|it| !it.0.is_empty()).map_or(text.clone(), |it| format!("{}+", it.0));
    let is_span =
        |[low, high]: Ends| low.zip(high).is_none_or(|(low, high)| low.value < high.value || low.suffix != high.suffix);
    DECIMAL_MARKS.into_iter().filter_map(|decimal| parse(&text, decimal)).any(is_span)
}

/// A range with multipliers applied. `last_digit` is the place value of the last printed digit.
#[derive(Clone, Copy)]
struct NumericRange {
    index: usize,
    low: f64,
    high: f64,
    last_digit: f64,
}

/// One sorted list of ranges for each possible interpretation of the suffixes.
fn ranges(printed: &[Option<Ends>]) -> Vec<Vec<NumericRange>> {
    let labelled: Vec<(usize, &Ends)> =
        printed.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?))).collect();
    let suffixes = labelled.iter().flat_map(|(_, [low, high])| {
        let own = |end: &'_ Option<ParsedNumber>| {
            end.as_ref().or(low.as_ref()).or(high.as_ref()).map_or("", |it| it.suffix.as_str()).to_owned()
        };
        // In `10-20k` the suffix belongs to both ends, but not in `500-1k`.
        let shared =
            low.as_ref().zip(high.as_ref()).is_some_and(|(low, high)| low.suffix.is_empty() && low.value < high.value);
        [own(if shared { high } else { low }), own(high)]
    });
    let suffixes: Vec<String> = suffixes.collect();
    let mut systems = super::suffix::multipliers(&suffixes.iter().map(String::as_str).collect::<Vec<_>>());
    // Units are often spelt unevenly, as in `1 year`, `2-3 yrs`.
    systems.push(vec![1.0; suffixes.len()]);
    let under = |multipliers: &Vec<f64>| {
        let range = |((index, [low, high]), by): (&(usize, &Ends), &[f64])| {
            let last_digit = high.as_ref().or(low.as_ref()).map_or(0.0, |it| it.last_digit * by[1]);
            let low = low.as_ref().map_or(f64::NEG_INFINITY, |it| it.value * by[0]);
            let high = high.as_ref().map_or(f64::INFINITY, |it| it.value * by[1]);
            // `1990-99` leaves out the century of its end.
            let short_year = super::is_plausible_year(low) && high < 100.0;
            let high = if short_year { low + (high - low).rem_euclid(100.0) } else { high };
            NumericRange { index: *index, low, high, last_digit }
        };
        let mut ranges: Vec<NumericRange> = labelled.iter().zip(multipliers.chunks(2)).map(range).collect();
        ranges.sort_by(|a, b| a.low.total_cmp(&b.low).then(a.high.total_cmp(&b.high)));
        ranges
    };
    systems.iter().map(under).collect()
}

/// The ranges as bins, if none overlap and at least half are adjacent. That rules out scores and dates such as `3-1`.
fn as_bins(ranges: &[NumericRange], labels: usize) -> Option<Reading> {
    let gaps: Vec<f64> = ranges.windows(2).map(|pair| pair[1].low - pair[0].high).collect();
    let adjoins = |(gap, range): (&f64, &NumericRange)| *gap <= 1.001 * range.last_digit;
    let adjoining: Vec<f64> = gaps.iter().zip(ranges).filter(|&it| adjoins(it)).map(|(gap, _)| *gap).collect();
    let spans = ranges.iter().filter(|range| range.high > range.low && (range.high - range.low).is_finite()).count();
    let sound = ranges.iter().all(|range| range.high >= range.low) && gaps.iter().all(|gap| *gap >= 0.0);
    if !sound || spans == 0 || 2 * adjoining.len() < gaps.len() {
        return None;
    }
    // In `0-9`, `10-19` both ends are inclusive, so each bin is wider than `high - low` by the gap between bins.
    let inclusive = adjoining[adjoining.len() / 2];
    let mut reading = Reading::new(Kind::Bins, vec![None; labels]);
    for range in ranges {
        reading.values[range.index] = Some(if range.low.is_finite() { range.low } else { range.high.next_down() });
        let width = Some(range.high - range.low + inclusive).filter(|width| width.is_finite() && *width > 0.0);
        // A lone 0 before the ranges means "none", so its width is not compared with theirs.
        reading.bins.push(Bin { index: range.index, width: width.filter(|_| range.high != 0.0 || range.low != 0.0) });
    }
    Some(reading)
}

pub fn read(labels: &Labels) -> Option<Reading> {
    // Fast path: most axes are plain numbers or plain words, which need no search for range separators.
    if labels.texts.iter().flatten().all(|text| text.parse::<f64>().is_ok() || text.chars().all(char::is_alphabetic)) {
        return None;
    }

    DECIMAL_MARKS.into_iter().find_map(|decimal| {
        let printed = labels.parse(|text| parse(text, decimal))?;
        ranges(&printed).iter().find_map(|ranges| as_bins(ranges, printed.len()))
    })
}
