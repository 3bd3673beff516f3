//! A linter for misleading charts.
//!
//! [`lint`] takes the bytes of a file in any format that the `chartlint` program reads, and returns each figure in it
//! with its findings.
//!
//! ```
//! use chartlint::{Settings, lint};
//!
//! let spec = br#"{
//!     "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
//!     "data": {"values": [{"team": "A", "score": 92}, {"team": "B", "score": 97}]},
//!     "mark": {"type": "bar", "clip": true},
//!     "encoding": {
//!         "x": {"field": "team", "type": "nominal"},
//!         "y": {"field": "score", "type": "quantitative", "scale": {"domain": [90, 100]}}
//!     }
//! }"#;
//! let figures = lint(spec, &Settings::default())?;
//! assert!(figures[0].is_fully_read());
//! assert_eq!(figures[0].findings[0].rule, "truncated-axis");
//! assert_eq!(figures[0].findings[0].message, "the bars start at 90, not at 0");
//! # Ok::<(), chartlint::Error>(())
//! ```
//!
//! The file is decoded in the caller's process, with no limit on time or memory. The program decodes each file in a
//! worker process that has such limits, so prefer the program for files that you do not trust.
//!
//! The Cargo features `deplot`, `mllm` and `eval` are on by default. They add the program's `--extractor deplot`, its
//! `--mllm` and `ask`, and its `eval`. Without the first two, the crate has no code that opens a connection.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod appearance;
mod axis_table;
mod chart;
#[cfg(feature = "eval")]
mod classifier;
mod cli;
mod config;
mod confirm;
mod data;
mod declared;
#[cfg(feature = "deplot")]
mod deplot;
#[cfg(feature = "eval")]
mod eval;
mod facts;
mod fix;
#[cfg(any(feature = "deplot", feature = "mllm"))]
mod http;
mod label;
mod lint;
#[cfg(feature = "mllm")]
mod mllm;
pub mod model;
mod paths;
mod pipeline;
mod read;
mod redraw;
mod report;
pub mod rules;
mod scale;
mod scene;
mod stats;
mod toml_file;
mod unknown_name;
mod verify;

pub use lint::{Error, LintedFigure, Settings, figures, lint};
pub use model::Figure;
pub use read::ReadError;
pub use toml_file::TomlError;
pub use unknown_name::UnknownName;

/// What this repository's own program, training helpers, tests and fuzz targets call. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::axis_table::AxisTable;
    pub use crate::chart::find as find_chart;
    #[cfg(feature = "eval")]
    pub use crate::classifier::axis_vector;
    pub use crate::cli::main;
    pub use crate::data::Data;
    #[cfg(feature = "deplot")]
    pub use crate::deplot::{Deplot, Device, Setup, weights};
    pub use crate::fix::Changes;
    pub use crate::label::{Offset, Stated, is_range, value_of};
    #[cfg(feature = "eval")]
    pub use crate::read::layout::features;
    pub use crate::read::raster::flatten;
    pub use crate::read::vector::Drawing;
    pub use crate::read::vector::svg::{Font, Svg};
    pub use crate::read::{Content, figures as visit_figures};
    pub use crate::scale::Explanation;
    pub use crate::scene::*;
}
