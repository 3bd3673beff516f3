//! The rows of a panel whose source states its data.

use std::collections::{BTreeSet, HashMap};

use super::Data;
use super::keys::RowKey;
use crate::model::{Datum, Panel, Series};

/// A position in ten-thousandths, and how many earlier points of the same series have that position.
type Row = (i64, usize);

fn rows_of(series: &Series) -> impl Iterator<Item = (Row, &Datum)> {
    let mut seen: HashMap<i64, usize> = HashMap::new();
    series.points.iter().filter_map(|point| point.datum.as_ref()).map(move |datum| {
        let place = (datum.place * 1e4).round() as i64;
        let earlier = seen.entry(place).and_modify(|count| *count += 1).or_default();
        ((place, *earlier), datum)
    })
}

/// The sorted union of the rows of all series.
pub struct StatedRows(Vec<Row>);

impl StatedRows {
    /// `None` unless a source file states the data.
    pub fn of(panel: &Panel) -> Option<Self> {
        let rows: BTreeSet<Row> = panel.series.iter().flat_map(rows_of).map(|it| it.0).collect();
        (!rows.is_empty()).then(|| Self(rows.into_iter().collect()))
    }

    pub fn keys(&self, panel: &Panel) -> Vec<RowKey> {
        let named: HashMap<Row, &Datum> = panel.series.iter().flat_map(rows_of).collect();
        self.0.iter().map(|row| RowKey { position: named[row].place, text: named[row].key.clone() }).collect()
    }

    pub fn cells(&self, series: &Series) -> Vec<Option<f64>> {
        let own: HashMap<Row, &Datum> = rows_of(series).collect();
        self.0.iter().map(|row| own.get(row).map(|datum| datum.value)).collect()
    }
}

impl Data {
    /// Swaps the key and value titles, for dot and line charts whose categories are on the vertical axis.
    pub(super) fn swap_titles(&mut self) {
        let value_title = self.columns.first().map(|column| column.title.clone()).unwrap_or_default();
        let key_title = std::mem::replace(&mut self.key_title, value_title);
        self.columns.iter_mut().for_each(|column| column.title.clone_from(&key_title));
    }
}
