//! The data of a view, by column. A column that cannot be computed without running Vega is left out.

use std::collections::HashMap;
use std::rc::Rc;

use crate::read::spec::Json;
use crate::read::spec::scalar::{Scalar, summary};

pub type DataColumn = Rc<Vec<Scalar>>;

#[derive(Clone, Default)]
pub struct DataTable {
    pub columns: HashMap<String, DataColumn>,
    /// The number of rows, or `None` if the data is unavailable, such as that behind a URL.
    pub rows: Option<usize>,
    /// Whether an unsupported filter was skipped, so that the table may have rows that are not drawn.
    pub has_extra_rows: bool,
}

/// Records are rejected if their table would have this many more cells than their source has bytes. This bounds memory.
const MOST_EMPTY_CELLS: usize = 1 << 20;

/// Collects a record's fields. One level of nested objects is flattened, under names such as `a.b`.
fn fields<'a>(prefix: &str, record: Json<'a>, found: &mut Vec<(String, Json<'a>)>) {
    for (key, value) in record.members() {
        let name = format!("{prefix}{key}");
        if value.is_object() && prefix.is_empty() {
            fields(&(name + "."), value, found)
        } else {
            found.push((name, value))
        }
    }
}

impl DataTable {
    fn new(columns: impl IntoIterator<Item = (String, Vec<Scalar>)>, rows: usize) -> Self {
        let columns = columns.into_iter().map(|(name, values)| (name, Rc::new(values))).collect();
        Self { columns, rows: Some(rows), has_extra_rows: false }
    }

    /// The table of inline `values`: an array of records or of primitive values, or a CSV or TSV string.
    pub fn of(values: Json, format: Json) -> Self {
        match (values.text(), format.get("type").text()) {
            (Some(text), Some("csv")) => Self::of_csv(text, b','),
            (Some(text), Some("tsv")) => Self::of_csv(text, b'\t'),
            _ if values.is_array() => Self::of_records(values),
            _ => Self::default(),
        }
    }

    fn of_records(records: Json) -> Self {
        let (rows, mut columns, mut found) = (records.items().count(), HashMap::new(), Vec::new());
        for (row, record) in records.items().enumerate() {
            if record.is_object() {
                fields("", record, &mut found)
            } else {
                found.push(("data".into(), record))
            }
            for (name, value) in found.drain(..) {
                columns.entry(name).or_insert_with(|| vec![Scalar::Missing; rows])[row] = value.into();
            }
            if rows * columns.len() > records.source().len() + MOST_EMPTY_CELLS {
                return Self::default();
            }
        }
        Self::new(columns, rows)
    }

    fn of_csv(text: &str, delimiter: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
        let names = reader.headers().cloned().unwrap_or_default();
        let Ok(records) = reader.records().collect::<Result<Vec<_>, _>>() else { return Self::default() };
        let cell = |text: &str| if text.is_empty() { Scalar::Missing } else { Scalar::Text(text.into()) };
        let column = |(at, name): (usize, &str)| (name.to_owned(), records.iter().map(|it| cell(&it[at])).collect());
        Self::new(names.iter().enumerate().map(column), records.len())
    }

    /// The column of a field. Backslashes are dropped: they only escape dots and brackets in a field's name.
    pub fn column(&self, field: &str) -> Option<DataColumn> {
        self.columns.get(&field.replace('\\', "")).cloned()
    }

    /// With only these rows, in this order.
    pub fn taken(&self, rows: &[usize]) -> Self {
        let take = |(name, values): (&String, &DataColumn)| {
            (name.clone(), rows.iter().map(|row| values[*row].clone()).collect())
        };
        Self { has_extra_rows: self.has_extra_rows, ..Self::new(self.columns.iter().map(take), rows.len()) }
    }

    /// Row indices grouped by their values in the `keys` columns, with the groups in order of first appearance.
    pub fn groups(&self, keys: &[DataColumn]) -> Vec<Vec<usize>> {
        let (mut groups, mut indices) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for row in 0..self.rows.unwrap_or(0) {
            let key: Vec<String> = keys.iter().map(|column| column[row].label()).collect();
            let index = *indices.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(index + 1), Vec::new);
            groups[index].push(row);
        }
        groups
    }

    /// An aggregate of a field for each group. `None` if the data is unavailable or the operation is unsupported.
    pub fn summarised(&self, groups: &[Vec<usize>], operation: &str, field: Option<&str>) -> Option<DataColumn> {
        let column = if operation == "count" { None } else { Some(self.column(field?)?) };
        let of_group = |rows: &Vec<usize>| {
            let numbers: Vec<f64> =
                rows.iter().filter_map(|row| column.as_ref().map_or(Some(1.0), |it| it[*row].number())).collect();
            Some(
                Some(summary(operation, &numbers)?).filter(|it| it.is_finite()).map_or(Scalar::Missing, Scalar::Number),
            )
        };
        groups.iter().map(of_group).collect::<Option<_>>().filter(|_| !self.has_extra_rows).map(Rc::new)
    }
}

/// The value of each group's first row.
pub fn firsts(column: &DataColumn, groups: &[Vec<usize>]) -> DataColumn {
    Rc::new(groups.iter().map(|rows| column[rows[0]].clone()).collect())
}
