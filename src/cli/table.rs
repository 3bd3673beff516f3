//! `chartlint table`: the data that each chart shows.

use std::io::Write;

use serde::Serialize;

use super::choice::FigureChoice;
use super::inputs::{self, Input, Selection};
use super::worker::{Reader, Task};
use super::{Exit, Failure, FileError, pool, tell_of};
use crate::config::Configs;
use crate::data::NoData;
use crate::model::Location;
use crate::redraw::Table;
use crate::report::{csv_row, write_json_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: FigureChoice,
    /// Print only this panel's table; panels are counted from 1 in reading order
    #[arg(long, value_name = "N")]
    panel: Option<std::num::NonZeroUsize>,
    /// How the tables are printed
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    /// Exit with 1 if some of a chart's data could not be read
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum TableFormat {
    /// CSV; if there are several files or tables, each table gets a heading row, with empty lines between them
    #[default]
    Csv,
    /// JSON Lines: one object per file
    Jsonl,
}

/// One file's tables, and one line of `--format jsonl`.
#[derive(Default, Serialize)]
struct TableLine {
    path: String,
    tables: Vec<LocatedTable>,
    gaps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct LocatedTable {
    #[serde(flatten)]
    place: Location,
    #[serde(flatten)]
    table: Table,
}

impl Arguments {
    fn read(&self, input: &Input, reader: &mut Reader) -> Result<TableLine, FileError> {
        let (bytes, mut line) = (inputs::read(&input.path)?, TableLine::default());
        for figure in self.choice.figures(Task::Data, &bytes, reader)? {
            let (tables, gaps) = match reader.figure_data(&figure, self.selection.reading.extractor, &bytes)? {
                Ok(figure_data) => (figure_data.tables(), figure_data.gaps),
                Err(cause) => (Vec::new(), vec![cause.to_string()]),
            };
            let chosen = tables.into_iter().filter(|it| self.panel.is_none_or(|n| it.panels.contains(&(n.get() - 1))));
            line.tables.extend(chosen.map(|table| LocatedTable { place: figure.origin.location.clone(), table }));
            line.gaps.extend(gaps.iter().map(|gap| figure.placed(gap)));
        }
        if line.tables.is_empty() {
            line.gaps.extend(self.panel.map(|number| format!("there is no table of panel {number}")));
            return Err(NoData::OnlyGaps(line.gaps).into());
        }
        Ok(line)
    }
}

impl LocatedTable {
    fn heading(&self, path: &str) -> String {
        let panel = self.table.panels.first().map(|index| format!("panel {}", index + 1));
        let parts = [path.into(), self.place.to_string(), panel.unwrap_or_default(), self.table.title.clone()];
        csv_row([format!("# {}", parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · "))])
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let selection = &arguments.selection;
    let inputs = selection.inputs(&mut Configs::new(true, &[]))?;
    let (mut out, mut exit, mut printed) = (std::io::stdout(), Exit::Passed, 0);
    pool::each(
        &inputs,
        &selection.reading.for_tables(),
        |input, reader| arguments.read(input, reader),
        |input, line| {
            let line =
                line.unwrap_or_else(|cause| TableLine { error: Some(cause.to_string()), ..TableLine::default() });
            let line = TableLine { path: input.name(), ..line };
            match arguments.format {
                TableFormat::Jsonl => write_json_line(&mut out, &line)?,
                TableFormat::Csv if inputs.len() == 1 && line.tables.len() == 1 => {
                    out.write_all(line.tables[0].table.csv().as_bytes())?;
                }
                TableFormat::Csv => {
                    for placed in &line.tables {
                        let space = if printed > 0 { "\r\n" } else { "" };
                        write!(out, "{space}{}{}", placed.heading(&line.path), placed.table.csv())?;
                        printed += 1;
                    }
                }
            }
            line.gaps.iter().for_each(|gap| tell_of("warning", &line.path, gap));
            if let Some(cause) = &line.error {
                tell_of("error", &line.path, cause);
                exit = Exit::Failed;
            } else if arguments.strict && !line.gaps.is_empty() {
                exit = exit.max(Exit::Findings);
            }
            Ok(())
        },
    )?;
    Ok(exit)
}
