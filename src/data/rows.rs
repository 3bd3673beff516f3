//! Assigns each mark of a series to a table row.

use super::cells::CellReader;
use super::keys::{RowKey, nearest};
use crate::model::{ChartType, Mark, Panel, Series};
use crate::stats::{between, usual_gap};

pub struct Rows<'a> {
    panel: &'a Panel,
    cells: &'a CellReader<'a>,
    keys: &'a [RowKey],
    /// The median distance between consecutive keys.
    gap: f64,
    /// Which rows are filled, so that scatter points with the same x each get a row of their own.
    taken: Vec<bool>,
}

impl<'a> Rows<'a> {
    pub fn new(panel: &'a Panel, cells: &'a CellReader<'a>, keys: &'a [RowKey]) -> Self {
        let gap = if keys.len() > 1 { usual_gap(keys.iter().map(|key| key.position)) } else { f64::MAX };
        Self { panel, cells, keys, gap, taken: vec![false; keys.len()] }
    }

    /// One cell for each key.
    pub fn of(&mut self, series: &Series) -> Vec<Option<f64>> {
        match series.mark {
            Mark::Line if !self.panel.verification.sampled.is_empty() => self.of_data_points(series),
            Mark::Line | Mark::Area => self.of_line(series),
            Mark::Bar if self.panel.chart_type == Some(ChartType::Histogram) => self.of_bins(series),
            _ => self.of_data_points(series),
        }
    }

    /// The colour of each row's bar, or empty if every bar has the series' colour.
    pub fn colours(&self, series: &Series) -> Vec<[u8; 3]> {
        let mut colours = Vec::new();
        for (row, colour) in
            series.points.iter().filter_map(|it| nearest(self.keys, it.at, 0.6 * self.gap).zip(it.colour))
        {
            colours.resize(self.keys.len(), series.colour.0);
            colours[row] = colour.0;
        }
        colours
    }

    fn of_line(&self, series: &Series) -> Vec<Option<f64>> {
        let placement = self.panel.axis(self.panel.category_axis()).and_then(|axis| axis.placement.as_ref());
        let reach = placement.map_or(0.0, |it| super::keys::REACH * it.slack);
        let places: Vec<f64> = self.keys.iter().map(|key| key.position).collect();
        let measured = |row: usize| self.cells.value(series, &series.vertex(&places, row, reach)?);
        let mut values: Vec<Option<f64>> = (0..places.len()).map(measured).collect();
        for point in series.points.iter().filter(|point| point.label.is_some()) {
            let stated = self.cells.value(series, point).filter(|it| self.cells.is_stated(point, *it));
            if let Some(row) = nearest(self.keys, point.at, 0.35 * self.gap).filter(|_| stated.is_some()) {
                values[row] = stated;
            }
        }
        values
    }

    /// Adjacent bins of equal height are read as one bar, so several rows may share a bar.
    fn of_bins(&self, series: &Series) -> Vec<Option<f64>> {
        let bars = self.panel.bars();
        let value = |key: &RowKey| {
            let [start, end] = bars.get(bars.partition_point(|bar| bar.span[1] <= key.position))?.span;
            self.cells.value(
                series,
                between(&series.points, |point| point.at, start, end).first().filter(|_| start <= key.position)?,
            )
        };
        self.keys.iter().map(value).collect()
    }

    fn of_data_points(&mut self, series: &Series) -> Vec<Option<f64>> {
        let mut values = vec![None; self.keys.len()];
        for point in &series.points {
            let from = self.keys.partition_point(|key| key.position < point.at);
            let mut exact = (from..self.keys.len()).take_while(|&row| self.keys[row].position == point.at);
            let own = exact.find(|&row| series.mark == Mark::Point && !self.taken[row]);
            if let Some(row) = own.or_else(|| nearest(self.keys, point.at, 0.6 * self.gap)) {
                (values[row], self.taken[row]) = (self.cells.value(series, point), true);
            }
        }
        values
    }
}
