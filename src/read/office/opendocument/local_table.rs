//! The copy of its cells that an OpenDocument chart keeps.
//!
//! In a spreadsheet, the first cell of each copied range names the range that it came from. Elsewhere the chart
//! refers to the table itself, as in `local-table.$B$2:.$B$5`.

use std::collections::HashMap;

use chrono::{Datelike, NaiveDate};
use roxmltree::Node;

use crate::declared::NumberFormat;
use crate::read::office::cells::corner;
use crate::read::office::chart::{Cell, Cells, SPREADSHEET_EPOCH};
use crate::read::office::xml::{Element, finite};

pub struct LocalTable<'a> {
    rows: Vec<Vec<Node<'a, 'a>>>,
    /// The row and column at which the copy of each range starts, by the range's address.
    copies: HashMap<&'a str, (usize, usize)>,
    is_by_rows: bool,
}

fn content<'a>(cell: Node<'a, 'a>) -> Option<Cell> {
    let day = || NaiveDate::parse_from_str(cell.get("date-value")?.get(..10)?, "%Y-%m-%d").ok();
    let number =
        cell.get("value").and_then(finite).or(day().map(|it| f64::from(it.num_days_from_ce()) - SPREADSHEET_EPOCH));
    let lines: Vec<String> = cell.descendants().filter(|it| it.local_name() == "p").map(|it| it.text_in("p")).collect();
    number
        .map(Cell::Number)
        .or((cell.get("value").is_none() && !lines.concat().is_empty()).then(|| Cell::Text(lines.join(" "))))
}

impl<'a> LocalTable<'a> {
    pub fn new(table: Node<'a, 'a>, is_by_rows: bool) -> Self {
        let rows = table.descendants().filter(|it| it.local_name() == "table-row");
        let rows: Vec<Vec<Node>> = rows.map(|row| row.all("table-cell").collect()).collect();
        let cells = rows
            .iter()
            .zip(0..)
            .flat_map(|(cells, row)| cells.iter().zip(0..).map(move |(it, column)| (it, (row, column))));
        let copies = cells.filter_map(|(cell, at)| Some((cell.at("g/desc")?.text()?, at))).collect();
        Self { rows, copies, is_by_rows }
    }

    /// The cells of a range, if the table has them.
    pub fn cells(&self, range: &str, format: NumberFormat) -> Option<Cells> {
        let own = || {
            let (row, column) = corner(range.strip_prefix("local-table.")?.split(':').next()?)?;
            Some((row as usize, column as usize))
        };
        let (row, column) = self.copies.get(range).copied().or_else(own)?;
        let line: Vec<Option<&Node>> = if self.is_by_rows {
            self.rows.get(row)?.iter().skip(column).map(Some).collect()
        } else {
            self.rows.iter().skip(row).map(|cells| cells.get(column)).collect()
        };
        let items = line.into_iter().enumerate().filter_map(|(index, cell)| Some((index, content(*cell?)?)));
        Some(Cells { items: items.collect(), format })
    }
}
