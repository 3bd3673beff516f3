//! An axis as it is declared: what it spans, which way it runs, and how its labels are written.

use chrono::{DateTime, Timelike};

use crate::model::{Anchor, Edit, Remedy, ScaleType};
use crate::stats::tidy;

/// One axis. The name is the grammar of graphics' term for the visible form of a scale.
#[derive(Clone, Default)]
pub struct Guide {
    /// The title, or an empty string.
    pub title: String,
    /// The categories or the range of values.
    pub domain: Domain,
    /// Whether the domain runs from right to left, or from the top down.
    pub is_reversed: bool,
    /// Whether the tick labels are drawn.
    pub is_shown: bool,
    /// The font size of the tick labels in points, if known.
    pub label_size: Option<f64>,
    /// The line and column at which the source declares the axis.
    pub anchor: Option<Anchor>,
    /// The edits that apply each remedy. A remedy with no edits is not offered.
    pub remedies: Vec<(Remedy, Vec<Edit>)>,
}

/// What an axis spans.
#[derive(Clone)]
pub enum Domain {
    /// Evenly spaced names. A mark's key is an index into them.
    Categories(Vec<String>),
    /// Numbers, or times as days of the common era (0001-01-01 is day 1).
    Continuous(Range),
}

impl Default for Domain {
    fn default() -> Self {
        Self::Categories(Vec::new())
    }
}

/// A continuous scale.
#[derive(Clone, Default)]
pub struct Range {
    /// Linear, log or time.
    pub scale_type: ScaleType,
    /// The lower and the upper end, or `None` if they depend on data that is unavailable, such as that behind a URL.
    pub ends: Option<[f64; 2]>,
    /// The lower end, if the source fixes it. It may be known when `ends` is not.
    pub floor: Option<f64>,
    /// Custom tick labels by value, such as Plotly's `ticktext`. A viewer trusts these, whatever the real values are.
    pub labels: Vec<(f64, String)>,
    /// The distance between ticks, counted from the lower end. If `None`, ticks fall on round numbers.
    pub step: Option<f64>,
    /// The value that bars and areas grow from.
    pub origin: f64,
    /// Whether the application chose the end that is nearer to zero.
    pub is_automatic: bool,
    /// How its values are written.
    pub format: NumberFormat,
}

/// How numbers are written.
#[derive(Clone)]
pub enum NumberFormat {
    /// With the digits that they need, between a prefix and a suffix.
    Plain(String, String),
    /// As a percentage, so that 1 is `100%`.
    Percent,
    /// By an Excel number format code, such as `#,##0.0`.
    Code(ssfmt::NumberFormat),
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self::Plain(String::new(), String::new())
    }
}

/// With more categories than this, applications label only every nth one.
pub(super) const MOST_LABELS: usize = 60;
const SECONDS_IN_A_DAY: f64 = 86_400.0;
/// 1970-01-01, as a day of the common era.
pub const UNIX_EPOCH: f64 = 719_163.0;

impl NumberFormat {
    /// Parses an Excel number format code. `General`, and a code that cannot be parsed, give the plain format.
    pub fn of_code(code: &str) -> Self {
        let parsed = ssfmt::NumberFormat::parse(code).ok().filter(|_| !matches!(code, "" | "General" | "@"));
        parsed.map_or_else(Self::default, Self::Code)
    }

    /// Whether it writes a number as a date or a time of day.
    pub fn is_date(&self) -> bool {
        matches!(self, Self::Code(code) if code.is_date_format())
    }

    /// What a data value is multiplied by when it is written: 100 for percentages, else 1.
    pub fn factor(&self) -> f64 {
        match self {
            Self::Percent => 100.0,
            Self::Code(code) if code.is_percentage() => 100.0,
            _ => 1.0,
        }
    }

    /// Formats a number.
    pub fn of(&self, number: f64) -> String {
        match self {
            Self::Plain(prefix, suffix) => format!("{prefix}{}{suffix}", tidy(number)),
            Self::Percent => format!("{}%", tidy(100.0 * number)),
            Self::Code(code) => code.format(tidy(number), &ssfmt::FormatOptions::default()).trim().into(),
        }
    }
}

/// A day of the common era as an ISO date, with its time if that is not midnight.
pub fn date(days: f64) -> String {
    let moment = DateTime::from_timestamp(((days - UNIX_EPOCH) * SECONDS_IN_A_DAY).round() as i64, 0);
    let pattern = |seconds| if seconds == 0 { "%Y-%m-%d" } else { "%Y-%m-%d %H:%M:%S" };
    moment.map(|it| it.format(pattern(it.num_seconds_from_midnight())).to_string()).unwrap_or_default()
}

impl Range {
    /// The custom tick label of a value, if it has one.
    pub(super) fn typed(&self, value: f64) -> Option<String> {
        self.labels.iter().take(MOST_LABELS).find(|label| label.0 == value).map(|label| label.1.clone())
    }
}

impl Guide {
    /// An axis with visible labels and no title.
    pub fn new(domain: Domain) -> Self {
        Self { domain, is_shown: true, ..Self::default() }
    }

    /// The text for a key in a data table: its category, custom label, date or number.
    pub(super) fn name_of(&self, key: f64) -> String {
        match &self.domain {
            Domain::Categories(names) => names.get(key as usize).cloned().unwrap_or_default(),
            Domain::Continuous(range) => range.typed(key).unwrap_or_else(|| match range.scale_type {
                ScaleType::Time => date(key),
                _ => tidy(key * range.format.factor()).to_string(),
            }),
        }
    }
}
