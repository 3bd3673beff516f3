//! `chartlint redraw`: the same data without the misleaders.

use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::choice::{self, Choice};
use super::inputs::{self, Input, Selection};
use super::worker::Reader;
use super::{Exit, Failure, pool, tell_of};
use crate::Figure;
use crate::config::Configs;
use crate::redraw::Redrawn;

/// Only a chart of hundreds of rows reaches this, and its PNG file still opens anywhere.
const MOST_PIXELS_A_SIDE: f64 = 8000.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: Choice,
    /// An .svg or .png file for one chart, or a folder (one that exists, or ends in /) for any number
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The kind of file to write into a folder [default: svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Svg,
    Png,
}

/// A chart that is ready to be written.
struct Ready {
    /// Its page or cell, as part of a file's name.
    place: String,
    file: Vec<u8>,
    warnings: Vec<String>,
}

impl Arguments {
    fn has_folder(&self) -> bool {
        self.output.is_dir() || self.output.to_string_lossy().ends_with(std::path::is_separator)
    }

    fn format(&self) -> Result<Format, String> {
        if self.has_folder() {
            return Ok(self.format.unwrap_or(Format::Svg));
        }
        let named = Format::from_str(&self.output.extension().unwrap_or_default().to_string_lossy(), true).ok();
        let cause = if named.is_some() {
            "its name does not agree with --format"
        } else {
            "its name must end in .svg, .png or /"
        };
        named
            .filter(|it| self.format.is_none_or(|asked| asked == *it))
            .ok_or(format!("{}: {cause}", self.output.display()))
    }

    fn draw(
        &self,
        input: &Input,
        figure: &Figure,
        bytes: &[u8],
        format: Format,
        reader: &mut Reader,
    ) -> Result<Ready, String> {
        let findings = input.config.rules.check(&figure.chart.panels, &figure.origin).map_err(|it| it.to_string())?;
        let sheet = figure.sheet(self.selection.reading.extractor, bytes, reader)??;
        let redrawn = Redrawn::new(&sheet, findings.iter())?;
        let missing = redrawn.missing_glyph().filter(|_| format == Format::Png);
        let missing = missing.map(|char| format!("the built-in font lacks {char:?}: an SVG file would show it"));
        let left = redrawn.findings.iter().map(|it| format!("the new chart still has {}: {}", it.rule, it.message));
        Ok(Ready {
            place: figure.origin.place.to_string().replace(' ', "-"),
            warnings: sheet.gaps.into_iter().chain(missing).chain(left).map(|it| figure.placed(&it)).collect(),
            file: if format == Format::Png { redrawn.png(MOST_PIXELS_A_SIDE)? } else { redrawn.svg.into_bytes() },
        })
    }

    fn draw_all(
        &self,
        input: &Input,
        format: Format,
        reader: &mut Reader,
    ) -> Result<Vec<Result<Ready, String>>, String> {
        let bytes = inputs::read(&input.path)?;
        let figures = self.choice.figures(&bytes, reader)?;
        let figures = if self.has_folder() { figures } else { vec![choice::only(figures)?] };
        let draw = |figure: &Figure| {
            let drawn = self.draw(input, figure, &bytes, format, reader);
            drawn.map_err(|cause| figure.placed(&format!("cannot be redrawn: {cause}")))
        };
        Ok(figures.iter().map(draw).collect())
    }

    /// In a folder, `accuracy.png.redrawn.svg`, with a number added where charts of one run share a name.
    fn path_of(&self, input: &Input, place: &str, format: Format, taken: &mut HashSet<PathBuf>) -> PathBuf {
        if !self.has_folder() {
            return self.output.clone();
        }
        let name = input.path.file_name().unwrap_or_default().to_string_lossy();
        let extension = if format == Format::Png { "png" } else { "svg" };
        let mut paths = (1..).map(|count| {
            let count = if count == 1 { String::new() } else { count.to_string() };
            let parts = [&name, place, &count, "redrawn", extension];
            self.output.join(parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("."))
        });
        paths.find(|path| taken.insert(path.clone())).expect("endless")
    }

    fn write(&self, path: &Path, content: &[u8]) -> Result<(), String> {
        let mut options = std::fs::File::options();
        options.write(true).create(true).truncate(true).create_new(!self.force);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        written.and_then(|()| options.open(path)?.write_all(content)).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists if path.is_file() => {
                format!("{} exists: pass --force to replace it", path.display())
            }
            _ => format!("cannot write {}: {cause}", path.display()),
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (selection, format) = (&arguments.selection, arguments.format()?);
    let inputs = selection.inputs(&mut Configs::new(true, &[]))?;
    if inputs.len() > 1 && !arguments.has_folder() {
        return Err(format!("{} files cannot be redrawn into one: give -o a folder", inputs.len()).into());
    }
    let (mut exit, mut taken) = (Exit::Passed, HashSet::new());
    pool::each(
        &inputs,
        &selection.reading.for_tables(),
        |input, reader| arguments.draw_all(input, format, reader).unwrap_or_else(|cause| vec![Err(cause)]),
        |input, charts| {
            for chart in charts {
                let written = chart.and_then(|Ready { place, file, warnings }| {
                    warnings.iter().for_each(|warning| tell_of("warning", &input.name(), warning));
                    arguments.write(&arguments.path_of(input, &place, format, &mut taken), &file)
                });
                if let Err(cause) = written {
                    tell_of("error", &input.name(), &cause);
                    exit = Exit::Failed;
                }
            }
            Ok(())
        },
    )?;
    Ok(exit)
}
