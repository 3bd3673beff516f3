//! One label as a point in time: a year, a quarter, a month, a weekday, a date, a clock time, or several of them.

use std::borrow::Cow;
use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use regex::Regex;

use super::calendar::{CalendarName, Language, Word};

pub const YEAR: f64 = 365.25;
const MONTH: f64 = YEAR / 12.0;

/// A partial date and time: only the fields that a label gives.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub year: Option<i32>,
    pub month: Option<u32>,
    pub day: Option<u32>,
    pub weekday: Option<u32>,
    /// The time of day, in days.
    pub clock: Option<f64>,
    /// Whether `clock` could be either a.m. or p.m.
    pub either_half: bool,
    /// How many months the label stands for, if it is a quarter or a half.
    pub months: Option<u32>,
    /// Whether the label has a number of unknown role, such as the `15` in `Feb`, `15`, `Mar`.
    pub bare: bool,
}

impl Moment {
    pub fn checked(self) -> Option<Self> {
        let likely_year = self.year.is_none_or(|year| year < 100 || super::is_plausible_year(year.into()));
        (likely_year && self.date(2000).is_some()).then_some(self)
    }

    fn date(&self, year: i32) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    /// Days since the start of the year. With no day given, months count as equally long, as a
    /// category axis draws them.
    pub fn within_year(&self, year: i32) -> Option<f64> {
        let days = if self.day.is_some() {
            self.date(year)?.ordinal0().into()
        } else {
            f64::from(self.date(year)?.month0()) * MONTH
        };
        Some(days + self.clock.unwrap_or(0.0))
    }

    pub fn absolute(&self, year: i32) -> Option<f64> {
        let start = if self.day.is_some() {
            NaiveDate::from_yo_opt(year, 1)?.num_days_from_ce().into()
        } else {
            f64::from(year - 1) * YEAR - 14.0
        };
        Some(start + self.within_year(year)?)
    }

    /// The finest unit that the label names, in days.
    pub fn unit(&self) -> f64 {
        match self {
            Self { clock: Some(_), .. } => 1.0 / 1440.0,
            Self { day: Some(_), .. } | Self { weekday: Some(_), .. } => 1.0,
            Self { month: Some(_), months, .. } => MONTH * f64::from(months.unwrap_or(1)),
            _ => YEAR,
        }
    }
}

/// Splits a label into the remaining text and its clock time, in days.
pub fn split_clock(text: &str) -> (String, Option<f64>) {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        let minutes = r":([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?";
        Regex::new(&format!(r"(?:^|[ t])([0-9]{{1,3}})(?:{minutes})? ?([ap]\.?m\.?)?z?(?:$| )")).expect("valid")
    });
    let text = text.replace("noon", "12pm").replace("midnight", "12am");
    let marked = text.contains(':') || text.ends_with(['m', '.']);
    let mut from = 0;
    while let Some(found) = marked.then(|| CLOCK.captures_at(&text, from)).flatten() {
        let whole = found.get(0).expect("the whole match").range();
        if found.get(2).is_none() && found.get(4).is_none() {
            from = whole.end - 1;
            continue;
        }
        let field = |index| found.get(index).and_then(|it| it.as_str().parse::<f64>().ok()).unwrap_or(0.0);
        let hour = found
            .get(4)
            .map_or(field(1), |half| field(1) % 12.0 + if half.as_str().starts_with('p') { 12.0 } else { 0.0 });
        let clock = hour / 24.0 + field(2) / 1440.0 + field(3) / 86_400.0;
        return (format!("{} {}", &text[..whole.start], &text[whole.end..]), Some(clock));
    }
    (text, None)
}

/// A tokenised label whose words are not yet looked up, and whose numbers are not yet assigned to year, month and day.
pub struct DateParts {
    known: Moment,
    /// Each number, and how many digits it has.
    numbers: Vec<(u32, usize)>,
    /// Each word, and whether it is followed by another word, as a weekday would be.
    words: Vec<(Word, bool)>,
}

/// The first month and the length in months of the quarter or half-year that two tokens name, as in `Q3`, `3Q` or `H1`.
fn part_of_year(token: &str, next: &str) -> Option<(u32, u32)> {
    let part = |letters: &[&str], count: u32| {
        let digit = if letters.contains(&token) { next } else { (next == letters[0]).then_some(token)? };
        let index = digit.parse::<u32>().ok().filter(|it| digit.len() == 1 && (1..=count).contains(it))?;
        Some(((index - 1) * 12 / count + 1, 12 / count))
    };
    part(&["q", "t", "qtr", "quarter"], 4).or_else(|| part(&["h"], 2))
}

/// Rewrites Chinese, Japanese and Korean months, quarters and weekdays in English forms such as `mar`, `q3` and `mon`.
fn in_english(text: &str) -> Cow<'_, str> {
    const NUMERALS: [&str; 12] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"第?(十[一二]|[一二三四五六七八九十]|[0-9]{1,2}) ?([月월]|季度|四半期|분기)|(?:周|星期)([一二三四五六日])",
        )
        .expect("valid")
    });
    if text.is_ascii() {
        return text.into();
    }
    PART.replace_all(text, |found: &regex::Captures| {
        let numeral = found.get(1).or(found.get(3)).map_or("", |it| it.as_str());
        let index =
            NUMERALS.iter().position(|it| *it == numeral).or_else(|| numeral.parse::<usize>().ok()?.checked_sub(1));
        match found.get(2).map(|it| it.as_str()) {
            Some("月" | "월") => index.and_then(|at| MONTHS.get(at)).map_or(found[0].into(), |it| format!(" {it} ")),
            Some(_) => format!(" q{} ", index.map_or(0, |at| at + 1)),
            None => format!(" {} ", WEEKDAYS[index.unwrap_or(6)]),
        }
    })
}

