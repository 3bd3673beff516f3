//! One JSON object per file: as lines, or as one array.

use std::io::{self, Write};

use serde::Serialize;

use super::{Pictures, Record, Reporter, Summary};

/// Writes a value as one line of JSON.
pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}

/// The string that an enum value, such as a status or a chart type, serialises to. `None` if it is not a string.
pub fn word(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(String::from)
}

pub struct JsonLines;

impl Reporter for JsonLines {
    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        write_line(out, record)
    }
}

/// The items of a JSON array, written one at a time.
#[derive(Default)]
pub struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn item(&mut self, out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
        let comma = if std::mem::replace(&mut self.started, true) { "," } else { "" };
        write!(out, "{comma}\n{}", serde_json::to_string(value)?)
    }
}

impl Reporter for JsonArray {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "[")
    }

    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        self.item(out, record)
    }

    fn finish(&mut self, out: &mut dyn Write, _: &Summary) -> io::Result<()> {
        writeln!(out, "\n]")
    }
}
