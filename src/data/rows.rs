//! Each mark of a series to the row that it belongs in.

use super::cells::Cells;
use super::keys::{Key, nearest};
use crate::model::{ChartType, Mark, Panel, Series};
use crate::stats::{between, usual_gap};

pub struct Rows<'a> {
    panel: &'a Panel,
    cells: &'a Cells<'a>,
    keys: &'a [Key],
    /// The usual distance from one key to the next.
    gap: f64,
    /// The rows that a marker has taken. Markers at one place each have their own.
    taken: Vec<bool>,
}

impl<'a> Rows<'a> {
    pub fn new(panel: &'a Panel, cells: &'a Cells<'a>, keys: &'a [Key]) -> Self {
        let gap = if keys.len() > 1 { usual_gap(keys.iter().map(|key| key.position)) } else { f64::MAX };
        Self { panel, cells, keys, gap, taken: vec![false; keys.len()] }
    }

    /// One cell for each key.
    pub fn of(&mut self, series: &Series) -> Vec<Option<f64>> {
        match series.mark {
            Mark::Line if !self.panel.verification.sampled.is_empty() => self.of_spots(series),
            Mark::Line | Mark::Area => self.of_line(series),
            Mark::Bar if self.panel.chart_type == Some(ChartType::Histogram) => self.of_bins(series),
            _ => self.of_spots(series),
        }
    }

    /// The colour of each row's bar, or nothing if all have that of their series.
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
        for spot in series.points.iter().filter(|spot| spot.label.is_some()) {
            let stated = self.cells.value(series, spot).filter(|it| self.cells.is_stated(spot, *it));
            if let Some(row) = nearest(self.keys, spot.at, 0.35 * self.gap).filter(|_| stated.is_some()) {
                values[row] = stated;
            }
        }
        values
    }

    /// Two bins of one height are drawn as one bar.
    fn of_bins(&self, series: &Series) -> Vec<Option<f64>> {
        let bars = self.panel.bars();
        let value = |key: &Key| {
            let [start, end] = bars.get(bars.partition_point(|bar| bar.span[1] <= key.position))?.span;
            self.cells.value(
                series,
                between(&series.points, |spot| spot.at, start, end).first().filter(|_| start <= key.position)?,
            )
        };
        self.keys.iter().map(value).collect()
    }

    fn of_spots(&mut self, series: &Series) -> Vec<Option<f64>> {
        let mut values = vec![None; self.keys.len()];
        for spot in &series.points {
            let from = self.keys.partition_point(|key| key.position < spot.at);
            let mut exact = (from..self.keys.len()).take_while(|&row| self.keys[row].position == spot.at);
            let own = exact.find(|&row| series.mark == Mark::Point && !self.taken[row]);
            if let Some(row) = own.or_else(|| nearest(self.keys, spot.at, 0.6 * self.gap)) {
                (values[row], self.taken[row]) = (self.cells.value(series, spot), true);
            }
        }
        values
    }
}
