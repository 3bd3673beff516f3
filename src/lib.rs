//! A linter for misleading charts.
//!
//! Each stage knows only the one before it: [`read`] turns bytes into a [`scene`], [`chart`] finds its panels,
//! [`facts`] measures them, [`rules`] judges the measurements, [`confirm`] looks again at what they accuse, and
//! [`report`] prints the findings.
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

mod appearance;
pub mod axis_table;
pub mod chart;
pub mod classifier;
pub mod cli;
pub mod config;
pub mod confirm;
pub mod data;
pub mod declared;
pub mod deplot;
pub mod eval;
pub mod facts;
pub mod fix;
pub mod http;
pub mod label;
pub mod mllm;
pub mod model;
pub mod read;
pub mod redraw;
pub mod report;
pub mod rules;
pub mod scale;
pub mod scene;
mod stats;
pub mod toml_file;
mod verify;

use serde::{Deserialize, Serialize};

use model::{Chart, Panel, Unread};
use read::{Content, Origin, ReadError, Upright};
use scene::Scene;

/// One picture, page or notebook output, as read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Where it is, and what its metadata says.
    pub origin: Origin,
    /// What it shows.
    pub chart: Chart,
}

impl Figure {
    /// A chart, with what its origin says was left out.
    pub fn new(mut origin: Origin, mut chart: Chart) -> Self {
        chart.unread.extend(origin.omission.take().filter(|_| !chart.panels.is_empty()).map(Unread::from));
        Self { origin, chart }
    }
}

/// Reads every figure in a file, in this process. The command line does so in workers that it can stop.
///
/// The panels that a built-in rule fires on have had their second look.
pub fn figures(bytes: &[u8]) -> Result<Vec<Figure>, ReadError> {
    let (mut figures, rules) = (Vec::new(), rules::Rules::default());
    read::figures(bytes, &mut |origin, content| {
        let chart = chart_of(&content, &origin, Purpose::Findings, |_| {})?;
        let mut figure = Figure::new(origin, chart);
        for index in rules.accused(&figure).expect("the built-in rules are tested") {
            let review = confirm::review(&content, &figure.chart.panels[index])?;
            rules.settle(&mut figure, index, review).expect("the built-in rules are tested");
        }
        figures.push(figure);
        Ok(())
    })?;
    Ok(figures)
}

/// What a chart is read for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run the rules on it.
    Findings,
    /// To give its data. Its marks are then also laid back over its picture, which takes longer.
    Data,
}

/// Finds the panels of one figure. `inspect` sees each scene that they come from.
pub fn chart_of(
    content: &Content,
    origin: &Origin,
    purpose: Purpose,
    mut inspect: impl FnMut(&Scene),
) -> Result<Chart, ReadError> {
    if let Content::Tables(chart) = content {
        return Ok(chart.clone());
    }
    let (figure, mut scene) = Upright::read(content)?;
    let complete = |scene: &Scene, panels: &mut [Panel]| {
        appearance::describe(scene, &figure, origin.points, panels);
        panels.iter_mut().filter(|_| purpose == Purpose::Data).for_each(|panel| verify::panel(scene, &figure, panel));
    };
    let mut chart = chart::find(&scene);
    if let Content::Drawing(_) = content {
        let awaits_ocr =
            !scene.spells_out_text() && (scene.texts.is_empty() || !read::regions_needing_ocr(&scene, &[]).is_empty());
        if !awaits_ocr && chart::needs_layout(&scene, &chart) {
            let drawn = scene.drawn().intersect(scene.bounds);
            figure.add_layout(&mut scene, drawn)?;
            read::leave_bitmaps_to_ocr(&mut scene);
            chart = chart::find(&scene);
        }
    }
    complete(&scene, &mut chart.panels);
    if let Content::Drawing(drawing) = content {
        let found: Vec<_> = chart.panels.iter().filter_map(|panel| panel.region).collect();
        for region in read::regions_needing_ocr(&scene, &found) {
            let part = figure.ocr_region(region)?;
            inspect(&part);
            let Chart { mut panels, unread } = chart::find(&part);
            complete(&part, &mut panels);
            // What could not be read there was waiting for its outlined labels.
            chart.unread.retain(|Unread { region: own, .. }| own.is_none_or(|own| !region.contains(own.center())));
            chart.panels.extend(panels);
            chart.unread.extend(unread);
        }
        chart.unread.extend(drawing.omission().map(Unread::from));
        let captions = chart::caption::all(&scene.texts);
        for panel in &mut chart.panels {
            panel.caption = panel.region.map(|area| chart::caption::of(&captions, area)).unwrap_or_default();
        }
    }
    inspect(&scene);
    chart.panels.iter_mut().for_each(|panel| panel.turn = figure.turn);
    Ok(chart)
}
