//! The data of one figure, and its tables as they are printed.

use serde::Serialize;

use crate::data::{Column, Data, NoData};
use crate::model::{Chart, ChartType};
use crate::stats::tidy;

/// The data of one figure, with rows in their natural order.
#[derive(Debug, Clone, PartialEq)]
pub struct FigureData {
    /// The data of each panel that has any, with the panel's index.
    pub(super) panels: Vec<(usize, Data)>,
    /// What could not be read, in sentences.
    pub gaps: Vec<String>,
    /// Set to the reason if a chart of these data would misrepresent the original.
    pub(super) fault: Option<String>,
}

/// Rows of numbers under a header.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Table {
    /// The indices of the panels that the table comes from, from 0.
    pub panels: Vec<usize>,
    /// The title of the first of those panels.
    pub title: String,
    /// The chart type of the first of those panels.
    pub chart_type: ChartType,
    /// The heading of the keys.
    pub key_title: String,
    /// One for each row.
    pub keys: Vec<String>,
    /// One for each series.
    pub columns: Vec<TableColumn>,
}

/// One column of numbers.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TableColumn {
    /// The heading: the series' name in the legend, or else the title of its axis.
    pub name: String,
    /// The title of its axis, or nothing.
    pub title: String,
    /// Whether its values are percentages.
    pub percent: bool,
    /// One for each key.
    pub cells: Vec<Option<f64>>,
}

impl TableColumn {
    fn of(column: &Column) -> Self {
        let Column { name, title, percent, cells, .. } = column;
        let heading = if title.is_empty() { "value" } else { title };
        let name = match (name.is_empty(), *percent && !title.contains('%')) {
            (false, _) => name.clone(),
            (true, true) => format!("{heading} (%)"),
            (true, false) => heading.into(),
        };
        Self { name, title: title.clone(), percent: *percent, cells: cells.iter().map(|it| it.map(tidy)).collect() }
    }
}

impl Table {
    /// The header and the rows, as CSV.
    pub fn csv(&self) -> String {
        let key_title = if self.key_title.is_empty() { "label" } else { &self.key_title };
        let header = [key_title].into_iter().chain(self.columns.iter().map(|column| column.name.as_str()));
        let rows = self.keys.iter().enumerate().map(|(row, key)| {
            let cells = self.columns.iter().map(|it| it.cells[row].map(|it| it.to_string()).unwrap_or_default());
            crate::report::csv_row([key.clone()].into_iter().chain(cells))
        });
        [crate::report::csv_row(header)].into_iter().chain(rows).collect()
    }
}

impl FigureData {
    /// Combines each panel's data, or the reason that it has none. Fails if no panel has a value.
    pub(super) fn new(panels: Vec<Result<Data, NoData>>, partly_unread: bool) -> Result<Self, NoData> {
        let (mut figure_data, several) = (Self { panels: Vec::new(), gaps: Vec::new(), fault: None }, panels.len() > 1);
        for (index, panel) in panels.into_iter().enumerate() {
            let placed = |gap: &String| if several { format!("panel {}: {gap}", index + 1) } else { gap.clone() };
            match panel.and_then(Data::drawable) {
                Ok(data) => {
                    figure_data.fault = figure_data.fault.or(data.original.fault.as_ref().map(placed));
                    figure_data.gaps.extend(data.gaps.iter().map(placed));
                    figure_data.panels.push((index, data.named().in_natural_order()));
                }
                Err(cause) => figure_data.gaps.push(placed(&cause.to_string())),
            }
        }
        let unread =
            if figure_data.panels.is_empty() { "the chart could not be read" } else { "a panel could not be read" };
        figure_data.gaps.extend(partly_unread.then(|| unread.into()));
        match (figure_data.panels.is_empty(), figure_data.gaps.is_empty()) {
            (true, true) => Err(NoData::NoChart),
            (true, false) => Err(NoData::OnlyGaps(figure_data.gaps)),
            (false, _) => Ok(figure_data),
        }
    }

    /// The data of a figure's measured marks, or the reason that there is none.
    pub fn measured(chart: &Chart) -> Result<Self, NoData> {
        Self::new(chart.panels.iter().map(Data::of).collect(), !chart.unread.is_empty())
    }

    /// One table per panel, except that an untitled panel is merged into the previous table if their keys are equal.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        for (index, data) in &self.panels {
            let Data { title, chart_type, key_title, keys, .. } = data.clone();
            let columns = data.columns.iter().map(TableColumn::of).collect();
            match tables.last_mut().filter(|last| last.keys == keys && title.is_empty()) {
                Some(last) => {
                    last.panels.push(*index);
                    last.columns.extend(columns);
                    last.key_title = if last.key_title.is_empty() { key_title } else { last.key_title.clone() };
                }
                None => tables.push(Table { panels: vec![*index], title, chart_type, key_title, keys, columns }),
            }
        }
        for table in &mut tables {
            let names: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
            for (number, column) in (1..).zip(&mut table.columns) {
                if names.iter().filter(|name| **name == column.name).count() > 1 {
                    column.name += &format!(" {number}");
                }
            }
        }
        tables
    }
}

impl Data {
    /// Names the unnamed series, if there are several, so that the table's header can be matched to the new legend.
    fn named(mut self) -> Self {
        let several = self.columns.len() > 1;
        for (number, column) in (1..).zip(&mut self.columns).filter(|it| several && it.1.name.is_empty()) {
            column.name = format!("series {number}");
        }
        self
    }

    /// Gives each column one cell per key. Fails if there is no value, or one so large that sums could overflow.
    fn drawable(mut self) -> Result<Self, NoData> {
        const LARGEST: f64 = 1e100;
        for column in &mut self.columns {
            column.cells.resize(self.keys.len(), None);
        }
        let mut numbers = self.columns.iter().flat_map(|column| column.cells.iter().flatten()).peekable();
        if numbers.peek().is_none() {
            return Err(NoData::OnlyGaps([&["no value could be read".into()], &self.gaps[..]].concat()));
        }
        if numbers.all(|it| it.abs() < LARGEST) { Ok(self) } else { Err(NoData::TooLarge(LARGEST)) }
    }
}
