//! `chartlint axes`: the axis table of each chart.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::SaveError;
use super::inputs::{self, Input, Selection};
use super::save::{self, OutputNames};
use super::worker::{Answer, Task};
use super::{Exit, Failure, pool, tell};
use crate::axis_table::AxisTable;
use crate::config::Configs;
use crate::model::{Figure, Gap, Origin};
use crate::report::{Record, Status, Summary, printable, word, write_json_line};

/// The widest that the label column is padded, in characters, so that one long label cannot widen every row.
const WIDEST_COLUMN: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// How the tables are printed
    #[arg(long, value_enum, default_value_t)]
    format: AxesFormat,
    /// Write an image of each figure into DIR, with the detected text, shapes and axes drawn over it
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum AxesFormat {
    #[default]
    Text,
    Jsonl,
}

/// One line of `--format jsonl`.
#[derive(Serialize)]
struct AxesLine<'a> {
    path: &'a str,
    status: Status,
    panels: Vec<LocatedAxes<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<Gap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct LocatedAxes<'a> {
    #[serde(flatten)]
    panel: AxisTable,
    #[serde(flatten)]
    origin: &'a Origin,
}

fn write_text(out: &mut impl Write, path: &str, figure: &Figure) -> std::io::Result<()> {
    for (index, panel) in figure.chart.panels.iter().enumerate() {
        let kind = word(panel.chart_type);
        let number = (figure.chart.panels.len() > 1).then(|| format!("panel {}", index + 1));
        let about = [Some(figure.origin.location.to_string()).filter(|it| !it.is_empty()), number, kind];
        let about: Vec<String> = about.into_iter().flatten().collect();
        writeln!(
            out,
            "{}",
            printable(&if about.is_empty() { path.into() } else { format!("{path} ({})", about.join(", ")) })
        )?;
        let labels =
            panel.axes.iter().flat_map(|axis| &axis.ticks).map(|tick| printable(&tick.label.text).chars().count());
        let width = labels.fold("Label".len(), usize::max).min(WIDEST_COLUMN);
        writeln!(out, "Seq  Axis  {:width$}  Relative position", "Label")?;
        for axis in &panel.axes {
            for (seq, tick) in (1..).zip(&axis.ticks) {
                writeln!(
                    out,
                    "{seq:>3}  {:4}  {:width$}  {:.2}",
                    axis.name,
                    printable(&tick.label.text),
                    tick.position
                )?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn save_overlay(
    folder: &Path,
    input: &Input,
    picture: &super::worker::EncodedPicture,
    names: &mut OutputNames,
) -> Result<(), SaveError> {
    save::write(&folder.join(names.next(&input.path, &picture.place, "overlay.png")), &picture.png(), true)
}

fn write_line(out: &mut impl Write, record: &Record, figures: &[Figure]) -> std::io::Result<()> {
    let panels = figures
        .iter()
        .flat_map(|it| it.chart.panels.iter().map(|panel| LocatedAxes { panel: panel.into(), origin: &it.origin }));
    let Record { path, status, error, .. } = record;
    // Unlike `record.unreadable`, this leaves out unconfirmed findings: each panel's table already lists its own.
    let unread =
        figures.iter().flat_map(|it| it.chart.unread.iter().map(|unread| (&it.origin.location, &unread.reason)));
    let unreadable =
        unread.map(|(location, reason)| Gap { location: location.clone(), reason: reason.clone() }).collect();
    write_json_line(
        out,
        &AxesLine { path, status: *status, panels: panels.collect(), unreadable, error: error.as_deref() },
    )
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { selection, format, overlay } = arguments;
    let inputs = selection.inputs(&mut Configs::new(selection.isolated, &[]))?;
    let (mut summary, mut names) = (Summary::default(), selection.names());
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let task = || if overlay.is_some() { Task::Overlay } else { Task::Axes };
    pool::each(
        &inputs,
        &selection.reading,
        |input, reader| Ok(reader.confirmed(task(), &inputs::read(&input.path)?, &input.config.rules)),
        |input, answer| {
            let Answer { figures, pictures, error, .. } = answer.unwrap_or_else(Answer::failed);
            let record = Record { path: input.name(), ..Record::of(&figures, error) };
            match format {
                AxesFormat::Text => figures.iter().try_for_each(|figure| write_text(&mut out, &record.path, figure))?,
                AxesFormat::Jsonl => write_line(&mut out, &record, &figures)?,
            }
            if let Some(folder) = overlay {
                pictures.iter().try_for_each(|picture| save_overlay(folder, input, picture, &mut names))?;
            }
            summary.add(&record);
            Ok(out.flush()?)
        },
    )?;
    summary.gaps().into_iter().chain(summary.errors()).for_each(tell);
    Ok(if summary.failed.is_empty() { Exit::Passed } else { Exit::Failed })
}
