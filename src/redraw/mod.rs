//! The same data, drawn honestly.
//!
//! A [`Sheet`] holds the data of one figure. `mend` decides which panels show it, and `plot` and `pie` draw them.

mod keys;
mod legend;
mod lettering;
mod mend;
mod order;
mod pie;
mod plot;
mod ruler;
mod sheet;
mod stated;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

pub use sheet::{Sheet, Table};

use crate::data::Data;
use crate::read::vector::Drawing;
use crate::read::vector::svg::{Font, Svg};
use crate::rules::Finding;
use lettering::{LABEL, TITLE};
use pie::Pie;
use plot::Plot;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The white around each panel, in pixels, as all lengths here are.
const MARGIN: i32 = 20;
/// A chart that lacks some of its data must not pass for the whole.
const INCOMPLETE: &str = "Part of the original could not be read, and is left out.";

enum Body<'a> {
    Plot(Plot<'a>),
    Pie(Pie<'a>),
}

/// One panel of the new chart: a title over a plot or a pie, with the legend at its right.
struct Panel<'a> {
    title: Vec<String>,
    body: Body<'a>,
    legend: legend::Legend<'a>,
}

impl<'a> Panel<'a> {
    fn new(data: &'a Data) -> Self {
        let body = Pie::new(data).map_or_else(|| Body::Plot(Plot::new(data)), Body::Pie);
        let mut panel = Self { title: Vec::new(), body, legend: legend::Legend::new(data) };
        panel.title = TITLE.wrap(&data.title, panel.body_size().0);
        panel
    }

    fn body_size(&self) -> (i32, i32) {
        match &self.body {
            Body::Plot(plot) => plot.size(),
            Body::Pie(pie) => pie.size(),
        }
    }

    fn title_height(&self) -> i32 {
        self.title.len() as i32 * TITLE.line_height()
    }

    fn size(&self) -> (i32, i32) {
        let (body, legend) = (self.body_size(), self.legend.size());
        (body.0 + legend.0, self.title_height() + body.1.max(legend.1))
    }

    fn draw(&self, area: &Area) -> Drawn {
        let (width, height) = self.body_size();
        for (row, line) in (0..).zip(&self.title) {
            area.draw_text(line, &TITLE.style(HPos::Center, VPos::Top), (width / 2, row * TITLE.line_height()))?;
        }
        let below = area.margin(self.title_height(), 0, 0, 0);
        self.legend.draw(&below.margin(0, 0, width, 0))?;
        let body = below.shrink((0, 0), (width, height));
        match &self.body {
            Body::Plot(plot) => plot.draw(&body),
            Body::Pie(pie) => pie.draw(&body),
        }
    }
}

fn draw(panels: &[Panel], footnote: Option<&str>, svg: &mut String) -> Drawn {
    let width = panels.iter().map(|panel| panel.size().0).max().unwrap_or(0) + 2 * MARGIN;
    let height = panels.iter().map(|panel| panel.size().1 + 2 * MARGIN).sum::<i32>()
        + footnote.map_or(0, |_| LABEL.line_height() + MARGIN);
    let root = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
    root.draw(&Rectangle::new([(0, 0), (width, height)], WHITE.filled()))?;
    let mut top = MARGIN;
    for panel in panels {
        panel.draw(&root.margin(top, 0, MARGIN, 0))?;
        top += panel.size().1 + 2 * MARGIN;
    }
    if let Some(footnote) = footnote {
        root.draw_text(footnote, &LABEL.style(HPos::Left, VPos::Top), (MARGIN, top))?;
    }
    root.present()
}

/// Draws a figure's data as SVG, without the faults that were found in the figure.
pub fn svg<'a>(sheet: &Sheet, findings: impl Iterator<Item = &'a Finding> + Clone) -> Result<String, String> {
    let mended: Vec<Data> = sheet
        .panels
        .iter()
        .flat_map(|(index, data)| {
            // Panels that share an axis share one finding, and so its cure.
            let shares_keys = |other: usize| sheet.panels.iter().any(|it| it.0 == other && it.1.keys == data.keys);
            let own = findings.clone().filter(|it| it.panel == *index || it.axis.is_some() && shares_keys(it.panel));
            mend::panels(data, &own.map(|finding| finding.rule.as_str()).collect::<Vec<_>>())
        })
        .collect();
    let mut panels: Vec<Panel> = mended.iter().map(Panel::new).collect();
    let plots = panels.iter_mut().filter_map(|panel| match &mut panel.body {
        Body::Plot(plot) => Some(plot),
        Body::Pie(_) => None,
    });
    Plot::align(plots.collect());
    let mut svg = String::new();
    draw(&panels, (!sheet.gaps.is_empty()).then_some(INCOMPLETE), &mut svg)
        .map_err(|cause| format!("it could not be drawn: {cause}"))?;
    Ok(svg)
}

/// A chart that [`svg`] drew, as a PNG file whose longer side has at most `side` pixels.
pub fn png(svg: &str, side: f64) -> Result<Vec<u8>, String> {
    /// Lines one pixel wide stay sharp at twice the size.
    const SCALE: f64 = 2.0;
    let drawing = Svg::parse(svg, &Font::default()).map_err(|cause| cause.to_string())?;
    let bounds = drawing.bounds();
    let image = crate::read::raster::flatten(drawing.render(bounds, SCALE.min(side / bounds.size().max_side())).into());
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).map_err(|cause| cause.to_string())?;
    Ok(file.into_inner())
}

/// The first character of a chart that [`png`] has no glyph for.
pub fn missing_glyph(svg: &str) -> Option<char> {
    svg.chars().find(|char| !char.is_whitespace() && lettering::advance(*char).is_none())
}

#[cfg(test)]
mod tests;