impl DateParts {
    pub fn of(text: &str) -> Option<Self> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+|[^0-9 ./,*-]+").expect("valid"));
        if text.chars().count() > 40 || text.starts_with(['-', '.']) {
            return None;
        }
        // matplotlib writes month, day and hour as `03-15 12`.
        static HOURLY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[0-9]{2}-[0-9]{2} [0-9]{2}$").expect("valid"));
        let lower = HOURLY.replace(&in_english(text), "${0}:00").to_lowercase().replace('\'', " ' ");
        let (text, clock) = split_clock(&lower);
        let either_half = clock.is_some_and(|days| days < 13.0 / 24.0) && !lower.ends_with(['m', '.', 'n', 't']);
        let tokens: Vec<&str> = TOKEN.find_iter(&text).map(|token| token.as_str()).collect();
        let (mut known, mut numbers, mut words) =
            (Moment { clock, either_half, ..Moment::default() }, Vec::new(), Vec::new());
        let mut rest = tokens.as_slice();
        while let [token, after @ ..] = rest {
            let next = after.first().copied().unwrap_or("");
            rest = after;
            if let Some((month, months)) = part_of_year(token, next) {
                (known.month, known.months, rest) = (Some(month), Some(months), &after[1..]);
            } else if ["fy", "cy", "'"].contains(token) && matches!(next.len(), 2 | 4) {
                (known.year, rest) = (Some(next.parse().ok()?), &after[1..]);
            } else if let Ok(number) = token.parse() {
                numbers.push((number, token.len()));
                // Skip a year's suffix for a decade, an estimate or a forecast, as in `1990s` or `2024E`.
                if token.len() == 4
                    && [
                        "s",
                        "a",
                        "e",
                        "f",
                        "p",
                        "est",
                        "(est)",
                        "(e)",
                        "(f)",
                        "(p)",
                        "proj",
                        "forecast",
                        "estimate",
                        "projected",
                    ]
                    .contains(&next)
                {
                    rest = &after[1..];
                }
            } else if !["st", "nd", "rd", "th", "de", "of", "fy", "г", "年", "年度", "月", "日", "년", "월", "일"]
                .contains(token)
            {
                words.push((Word::new(token), after.len() > 1 && next.parse::<u32>().is_err()));
            }
        }
        // `1.5` and `1,000` are numbers, though their tokens could form a date.
        let decimal = numbers.len() == tokens.len() && (text.contains(',') || text.matches('.').count() == 1);
        (!decimal && !tokens.is_empty() || clock.is_some()).then_some(Self { known, numbers, words })
    }

    /// Resolves the words as month and weekday names in `language`. `weekday` prefers the weekday if a word is both.
    pub fn spoken_in(&self, language: &Language, weekday: bool) -> Option<Self> {
        let mut known = self.known;
        for (word, leads) in &self.words {
            match language.name(word, weekday || *leads)? {
                CalendarName::Month(month) => known.month.replace(month).is_none().then_some(())?,
                CalendarName::Weekday(day) => known.weekday = Some(day),
            }
        }
        Some(Self { known, numbers: self.numbers.clone(), words: Vec::new() })
    }

    /// Assigns the numbers to the fields in `order`, such as `dmy`. With too few numbers, `omitted` is dropped first.
    pub fn moment(&self, order: &str, omitted: char) -> Option<Moment> {
        let mut moment = self.known;
        match self.numbers.as_slice() {
            [] => return (moment != Moment::default()).then_some(moment),
            [(_, 1..=2)] if moment.year.is_none() && moment.month.is_none() => {
                return Some(Moment { bare: true, ..moment });
            }
            &[(date, 8)] => {
                let (year, month, day) = (Some(date as i32 / 10_000), Some(date / 100 % 100), Some(date % 100));
                return Moment { year, month, day, ..moment }.checked();
            }
            _ => {}
        }
        let has_long_year = self.numbers.iter().any(|(_, digits)| *digits == 4);
        let open = |field: &char| !(*field == 'y' && moment.year.is_some() || *field == 'm' && moment.month.is_some());
        let mut fields: Vec<char> = order.chars().filter(open).collect();
        for spare in [if has_long_year || moment.months.is_some() { 'd' } else { omitted }, 'd', 'm'] {
            if fields.len() > self.numbers.len() {
                fields.retain(|field| *field != spare);
            }
        }
        (fields.len() == self.numbers.len()).then_some(())?;
        for (field, &(number, digits)) in fields.iter().zip(&self.numbers) {
            match (field, digits) {
                ('y', 2 | 4) => moment.year = Some(number as i32),
                ('m', 1..=2) => moment.month = Some(number),
                ('d', 1..=2) => moment.day = Some(number),
                _ => return None,
            }
        }
        moment.checked()
    }
}
