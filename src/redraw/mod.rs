//! Redraws a chart's data without the faults that were found in it.
//!
//! A [`FigureData`] holds the data of one figure. `mend` decides which panels show it, and `page` draws them.

mod figure_data;
mod keys;
mod legend;
mod lettering;
mod mend;
mod order;
mod page;
mod pie;
mod plot;
mod ruler;
#[cfg(any(feature = "deplot", feature = "mllm"))]
mod stated;
mod trust;

use plotters::coord::Shift;
use plotters::prelude::*;

pub use figure_data::{FigureData, Table};

use crate::data::Data;
use crate::model::Figure;
use crate::read::vector::Drawing;
use crate::read::vector::svg::{Font, Svg};
use crate::rules::{Finding, Rules};
use crate::toml_file::TomlError;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Why a chart was not redrawn.
#[derive(Debug, Clone, thiserror::Error)]
pub enum RedrawError {
    /// The measured data failed verification against the original, for this reason.
    #[error("{0}")]
    Unverified(String),
    #[error("most of its rows have no label that was surely read")]
    UnreadLabels,
    #[error("it could not be drawn: {0}")]
    Drawing(String),
    #[error("the new chart cannot be read")]
    UnreadableResult,
    #[error(transparent)]
    Rule(#[from] TomlError),
}

/// Draws the figure as SVG, given the rules that fired on each panel. Also returns each new panel's index in
/// `figure_data.panels`.
fn attempt(figure_data: &FigureData, fired: &[Vec<String>]) -> Result<(String, Vec<usize>), RedrawError> {
    let mend = |at: usize| mend::panels(&figure_data.panels[at].1, &fired[at]).into_iter().map(move |data| (at, data));
    let (sources, mended): (Vec<usize>, Vec<Data>) = (0..figure_data.panels.len()).flat_map(mend).unzip();
    Ok((page::svg(&mended, figure_data.gaps.is_empty())?, sources))
}

/// A new chart.
pub struct Redrawn {
    /// The SVG text.
    pub svg: String,
    /// The findings that remain in the new chart, such as unequal bins in its legend.
    pub findings: Vec<Finding>,
    /// Features of the original that the new chart omits, such as `error bars`.
    pub omissions: Vec<String>,
}

impl Redrawn {
    /// Draws a figure's data without the faults that were found in the figure. `read` finds the charts in an SVG file,
    /// as [`crate::figures`] does, so that the new one can be linted.
    pub fn new<E: From<RedrawError>>(
        figure_data: &FigureData,
        findings: &[Finding],
        mut read: impl FnMut(&[u8]) -> Result<Vec<Figure>, E>,
    ) -> Result<Self, E> {
        let (figure_data, omissions) = &figure_data.trustworthy_part()?;
        let omissions = omissions.clone();
        let mut lint = |svg: &str| {
            let Figure { origin, chart } = read(svg.as_bytes())?.pop().ok_or(RedrawError::UnreadableResult)?;
            Ok::<_, E>(Rules::default().check(&chart.panels, &origin).map_err(RedrawError::from)?)
        };
        let fired_on =
            |index: &usize| findings.iter().filter(|it| it.panel == *index).map(|it| it.rule.clone()).collect();
        let mut fired: Vec<Vec<String>> = figure_data.panels.iter().map(|panel| fired_on(&panel.0)).collect();
        let (svg, sources) = attempt(figure_data, &fired)?;
        let findings = lint(&svg)?;
        if findings.is_empty() {
            return Ok(Self { svg, findings, omissions });
        }
        // Redrawing can expose faults that the original hid, such as those of a line drawn over bars, so try once more.
        for finding in findings {
            sources.get(finding.panel).into_iter().for_each(|source| fired[*source].push(finding.rule.clone()));
        }
        let (svg, _) = attempt(figure_data, &fired)?;
        Ok(Self { findings: lint(&svg)?, svg, omissions })
    }

    /// As a PNG file whose longer side has at most `side` pixels.
    pub fn png(&self, side: f64) -> Result<Vec<u8>, RedrawError> {
        /// Lines one pixel wide stay sharp at twice the size.
        const SCALE: f64 = 2.0;
        let drawing =
            Svg::parse(&self.svg, &Font::default()).map_err(|cause| RedrawError::Drawing(cause.to_string()))?;
        let bounds = drawing.bounds();
        let image =
            crate::read::raster::flatten(drawing.render(bounds, SCALE.min(side / bounds.size().max_side())).into());
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, image::ImageFormat::Png).map_err(|cause| RedrawError::Drawing(cause.to_string()))?;
        Ok(file.into_inner())
    }

    /// The first character that a PNG file would have no glyph for.
    pub fn missing_glyph(&self) -> Option<char> {
        self.svg.chars().find(|char| !char.is_whitespace() && lettering::advance(*char).is_none())
    }
}

#[cfg(test)]
mod tests;
