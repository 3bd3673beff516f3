//! One encoding channel, such as `x` or `color`, with the definitions that it inherits from enclosing layers.

use std::rc::Rc;

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};

use super::table::{DataColumn, DataTable};
use crate::read::spec::Json;
use crate::read::spec::scalar::Scalar;

/// A time unit that leaves out the year puts its dates in this one, a leap year that starts on a Sunday.
const USUAL_YEAR: i32 = 2012;

#[derive(Clone, Default)]
pub struct Channel<'a> {
    /// The channel's definition in each enclosing layer, the innermost first.
    pub definitions: Vec<Json<'a>>,
    pub field: Option<&'a str>,
}

/// Truncates a time to a `timeUnit` such as `yearmonth`. The result is in milliseconds since 1970, so that it sorts.
fn truncated(moment: NaiveDateTime, unit: &str) -> Option<Scalar> {
    let part = |name: &str, value: u32, otherwise: u32| if unit.contains(name) { value } else { otherwise };
    let year = if unit.contains("year") { moment.year() } else { USUAL_YEAR };
    let month = part("month", moment.month(), part("quarter", moment.month0() / 3 * 3 + 1, 1));
    let day = part("date", moment.day(), part("day", moment.weekday().number_from_sunday(), 1));
    let time = [("hours", moment.hour()), ("minutes", moment.minute()), ("seconds", moment.second())]
        .map(|it| part(it.0, it.1, 0));
    let start = NaiveDate::from_ymd_opt(year, month, day)?.and_hms_opt(time[0], time[1], time[2])?;
    Some(Scalar::Number(start.and_utc().timestamp_millis() as f64))
}

impl<'a> Channel<'a> {
    pub fn get(&self, path: &str) -> Json<'a> {
        self.definitions.iter().map(|it| it.at(path)).fold(Json::default(), Json::or)
    }

    /// Whether the channel encodes a field or an aggregate, rather than a constant.
    pub fn has_data(&self) -> bool {
        self.get("field").exists() || self.aggregate().is_some()
    }

    pub fn aggregate(&self) -> Option<&'a str> {
        self.get("aggregate").is_on().then(|| self.get("aggregate").text().unwrap_or("argmax"))
    }

    pub fn time_unit(&self) -> Option<&'a str> {
        self.get("timeUnit.unit").or(self.get("timeUnit")).text()
    }

    /// Whether Vega-Lite puts its values in bins.
    pub fn bins(&self) -> bool {
        self.get("bin").is_on() && !self.is_prebinned()
    }

    /// Whether its values are the lower edges of bins.
    pub fn is_prebinned(&self) -> bool {
        self.get("bin").text() == Some("binned") || self.get("bin.binned").is_on()
    }

    /// `quantitative`, `temporal`, `ordinal` or `nominal`.
    pub fn kind(&self) -> &'a str {
        let is_measured = self.aggregate().is_some() || self.get("bin").is_on() || self.get("datum").number().is_some();
        let implied = [(is_measured, "quantitative"), (self.time_unit().is_some(), "temporal")];
        self.get("type").text().or(implied.into_iter().find(|it| it.0).map(|it| it.1)).unwrap_or("nominal")
    }

    pub fn is_discrete(&self) -> bool {
        matches!(self.kind(), "ordinal" | "nominal") || matches!(self.get("scale.type").text(), Some("band" | "point"))
    }

    /// Whether the channel is quantitative, continuous and unbinned, so that bars could grow along it.
    pub fn is_amount(&self) -> bool {
        self.has_data() && self.kind() == "quantitative" && !self.is_discrete() && !self.get("bin").is_on()
    }

    /// The field's values after any `timeUnit` and before any aggregate. `None` if they are unavailable or binned.
    pub fn values(&self, table: &DataTable) -> Option<DataColumn> {
        let column = table.column(self.field?).filter(|_| !self.bins())?;
        let Some(unit) = self.time_unit() else { return Some(column) };
        let of = |value: &Scalar| {
            if *value == Scalar::Missing { Some(Scalar::Missing) } else { truncated(value.moment()?, unit) }
        };
        column
            .iter()
            .map(of)
            .collect::<Option<_>>()
            .filter(|_| !unit.contains("week") && !unit.contains("dayofyear"))
            .map(Rc::new)
    }

    /// Formats one of the channel's values as a category label.
    pub fn label(&self, value: &Scalar) -> String {
        let unit = self.time_unit().or((self.kind() == "temporal").then_some("yearmonthdate"));
        let Some((unit, moment)) = unit.map(|it| it.trim_start_matches("utc")).zip(unit.and(value.moment())) else {
            return value.label();
        };
        let pattern = match unit {
            "year" => "%Y",
            "quarter" => "Q%q",
            "yearquarter" => "%Y Q%q",
            "month" => "%b",
            "yearmonth" => "%b %Y",
            "monthdate" => "%b %d",
            "date" => "%-d",
            "day" => "%a",
            "hours" | "hoursminutes" => "%H:%M",
            "yearmonthdate" => "%Y-%m-%d",
            _ => "%Y-%m-%d %H:%M:%S",
        };
        moment.format(pattern).to_string()
    }

    /// The axis title: the declared one, or else one like Vega-Lite's default.
    pub fn title(&self) -> String {
        let (own, field) = (self.get("axis.title").or(self.get("title")), self.field.unwrap_or_default());
        match self.aggregate() {
            _ if own.exists() => words(own),
            Some("count") => "Count of Records".into(),
            Some(operation) => format!("{operation} of {field}"),
            None => field.into(),
        }
    }
}

/// The text of a title, which may be a string, an array of lines, or an object with either under `text`.
pub fn words(title: Json) -> String {
    let text = title.get("text").or(title);
    text.items().chain([text]).filter_map(Json::text).collect::<Vec<_>>().join(" ")
}
