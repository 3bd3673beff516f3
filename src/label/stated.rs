//! Extracts the value from a data label such as `41%`, `Rent (20%)` or `$11.49*`.

use std::sync::LazyLock;

use regex::Regex;

use super::number::{ParsedNumber, parse_alone};
use super::plain;

/// A value, and the words around it.
#[derive(Debug, Clone, PartialEq)]
pub struct Stated {
    /// The number, with a multiplier such as `k` applied.
    pub value: f64,
    /// The place value of the last digit, such as 0.01 for `1.25`.
    pub last_digit: f64,
    /// What follows the digits, such as `%`, `M` or `ms`.
    pub suffix: String,
    /// The rest of the label.
    pub words: String,
}

impl Stated {
    /// `None` for a label with no value. `n=40`, `p<0.05` and `Q3` state none.
    pub fn find(label: &str) -> Option<Self> {
        static MARKED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"[-+]?\d+(?:[.,]\d+)? ?%|[$€£¥₹] ?\d+(?:[.,]\d+)*(?:[kKMB]|bn)?").expect("valid")
        });
        static TRAILING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:[:;,] | \(|(?:[[:alpha:]]|\d{4})[:;])(-?\d+(?:[.,]\d+)*)\)?$").expect("valid")
        });
        if !label.contains(|it: char| it.is_ascii_digit()) || label.contains(['=', '<', '>']) {
            return None;
        }
        // OCR often loses the colon of `Hull: -310`. With a sign, the number is a value all the same.
        static SIGNED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"([[:alpha:]]) (-\d+(?:[.,]\d+)*)$").expect("valid"));
        let text = plain(label);
        let text = if text.contains(" -") { SIGNED.replace(&text, "$1: $2").into_owned() } else { text };
        // OCR can mistake a decimal point for a colon.
        let text = if text.ends_with('%') && !text.contains(' ') { text.replace(':', ".") } else { text };
        // OCR can read the edge of a box, or a footnote's asterisk, as a last character.
        let whole = text.trim_end_matches(['*', '•', ' ', ']', '|']);
        let whole = whole
            .strip_suffix("^2")
            .filter(|it| it.contains('.') && it.ends_with(|it: char| it.is_ascii_digit()))
            .unwrap_or(whole);
        let bare = whole.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|it| it.ends_with('%'));
        let mut marked = MARKED.find_iter(whole);
        let part = marked.next().filter(|_| marked.next().is_none()).or_else(|| TRAILING.captures(whole)?.get(1));
        let alone = Self::of(bare.unwrap_or(whole)).filter(|it| part.is_none() || !it.suffix.contains(' '));
        alone.or_else(|| {
            let part = part.filter(|it| {
                !whole[it.end()..].starts_with('-') && !it.as_str().starts_with('-')
                    || it.start() == 0
                    || whole[..it.start()].trim_end().ends_with([':', ';'])
            })?;
            let words = [&whole[..part.start()], &whole[part.end()..]]
                .map(|it| it.trim_matches([' ', '(', ')', ':', ',', ';', '-']));
            Some(Self { words: words.join(" ").trim().into(), ..Self::of(part.as_str())? })
        })
    }

    fn of(number: &str) -> Option<Self> {
        let ParsedNumber { value, last_digit, suffix } = parse_alone(number)?;
        Some(Self { value, last_digit, suffix, words: String::new() })
    }

    /// Whether it is a percentage.
    pub fn is_percent(&self) -> bool {
        self.suffix == "%"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_found_among_words() {
        let cases = [
            ("41%", Some((41.0, ""))),
            ("Rent (20.5%)", Some((20.5, "Rent"))),
            ("(20%)", Some((20.0, ""))),
            ("26% freshman", Some((26.0, "freshman"))),
            ("Under 18: 1,204", Some((1204.0, "Under 18"))),
            ("$11.49*", Some((11.49, ""))),
            ("108.6M", Some((108.6e6, ""))),
            ("−3", Some((-3.0, ""))),
            ("Hull: -310", Some((-310.0, "Hull"))),
            ("Hull -310", Some((-310.0, "Hull"))),
            ("n=40", None),
            ("Q3", None),
            ("10% - 20%", None),
            ("Company 7", None),
        ];
        for (label, want) in cases {
            let got = Stated::find(label);
            assert_eq!(got.as_ref().map(|it| (it.value, it.words.as_str())), want, "{label}");
        }
    }
}
