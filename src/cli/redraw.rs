//! `chartlint redraw`: draws a chart's data again, without the misleading design.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use super::choice::{self, FigureChoice};
use super::inputs::{self, Input, Selection};
use super::save::{self, OutputNames};
use super::worker::{Reader, Task};
use super::{Exit, Failure, FileError, pool, tell_of};
use crate::config::Configs;
use crate::model::{Figure, Location};
use crate::report::write_json_line;
use crate::rules::Rules;

/// Caps a PNG's longer side at a size that viewers can open. Only a chart with hundreds of rows reaches it.
const MOST_PIXELS_A_SIDE: f64 = 8000.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: FigureChoice,
    /// An .svg or .png file for one chart, or a folder for any number (it must exist, or end in /)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The image format, when OUT is a folder [default: svg]
    #[arg(long, value_enum)]
    format: Option<ImageKind>,
    /// Overwrite existing files
    #[arg(long)]
    force: bool,
    /// Print one JSON object per input file, listing the files written for it
    #[arg(long)]
    jsonl: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ImageKind {
    Svg,
    Png,
}

/// A chart that is ready to be written.
struct RedrawnFile {
    place: Location,
    file: Vec<u8>,
    warnings: Vec<String>,
}

/// The outcome for one input file, which is also a line of `--jsonl` output.
#[derive(Default, Serialize)]
struct RedrawLine {
    path: String,
    written: Vec<String>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

impl Arguments {
    fn has_folder(&self) -> bool {
        self.output.is_dir() || self.output.to_string_lossy().ends_with(std::path::is_separator)
    }

    fn format(&self) -> Result<ImageKind, Failure> {
        if self.has_folder() {
            return Ok(self.format.unwrap_or(ImageKind::Svg));
        }
        let named = ImageKind::from_str(&self.output.extension().unwrap_or_default().to_string_lossy(), true).ok();
        let cause = if named.is_some() {
            "its name does not agree with --format"
        } else {
            "its name must end in .svg, .png or /"
        };
        named
            .filter(|it| self.format.is_none_or(|asked| asked == *it))
            .ok_or_else(|| Failure::Usage(format!("{}: {cause}", self.output.display())))
    }

    fn draw(
        &self,
        figure: &Figure,
        bytes: &[u8],
        format: ImageKind,
        reader: &mut Reader,
    ) -> Result<RedrawnFile, FileError> {
        let findings = Rules::default().check(&figure.chart.panels, &figure.origin)?;
        let figure_data = reader.figure_data(figure, self.selection.reading.extractor, bytes)??;
        let redrawn = reader.redraw(&figure_data, &findings)?;
        let missing = if format == ImageKind::Png { redrawn.missing_glyph() } else { None };
        let missing = missing.map(|char| format!("the built-in font lacks {char:?}: an SVG file would show it"));
        let omitted = redrawn.omissions.iter().map(|it| format!("the new chart leaves out {it}"));
        let left = redrawn.findings.iter().map(|it| format!("the new chart still has {}: {}", it.rule, it.message));
        Ok(RedrawnFile {
            place: figure.origin.location.clone(),
            warnings: figure_data
                .gaps
                .into_iter()
                .chain(omitted)
                .chain(missing)
                .chain(left)
                .map(|it| figure.placed(&it))
                .collect(),
            file: if format == ImageKind::Png { redrawn.png(MOST_PIXELS_A_SIDE)? } else { redrawn.svg.into_bytes() },
        })
    }

    fn draw_all(
        &self,
        input: &Input,
        format: ImageKind,
        reader: &mut Reader,
    ) -> Result<Vec<Result<RedrawnFile, FileError>>, FileError> {
        let bytes = inputs::read(&input.path)?;
        let figures = self.choice.figures(Task::Data, &bytes, reader)?;
        let figures = if self.has_folder() { figures } else { vec![choice::only(figures)?] };
        let draw = |figure: &Figure| {
            let drawn = self.draw(figure, &bytes, format, reader);
            drawn.map_err(|cause| FileError::NotRedrawn(cause.into()).at(&figure.origin.location))
        };
        Ok(figures.iter().map(draw).collect())
    }

    fn save(
        &self,
        input: &Input,
        charts: Vec<Result<RedrawnFile, FileError>>,
        format: ImageKind,
        names: &mut OutputNames,
    ) -> RedrawLine {
        let (mut line, mut errors) = (RedrawLine { path: input.name(), ..RedrawLine::default() }, Vec::new());
        let ending = if format == ImageKind::Png { "redrawn.png" } else { "redrawn.svg" };
        for chart in charts {
            let written = chart.and_then(|RedrawnFile { place, file, warnings }| {
                line.warnings.extend(warnings);
                let name = self.has_folder().then(|| names.next(&input.path, &place, ending));
                let path = name.map_or_else(|| self.output.clone(), |name| self.output.join(name));
                save::write(&path, &file, self.force)?;
                line.written.push(path.to_string_lossy().into());
                Ok(())
            });
            errors.extend(written.err().map(|cause| cause.to_string()));
        }
        RedrawLine { error: (!errors.is_empty()).then(|| errors.join("; ")), ..line }
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (selection, format) = (&arguments.selection, arguments.format()?);
    let inputs = selection.inputs(&mut Configs::new(true, &[]))?;
    match &inputs[..] {
        [_, _, ..] if !arguments.has_folder() => {
            return Err(Failure::Usage(format!("{} files cannot be redrawn into one: give -o a folder", inputs.len())));
        }
        // The new chart holds only what could be read, so the original is the only record of the rest.
        [only] if is_same_file(&only.path, &arguments.output) => {
            return Err(Failure::Usage(format!(
                "{}: a chart cannot replace its own original: give -o another name",
                only.name()
            )));
        }
        _ => {}
    }
    let (mut exit, mut names) = (Exit::Passed, selection.names());
    pool::each(
        &inputs,
        &selection.reading.for_tables(),
        |input, reader| arguments.draw_all(input, format, reader),
        |input, charts| {
            let line = arguments.save(input, charts.unwrap_or_else(|cause| vec![Err(cause)]), format, &mut names);
            line.warnings.iter().for_each(|warning| tell_of("warning", &line.path, warning));
            if let Some(cause) = &line.error {
                tell_of("error", &line.path, cause);
                exit = Exit::Failed;
            }
            if arguments.jsonl {
                write_json_line(&mut std::io::stdout(), &line)?;
            }
            Ok(())
        },
    )?;
    Ok(exit)
}
