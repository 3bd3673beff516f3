//! What a table's keys stand for, and their natural order.

use crate::data::{Data, Mark};
use crate::scale::{Explanation, natural_order};
use crate::stats::ascending;

impl Data {
    /// Parses the keys as if they were evenly spaced tick labels.
    pub(super) fn explain_keys(&self) -> Option<Explanation> {
        let places: Vec<f64> = (0..self.keys.len()).map(|at| at as f64).collect();
        Explanation::find(&self.keys, &places, 0.0, 0)
    }

    /// The keys as numbers, if every one parses as a finite `f64`.
    pub(super) fn plain_keys(&self) -> Option<Vec<f64>> {
        self.keys.iter().map(|key| key.parse().ok().filter(|number: &f64| number.is_finite())).collect()
    }

    pub(super) fn has_only(&self, mark: Mark) -> bool {
        self.columns.iter().all(|column| column.mark == mark)
    }

    /// Sorts rows whose keys are numbers, times, bins or ordered words from low to high, with keys
    /// such as "Other" last.
    pub(super) fn in_natural_order(mut self) -> Self {
        fn reorder<T: Clone>(items: &mut Vec<T>, rows: &[usize]) {
            *items = rows.iter().filter_map(|row| items.get(*row).cloned()).collect();
        }
        let numbers = self.plain_keys().filter(|_| self.has_only(Mark::Point));
        let Some(rows) = numbers.map(|it| ascending(&it)).or_else(|| natural_order(&self.keys)) else { return self };
        reorder(&mut self.keys, &rows);
        reorder(&mut self.key_colours, &rows);
        self.columns.iter_mut().for_each(|column| reorder(&mut column.cells, &rows));
        self
    }
}
