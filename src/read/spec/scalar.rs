//! One value of a specification's data, and the parsing, sorting and aggregation of such values.

use std::cmp::Ordering;
use std::rc::Rc;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime};

use super::Json;
use crate::declared::{NumberFormat, UNIX_EPOCH};
use crate::scale::natural_order;
use crate::stats::median;

const MILLISECONDS_IN_A_DAY: f64 = 86_400_000.0;
/// The `sort-axis` remedy does not write a longer list of categories into a file.
const MOST_SORTED: usize = 100;

/// One data value. Ordered as in JavaScript: numbers by value, and strings by their characters.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Scalar {
    Missing,
    Number(f64),
    Text(Rc<str>),
}

impl From<Json<'_>> for Scalar {
    fn from(json: Json) -> Self {
        let text = json.text().or(json.truth().map(|it| if it { "true" } else { "false" }));
        json.number().map(Self::Number).or(text.map(|it| Self::Text(it.into()))).unwrap_or(Self::Missing)
    }
}

fn moment(text: &str) -> Option<NaiveDateTime> {
    const TIMES: [&str; 5] =
        ["%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M"];
    const DAYS: [&str; 5] = ["%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%b %d %Y", "%b %d, %Y"];
    // Any time zone suffix is ignored, since it normally shifts every value alike.
    let timed = || TIMES.iter().find_map(|it| Some(NaiveDateTime::parse_and_remainder(text, it).ok()?.0));
    let day = || DAYS.iter().find_map(|it| NaiveDate::parse_from_str(text, it).ok());
    let first_day =
        || ["-01", "-01-01"].iter().find_map(|rest| NaiveDate::parse_from_str(&format!("{text}{rest}"), DAYS[0]).ok());
    let moment = text.contains(':').then(timed).flatten().or_else(|| day().or_else(first_day).map(NaiveDateTime::from));
    // `0-9` is a bin, and not a month of the year 0.
    moment.filter(|it| it.year() >= 1000)
}

impl Scalar {
    /// A number, or text that spells one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            Self::Missing => None,
        }
        .filter(|it| it.is_finite())
    }

    /// The date and time, from a date string or a number of milliseconds since 1970.
    pub fn moment(&self) -> Option<NaiveDateTime> {
        match self {
            Self::Number(milliseconds) => Some(DateTime::from_timestamp_millis(*milliseconds as i64)?.naive_utc()),
            Self::Text(text) => moment(text.trim()),
            Self::Missing => None,
        }
    }

    /// The date and time as a fractional day of the common era.
    pub fn days(&self) -> Option<f64> {
        Some(UNIX_EPOCH + self.moment()?.and_utc().timestamp_millis() as f64 / MILLISECONDS_IN_A_DAY)
    }

    /// As the label of a category.
    pub fn label(&self) -> String {
        match self {
            Self::Number(number) => NumberFormat::default().of(*number),
            Self::Text(text) => text.to_string(),
            Self::Missing => "null".into(),
        }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// Categories as a JSON array, with `<` escaped so that it is safe inside an HTML script element.
pub fn json_list<'a>(categories: impl Iterator<Item = &'a Scalar>) -> String {
    let spelled = |category: &Scalar| match category {
        Scalar::Text(text) => serde_json::Value::from(&**text).to_string().replace('<', "\\u003c"),
        Scalar::Number(number) => number.to_string(),
        Scalar::Missing => "null".into(),
    };
    format!("[{}]", categories.map(spelled).collect::<Vec<_>>().join(", "))
}

/// The categories as a JSON array in calendar or numeric order. `None` if they have no such order or are already in it.
pub fn sorted_list(categories: &[Scalar]) -> Option<String> {
    let labels: Vec<String> =
        Some(categories).filter(|it| it.len() <= MOST_SORTED)?.iter().map(Scalar::label).collect();
    Some(json_list(natural_order(&labels)?.into_iter().map(|at| &categories[at])))
}

/// An aggregate of some numbers, by its name in Plotly or Vega-Lite. `None` for an unsupported operation.
pub fn summary(operation: &str, numbers: &[f64]) -> Option<f64> {
    let (all, count) = (numbers.iter().copied(), numbers.len() as f64);
    match operation {
        "count" | "valid" => Some(count),
        "sum" | "total" => Some(all.sum()),
        "mean" | "average" | "avg" => Some(all.sum::<f64>() / count),
        "median" => Some(median(all.clone()).midpoint(-median(all.map(|it| -it)))),
        "min" => Some(all.fold(f64::NAN, f64::min)),
        "max" => Some(all.fold(f64::NAN, f64::max)),
        _ => None,
    }
}

/// The number format for a d3-format specifier such as `.0%` or `$,.2f`.
pub fn d3_format(specifier: Option<&str>) -> NumberFormat {
    match specifier.unwrap_or_default() {
        it if it.ends_with(['%', 'p']) && !it.starts_with("%") || it == "%" => NumberFormat::Percent,
        it if it.contains('$') => NumberFormat::Plain("$".into(), String::new()),
        _ => NumberFormat::default(),
    }
}
