//! Reads the worksheet cells that a chart refers to. Needed only if the chart caches no values, as with openpyxl.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::sync::LazyLock;

use calamine::{DataRef, Reader, Xlsx};
use regex::Regex;

use super::archive::Archive;
use super::chart::{Cell, Cells};
use crate::declared::NumberFormat;
use crate::read::ReadError;

/// The cells of a sheet by row and column, from its top down to `last_row`, each with whether it is a date.
struct SheetRows {
    cells: BTreeMap<(u32, u32), (Cell, bool)>,
    last_row: u32,
}

pub struct Workbook<'a> {
    archive: &'a Archive<'a>,
    /// The archive member of each sheet, by sheet name.
    sheets: HashMap<String, String>,
    opened: Option<Xlsx<Cursor<&'a [u8]>>>,
    read: HashMap<String, SheetRows>,
}

/// The zero-based row and column of a cell reference such as `$B$2`.
pub fn corner(cell: &str) -> Option<(u32, u32)> {
    static CELL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\$?([A-Z]{1,3})\$?([0-9]{1,7})$").expect("valid"));
    let (_, [letters, row]) = CELL.captures(cell)?.extract();
    let column = letters.bytes().fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1);
    Some((row.parse::<u32>().ok()?.checked_sub(1)?, column - 1))
}

/// The sheet of a reference such as `'Q 3'!$B$2:$B$9`, and its first and its last cell.
fn parse(reference: &str) -> Option<(String, [(u32, u32); 2])> {
    let (sheet, cells) = reference.rsplit_once('!')?;
    let (first, last) = cells.split_once(':').unwrap_or((cells, cells));
    let quoted = sheet.strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
    Some((quoted.unwrap_or(sheet).replace("''", "'"), [corner(first)?, corner(last)?]))
}

impl<'a> Workbook<'a> {
    pub fn new(archive: &'a Archive<'a>, sheets: HashMap<String, String>) -> Self {
        Self { archive, sheets, opened: None, read: HashMap::new() }
    }

    fn rows(&mut self, sheet: &str, last_row: u32) -> Result<SheetRows, ReadError> {
        let damaged = |cause: calamine::XlsxError| ReadError::damaged("workbook", cause);
        // calamine unpacks these members itself, so count them against the archive's limit first.
        let count = |member: &str| self.archive.stream(member, |_, _| Ok(()));
        count(&self.sheets[sheet])?;
        let opened = match &mut self.opened {
            Some(opened) => opened,
            none => {
                ["xl/sharedStrings.xml", "xl/styles.xml"]
                    .into_iter()
                    .filter(|it| self.archive.has(it))
                    .try_for_each(count)?;
                none.insert(Xlsx::new(Cursor::new(self.archive.file)).map_err(damaged)?)
            }
        };
        let (mut reader, mut cells) = (opened.worksheet_cells_reader(sheet).map_err(damaged)?, BTreeMap::new());
        while let Some(cell) = reader.next_cell().map_err(damaged)?.filter(|it| it.get_position().0 <= last_row) {
            let content = match cell.get_value() {
                DataRef::Int(whole) => (Cell::Number(*whole as f64), false),
                DataRef::Float(number) => (Cell::Number(*number), false),
                DataRef::DateTime(moment) => (Cell::Number(moment.as_f64()), true),
                DataRef::String(text) | DataRef::DateTimeIso(text) => (Cell::Text(text.clone()), false),
                DataRef::SharedString(text) => (Cell::Text((*text).into()), false),
                _ => continue,
            };
            cells.insert(cell.get_position(), content);
        }
        Ok(SheetRows { cells, last_row })
    }

    /// `None` unless the reference is to part of one row or one column of this workbook.
    pub fn cells(&mut self, reference: &str) -> Result<Option<Cells>, ReadError> {
        let is_line = |[first, last]: &[(u32, u32); 2]| first <= last && (first.0 == last.0 || first.1 == last.1);
        let Some((sheet, [first, last])) =
            parse(reference).filter(|it| self.sheets.contains_key(&it.0) && is_line(&it.1))
        else {
            return Ok(None);
        };
        if self.read.get(&sheet).is_none_or(|rows| rows.last_row < last.0) {
            // Read ahead, so that references further and further down the sheet do not each cost a pass over it.
            let rows = self.rows(&sheet, 4 * last.0 + 64)?;
            self.read.insert(sheet.clone(), rows);
        }
        let within = self.read[&sheet].cells.range(first..=last).filter(|it| (first.1..=last.1).contains(&it.0.1));
        let are_dates = within.clone().any(|(_, (_, is_date))| *is_date);
        let items =
            within.map(|((row, column), (cell, _))| ((row - first.0 + column - first.1) as usize, cell.clone()));
        Ok(Some(Cells {
            items: items.collect(),
            format: NumberFormat::of_code(if are_dates { "yyyy-mm-dd" } else { "" }),
        }))
    }
}
