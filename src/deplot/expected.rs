//! Predicts an axis's labels from a linear scale through most of its numbers. DePlot then scores the predictions.

use std::sync::LazyLock;

use regex::Regex;

use crate::stats::median;

/// A label fits a scale if it is this close to its predicted position, as a share of the median gap between ticks.
const AGREEING_GAPS: f64 = 0.2;
/// Any two numbers fit a scale, so require three, and `LEAST_SHARE` of the axis's labels.
const LEAST_AGREEING: usize = 3;
const LEAST_SHARE: f64 = 0.4;
/// Candidate scales pass through each number and one of this many that follow it.
const PARTNERS: usize = 3;

/// How the numbers of an axis are written. With `10^` before them they are exponents.
#[derive(Clone, Copy)]
struct Style<'a> {
    before: &'a str,
    after: &'a str,
    commas: bool,
    /// `None` if trailing zeros are trimmed.
    decimals: Option<usize>,
}

fn parse(label: &str) -> Option<(f64, Style<'_>)> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(-?)(10\^|[^\d-]?)(-?)([\d,]+(?:\.(\d+))?)(\D*)$").expect("a valid pattern"));
    let parts = NUMBER.captures(label)?;
    let part = |index: usize| parts.get(index).map_or("", |it| it.as_str());
    let size: f64 = part(4).replace(',', "").parse().ok()?;
    let style = Style { before: part(2), after: part(6), commas: part(4).contains(','), decimals: Some(part(5).len()) };
    Some((if part(1).is_empty() && part(3).is_empty() { size } else { -size }, style))
}

impl Style<'_> {
    fn write(self, value: f64) -> String {
        let mut digits = format!("{:.*}", self.decimals.unwrap_or(9), value.abs());
        if self.decimals.is_none() {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        let whole = if self.commas { digits.find('.').unwrap_or(digits.len()) } else { 0 };
        (1..whole).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
        let Self { before, after, .. } = self;
        match value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) {
            true if before == "10^" => format!("{before}-{digits}{after}"),
            true => format!("-{before}{digits}{after}"),
            false => format!("{before}{digits}{after}"),
        }
    }
}

/// The expected text of each `(label, position)`, or `None` for one that lies between two steps. Returns `None` if too
/// few labels fit one linear scale.
pub fn labels(read: &[(&str, f64)]) -> Option<Vec<Option<String>>> {
    let gap = median(read.windows(2).map(|pair| pair[1].1 - pair[0].1));
    let numbers =
        read.iter().filter_map(|&(label, place)| parse(label).map(|(value, style)| (value, place, label, style)));
    let numbers: Vec<_> = numbers.collect();
    let agreeing_with = |(a, b): (usize, usize)| -> Vec<_> {
        let ((from, start, ..), (to, end, ..)) = (numbers[a], numbers[b]);
        let misplacement =
            |value: f64, place: f64| (start + (value - from) / (to - from) * (end - start) - place).abs();
        numbers.iter().filter(|it| misplacement(it.0, it.1) < AGREEING_GAPS * gap).collect()
    };
    let pairs = (0..numbers.len()).flat_map(|a| (a + 1..numbers.len()).take(PARTNERS).map(move |b| (a, b)));
    let agreeing = pairs.map(agreeing_with).max_by_key(Vec::len)?;
    if agreeing.len() < LEAST_AGREEING || (agreeing.len() as f64) < LEAST_SHARE * read.len() as f64 {
        return None;
    }

    let (&(from, start, ..), &(to, end, ..)) = (agreeing[0], agreeing[agreeing.len() - 1]);
    let gaps = ((end - start) / gap).round().max(1.0);
    let styles = agreeing.iter().flat_map(|it| [Style { decimals: None, ..it.3 }, it.3]);
    let style = styles.max_by_key(|style| agreeing.iter().filter(|it| style.write(it.0) == it.2).count())?;
    let expected = |&(_, place): &(&str, f64)| {
        let steps = (place - start) / (end - start) * gaps;
        ((steps - steps.round()).abs() < AGREEING_GAPS).then(|| style.write(from + (to - from) * steps.round() / gaps))
    };
    Some(read.iter().map(expected).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_labels_say_what_the_others_should_be() {
        let cases = [
            ("0 10 2 330 40 50", Some("0 10 20 30 40 50")),
            ("0 0.5 1.0 1.5 2.0", Some("0.0 0.5 1.0 1.5 2.0")),
            ("0.8 0.85 0.9 0.95 11", Some("0.8 0.85 0.9 0.95 1")),
            ("$500,000 $0 $500,000 $1,000,000 1500", Some("-$500,000 $0 $500,000 $1,000,000 $1,500,000")),
            ("10^1 10^0 10^1 10^2", Some("10^-1 10^0 10^1 10^2")),
            ("1 2 5 10 20 50", None),
            ("5 5 5 5", None),
            ("Jan Feb Mar", None),
        ];
        for (read, right) in cases {
            let read: Vec<(&str, f64)> = read.split(' ').zip((0..).map(f64::from)).collect();
            let found = labels(&read).map(|labels| labels.into_iter().flatten().collect::<Vec<_>>().join(" "));
            assert_eq!(found.as_deref(), right);
        }
    }
}
