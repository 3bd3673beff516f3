//! The output formats. Reporters work from findings alone, and know nothing about charts.

mod csv;
mod escape;
mod github;
mod html;
mod json;
mod record;
mod sarif;
mod summary;
mod text;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

pub use csv::{Csv, row as csv_row};
pub use escape::{escape_markup, printable, printable_lines};
pub use github::Github;
pub use html::Html;
pub use json::{JsonArray, JsonLines, word, write_line as write_json_line};
pub use record::{PanelEntry, Record, Status};
pub use sarif::Sarif;
pub use summary::{RuleDescription, Summary};
pub use text::PlainText;

use crate::model::{AxisName, Location, Name};
use crate::rules::Finding;

const FIXABLE: &str = "`chartlint check --fix` mends this";

/// Describes a place within a file, such as `page 3, panel 2 "Sales", y axis`.
fn whereabouts(location: &Location, name: &Name, panel: usize, axis: Option<AxisName>) -> String {
    let axis = axis.map(|axis| ["x axis", "y axis", "second y axis"][axis as usize].to_owned());
    let quoted = |text: &Option<String>| text.as_ref().map(|it| format!("\"{it}\""));
    let number = (panel > 0).then(|| format!("panel {}", panel + 1));
    let title = quoted(&name.title).filter(|_| name.title != location.chart);
    let panel = number.into_iter().chain(title).reduce(|number, title| format!("{number} {title}"));
    let parts = [Some(location.to_string()), quoted(&name.caption), panel, axis];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl Finding {
    fn whereabouts(&self) -> String {
        whereabouts(&self.location, &self.name, self.panel, self.axis)
    }

    /// The path, as `path:line:column` if the finding has a line, followed by the rest of its place in parentheses.
    fn address(&self, path: &str) -> String {
        let Some((line, column)) = self.location.line.zip(self.location.column) else {
            return format!("{path}{}", self.aside());
        };
        format!("{path}:{line}:{column}{}", Self { location: Location::default(), ..self.clone() }.aside())
    }

    /// The finding's `whereabouts` in parentheses, with a leading space, or an empty string.
    fn aside(&self) -> String {
        let place = self.whereabouts();
        if place.is_empty() { place } else { format!(" ({place})") }
    }

    /// The message, evidence, help and `--fix` hint, one per line.
    fn in_full(&self) -> String {
        let help = self.help.iter().map(|help| format!("help: {help}"));
        let lines = [self.message.clone() + &self.aside()]
            .into_iter()
            .chain(self.evidence.iter().cloned())
            .chain(help)
            .chain(self.fix.map(|_| FIXABLE.into()));
        lines.map(|line| printable(&line).into_owned()).collect::<Vec<_>>().join("\n")
    }
}

/// What the HTML report shows of one figure.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Preview {
    /// The figure's location in its file.
    pub place: Location,
    /// The part of the figure that its picture shows: x, y, width and height in the file's own units.
    pub view: [f64; 4],
    /// The picture as Base64 JPEG. A chart read from its source, such as a workbook, has no picture.
    pub jpeg: Option<String>,
    /// The picture as SVG, instead of `jpeg`.
    pub svg: Option<String>,
    /// The same data drawn honestly, as SVG.
    pub redrawn: Option<String>,
    /// What `redrawn` leaves out.
    pub remarks: Vec<String>,
    /// Why there is no `redrawn`.
    pub refusal: Option<String>,
}

/// The previews of one file.
#[derive(Debug, Default)]
pub struct Pictures {
    /// One for each figure that the report shows.
    pub previews: Vec<Preview>,
    /// Whether `previews` is empty because the file was not found.
    pub is_file_absent: bool,
}

/// An output format. Records are streamed, so that they need not be kept in memory.
pub trait Reporter {
    /// Prints what goes before the first record.
    fn start(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Prints one file's result.
    fn record(&mut self, out: &mut dyn Write, record: &Record, pictures: &Pictures) -> io::Result<()>;

    /// Prints what goes after the last record.
    fn finish(&mut self, _out: &mut dyn Write, _summary: &Summary) -> io::Result<()> {
        Ok(())
    }
}
