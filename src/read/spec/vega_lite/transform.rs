//! The transforms that need no expression language: aggregates, folds, and filters that compare a field with a value.

use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::table::{DataColumn, DataTable, firsts};
use crate::read::spec::Json;
use crate::read::spec::scalar::Scalar;

/// Transforms that add columns and leave the rows unchanged. The columns that they write are treated as unavailable.
const ADDING: [&str; 8] = ["calculate", "window", "joinaggregate", "lookup", "bin", "timeUnit", "stack", "extent"];
/// A `fold` that would give more cells than this is not computed.
const MOST_CELLS: usize = 1 << 23;

/// Compares as JavaScript does, for two numbers or two strings.
fn compare(value: &Scalar, operator: &str, bound: &Scalar) -> bool {
    let order = match bound {
        Scalar::Number(bound) => value.number().and_then(|it| it.partial_cmp(bound)),
        _ => value.partial_cmp(bound).filter(|_| *value != Scalar::Missing),
    };
    match operator {
        "equal" | "==" | "===" => order == Some(Ordering::Equal),
        "!=" | "!==" => order != Some(Ordering::Equal),
        "lt" | "<" => order.is_some_and(Ordering::is_lt),
        "lte" | "<=" => order.is_some_and(Ordering::is_le),
        "gt" | ">" => order.is_some_and(Ordering::is_gt),
        _ => order.is_some_and(Ordering::is_ge),
    }
}

fn joined(mut parts: impl Iterator<Item = Option<Vec<bool>>>, join: fn(bool, bool) -> bool) -> Option<Vec<bool>> {
    let first = parts.next()??;
    parts.try_fold(first, |kept, next| Some(kept.into_iter().zip(next?).map(|(a, b)| join(a, b)).collect()))
}

impl DataTable {
    /// Which rows pass an expression such as `(datum.year == 2020) && (datum['kind'] != 'all')`.
    fn passing_expression(&self, expression: &str) -> Option<Vec<bool>> {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            let field = r#"datum(?:\.(\w+)|\[['"]([^'"]+)['"]\])"#;
            Regex::new(&format!(r#"^[\s(]*{field}\s*([=!]==?|[<>]=?)\s*(?:(-?[0-9.]+)|['"]([^'"\\]*)['"])[\s)]*$"#))
                .expect("valid")
        });
        let test = |text: &str| {
            let parts = TEST.captures(text)?;
            let column = self.column(parts.get(1).or(parts.get(2))?.as_str())?;
            let number = parts.get(4).and_then(|it| it.as_str().parse().ok()).map(Scalar::Number);
            let bound = number.or(parts.get(5).map(|it| Scalar::Text(it.as_str().into())))?;
            Some(column.iter().map(|value| compare(value, &parts[3], &bound)).collect())
        };
        joined(expression.split("&&").map(test), |a, b| a && b)
    }

    /// Which rows pass a filter predicate, or `None` if it is unsupported. A selection starts empty and passes every
    /// row, unless `is_preset` says that it may have an initial value.
    fn passing(&self, predicate: Json, is_preset: bool) -> Option<Vec<bool>> {
        if let Some(expression) = predicate.text() {
            return self.passing_expression(expression);
        }
        let (key, argument) = predicate.members().find(|it| !matches!(it.0, "field" | "empty"))?;
        let parts = argument.items().map(|it| self.passing(it, is_preset));
        let bounds: Vec<Scalar> =
            if argument.is_array() { argument.items().map(Scalar::from).collect() } else { vec![argument.into()] };
        let tested = |test: &dyn Fn(&Scalar) -> bool| {
            let is_plain = !predicate.get("timeUnit").exists() && !bounds.contains(&Scalar::Missing);
            Some(self.column(predicate.get("field").text().filter(|_| is_plain)?)?.iter().map(test).collect())
        };
        match (key, &bounds[..]) {
            ("and", _) => joined(parts, |a, b| a && b),
            ("or", _) => joined(parts, |a, b| a || b),
            ("not", _) => Some(self.passing(argument, is_preset)?.into_iter().map(|it| !it).collect()),
            ("param" | "selection", _) => {
                (!is_preset && !predicate.get("empty").is_off()).then_some(vec![true; self.rows?])
            }
            ("oneOf", _) => tested(&|value| bounds.iter().any(|bound| compare(value, "==", bound))),
            ("range", [low, high]) => tested(&|value| compare(value, ">=", low) && compare(value, "<=", high)),
            ("equal" | "lt" | "lte" | "gt" | "gte", [bound]) => tested(&|value| compare(value, key, bound)),
            _ => None,
        }
    }

    fn aggregated(&self, transform: Json) -> Option<Self> {
        let names: Vec<&str> = transform.get("groupby").items().map(Json::text).collect::<Option<_>>()?;
        let keys: Vec<DataColumn> = names.iter().map(|name| self.column(name)).collect::<Option<_>>()?;
        let groups = self.groups(&keys);
        let summaries = transform.get("aggregate").items().filter_map(|it| {
            Some((
                it.get("as").text()?.to_owned(),
                self.summarised(&groups, it.get("op").text()?, it.get("field").text())?,
            ))
        });
        let columns =
            names.iter().zip(&keys).map(|(name, key)| ((*name).to_owned(), firsts(key, &groups))).chain(summaries);
        Some(Self { columns: columns.collect(), rows: self.rows.map(|_| groups.len()), ..*self })
    }

    fn folded(&self, transform: Json) -> Option<Self> {
        let fields: Vec<(&str, DataColumn)> = transform
            .get("fold")
            .items()
            .map(|it| Some((it.text()?, self.column(it.text()?)?)))
            .collect::<Option<_>>()?;
        let rows = self.rows.filter(|rows| rows * fields.len() * self.columns.len() <= MOST_CELLS)?;
        let cells = || (0..rows).flat_map(|row| fields.iter().map(move |field| (row, field)));
        let mut table = self.taken(&cells().map(|it| it.0).collect::<Vec<_>>());
        let name = |at: usize| {
            transform.get("as").items().nth(at).and_then(Json::text).unwrap_or(["key", "value"][at]).to_owned()
        };
        table.columns.insert(name(0), Rc::new(cells().map(|(_, field)| Scalar::Text(field.0.into())).collect()));
        table.columns.insert(name(1), Rc::new(cells().map(|(row, field)| field.1[row].clone()).collect()));
        Some(table)
    }

    /// The table after one transform. `is_preset` says whether some selection has an initial value.
    pub fn transformed(mut self, transform: Json, is_preset: bool) -> Self {
        let has = |key: &str| transform.get(key).exists();
        if has("filter") {
            let Some(passing) = self.passing(transform.get("filter"), is_preset) else {
                return Self { has_extra_rows: true, ..self };
            };
            self.taken(&(0..passing.len()).filter(|row| passing[*row]).collect::<Vec<_>>())
        } else if has("aggregate") {
            self.aggregated(transform).unwrap_or_default()
        } else if has("fold") {
            self.folded(transform).unwrap_or_default()
        } else if ADDING.into_iter().any(has) {
            let parts = transform.get("window").or(transform.get("joinaggregate")).items().chain([transform]);
            let names = parts.map(|it| it.get("as")).flat_map(|it| it.items().chain([it]));
            names.filter_map(Json::text).for_each(|name| _ = self.columns.remove(name));
            self
        } else {
            Self::default()
        }
    }
}
