//! A linter for misleading charts.
//!
//! Each stage knows only the one before it: [`read`] turns bytes into a [`scene`], [`chart`] finds its panels,
//! [`facts`] measures them, [`rules`] judges the measurements, and [`report`] prints the findings.
//!
//! ```
//! let table = br#"{"axis": ["y1", "y1"], "label": ["90", "95"], "relative_position": [0, 1], "chart_type": "bar"}"#;
//! let rules = chartlint::rules::Rules::load(&[])?;
//! let figure = &chartlint::figures(table)?[0];
//! let findings = rules.check(&figure.chart.panels, &figure.origin)?;
//! assert_eq!(findings[0].message, "the bars start at 90, not at 0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod chart;
pub mod classifier;
pub mod cli;
pub mod config;
pub mod data;
pub mod deplot;
pub mod eval;
pub mod facts;
pub mod http;
pub mod label;
pub mod mllm;
pub mod read;
pub mod redraw;
pub mod report;
pub mod rules;
pub mod scale;
pub mod scene;
mod stats;
pub mod toml_file;

use serde::{Deserialize, Serialize};

use chart::{Chart, ChartType, Panel};
use read::vector::Drawing;
use read::{Content, Origin, ReadError, limits};
use scene::Scene;

/// One picture, page or notebook output, as read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Where it is, and what its metadata says.
    pub origin: Origin,
    /// What it shows.
    pub chart: Chart,
}

/// Reads every figure in a file, in this process. The command line does so in workers that it can stop.
pub fn figures(bytes: &[u8]) -> Result<Vec<Figure>, ReadError> {
    let mut figures = Vec::new();
    read::figures(bytes, &mut |origin, content| {
        figures.push(Figure { origin, chart: chart_of(&content, |_| {})? });
        Ok(())
    })?;
    Ok(figures)
}

/// Finds the panels of one figure. `inspect` sees each scene that is read on the way.
pub fn chart_of(content: &Content, mut inspect: impl FnMut(&Scene)) -> Result<Chart, ReadError> {
    let mut find = |scene: &mut Scene| {
        limits::require(scene.texts.len() as u64, limits::TEXTS, "lines of text in one figure")?;
        inspect(scene);
        Ok(chart::find(scene))
    };
    match content {
        Content::Tables(panels) => Ok(Chart { panels: panels.clone(), unread: panels.is_empty() }),
        Content::Pixels(image) => {
            let mut scene = read::raster::scene(image)?;
            let chart = find(&mut scene)?;
            if scene.looks.is_some() || !chart.panels.is_empty() {
                return Ok(chart);
            }
            // Before a picture is said to hold no chart, the kind model has its say.
            scene.looks = Some((scene.bounds, read::raster::kind::looks(image)?));
            find(&mut scene)
        }
        Content::Drawing(drawing) => chart_of_drawing(*drawing, find),
    }
}

/// Takes a drawing exactly, and then looks at pixels where that leaves fills or outlined letters unexplained.
fn chart_of_drawing(
    drawing: &dyn Drawing,
    mut find: impl FnMut(&mut Scene) -> Result<Chart, ReadError>,
) -> Result<Chart, ReadError> {
    let mut scene = drawing.scene();
    let mut chart = find(&mut scene)?;
    // Irregular fills are at home among lines and dots, but beside bars they may be depth.
    let has_no_bars = |panel: &&Panel| panel.chart_type.is_some_and(|it| !it.is_bars() && it != ChartType::RangeBar);
    let explained: Vec<_> = chart.panels.iter().filter(has_no_bars).filter_map(|panel| panel.region).collect();
    if read::glance(drawing, &mut scene, &explained)? {
        chart = find(&mut scene)?;
    }
    let found: Vec<_> = chart.panels.iter().filter_map(|panel| panel.region).collect();
    let mut unread_parts = false;
    for region in read::suspects(&scene, &found) {
        let closer = find(&mut read::look_again(drawing, region)?)?;
        // What could not be read as vectors was waiting for its outlined labels.
        chart.unread &= closer.panels.is_empty();
        unread_parts |= closer.unread;
        chart.panels.extend(closer.panels);
    }
    Ok(Chart { unread: chart.unread || unread_parts, ..chart })
}
