//! The command line, with one file per command.

#[cfg(feature = "mllm")]
mod ask;
mod axes;
mod budget;
mod cache;
mod check;
mod choice;
mod drawn;
mod error;
#[cfg(feature = "eval")]
mod eval;
mod facts;
mod figure_data;
mod fix;
mod inputs;
#[cfg(feature = "mllm")]
mod language_model;
mod merge;
mod pool;
mod previews;
#[cfg(feature = "mllm")]
mod questioner;
mod read_options;
mod redraw;
mod reporting;
mod rule;
mod save;
mod store;
mod table;
mod values;
mod worker;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::report::printable;
use error::{Failure, FileError};

/// A linter for misleading charts
#[derive(Parser)]
#[command(name = "chartlint", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Lint files and folders
    Check(check::Arguments),
    /// Print each chart's axes: their tick labels and positions
    Axes(axes::Arguments),
    /// Print the data that a chart shows, as CSV
    Table(table::Arguments),
    /// Redraw a chart's data without the misleading design
    Redraw(redraw::Arguments),
    /// Ask a language model about a chart, correcting for any misleading design
    #[cfg(feature = "mllm")]
    Ask(ask::Arguments),
    /// Score a detector or a correction method on a labelled data set
    #[cfg(feature = "eval")]
    Eval(eval::Arguments),
    /// List the rules, explain one, or run their examples
    Rule(rule::Arguments),
    /// Merge the JSON Lines of several runs into one report
    Report(merge::Arguments),
    /// Print the JSON Schema of a file format
    Schema { of: Schema },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print which neural network runtime reads raster images on this machine
    Runtime,
    #[command(hide = true)]
    Worker,
}

#[derive(Clone, Copy, ValueEnum)]
enum Schema {
    /// chartlint.toml, or [tool.chartlint] in pyproject.toml
    Config,
    /// A rule file
    Rule,
}

/// How a command that has one result prints it.
#[cfg(feature = "mllm")]
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum TextOrJson {
    /// For people, in a terminal
    #[default]
    Text,
    /// One JSON object
    Json,
}

/// The exit status, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed = 0,
    Findings = 1,
    Failed = 2,
    /// 128 + SIGPIPE, as shells report for a program killed by a closed pipe.
    PipeClosed = 141,
}

/// Prints a line to standard error, ignoring a failure to write.
fn tell(line: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{line}").ok();
}

/// Prints a warning or an error about a file to standard error.
fn tell_of(level: &str, path: &str, text: &str) {
    tell(printable(&format!("{level}: {path}: {text}")));
}

fn print(text: impl std::fmt::Display) -> Result<Exit, Failure> {
    write!(anstream::stdout(), "{text}")?;
    Ok(Exit::Passed)
}

/// Runs the program. `limit_memory` must bound further allocation to that many bytes.
pub fn main(limit_memory: fn(usize)) -> ExitCode {
    let outcome = match Arguments::parse_from(inputs::with_dashed_files(std::env::args_os())).command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Axes(arguments) => axes::run(&arguments),
        Command::Table(arguments) => table::run(&arguments),
        Command::Redraw(arguments) => redraw::run(&arguments),
        #[cfg(feature = "mllm")]
        Command::Ask(arguments) => ask::run(&arguments),
        #[cfg(feature = "eval")]
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Rule(arguments) => rule::run(&arguments),
        Command::Report(arguments) => merge::run(&arguments),
        Command::Schema { of: Schema::Config } => {
            print(format_args!("{:#}\n", schemars::schema_for!(crate::config::File).to_value()))
        }
        Command::Schema { of: Schema::Rule } => {
            print(format_args!("{:#}\n", schemars::schema_for!(crate::rules::RuleFile).to_value()))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "chartlint", &mut script);
            print(String::from_utf8_lossy(&script))
        }
        Command::Runtime => {
            crate::read::raster::runtime_name().map_err(Failure::from).and_then(|name| print(format_args!("{name}\n")))
        }
        Command::Worker => worker::serve(limit_memory).map(|()| Exit::Passed).map_err(Failure::Output),
    };
    let exit = outcome.unwrap_or_else(|failure| match failure {
        Failure::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Exit::PipeClosed,
        failure => {
            tell(format_args!("error: {}", printable(&failure.to_string())));
            Exit::Failed
        }
    });
    ExitCode::from(exit as u8)
}
