//! One value of a specification's data, and what is done with columns of them.

use std::cmp::Ordering;
use std::rc::Rc;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime};

use super::Json;
use crate::declared::{NumberFormat, UNIX_EPOCH};
use crate::scale::natural_order;
use crate::stats::median;

const MILLISECONDS_IN_A_DAY: f64 = 86_400_000.0;
/// A longer list of categories is not written into a file to sort them.
const MOST_SORTED: usize = 100;

/// As JavaScript orders them: numbers by value, and texts by their characters.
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
    // A time zone moves every value alike, so it is left out.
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

    /// A date, or a number of milliseconds since 1970.
    pub fn moment(&self) -> Option<NaiveDateTime> {
        match self {
            Self::Number(milliseconds) => Some(DateTime::from_timestamp_millis(*milliseconds as i64)?.naive_utc()),
            Self::Text(text) => moment(text.trim()),
            Self::Missing => None,
        }
    }

    /// That as a day of the common era.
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

/// Categories as an array of JSON that is safe within a script of a web page.
pub fn json_list<'a>(categories: impl Iterator<Item = &'a Scalar>) -> String {
    let spelled = |category: &Scalar| match category {
        Scalar::Text(text) => serde_json::Value::from(&**text).to_string().replace('<', "\\u003c"),
        Scalar::Number(number) => number.to_string(),
        Scalar::Missing => "null".into(),
    };
    format!("[{}]", categories.map(spelled).collect::<Vec<_>>().join(", "))
}

/// That array in the categories' natural order, if they have one and are not in it.
pub fn sorted_list(categories: &[Scalar]) -> Option<String> {
    let labels: Vec<String> =
        Some(categories).filter(|it| it.len() <= MOST_SORTED)?.iter().map(Scalar::label).collect();
    Some(json_list(natural_order(&labels)?.into_iter().map(|at| &categories[at])))
}

/// A summary of some numbers, by the name that Plotly or Vega-Lite has for it.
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

/// The format of an axis whose labels are written by a specifier of D3, such as `.0%` or `$,.2f`.
pub fn d3_format(specifier: Option<&str>) -> NumberFormat {
    match specifier.unwrap_or_default() {
        it if it.ends_with(['%', 'p']) && !it.starts_with("%") || it == "%" => NumberFormat::Percent,
        it if it.contains('$') => NumberFormat::Plain("$".into(), String::new()),
        _ => NumberFormat::default(),
    }
}
