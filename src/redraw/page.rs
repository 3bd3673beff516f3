//! Lays out panels in the same grid as the originals, each with its title and legend.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::lettering::{LABEL, TITLE};
use super::pie::Pie;
use super::plot::CartesianPlot;
use super::{Area, DrawResult, legend};
use crate::data::Data;

/// The margin around each panel. All lengths here are in pixels.
const MARGIN: i32 = 20;
/// The footnote that keeps a chart with missing data from being taken as complete.
const INCOMPLETE: &str = "Part of the original could not be read, and is left out.";

enum Body<'a> {
    Plot(CartesianPlot<'a>),
    Pie(Pie<'a>),
}

/// One panel of the new chart: a title over a plot or a pie, with the legend at its right.
struct PagePanel<'a> {
    title: Vec<String>,
    body: Body<'a>,
    legend: legend::LegendColumn<'a>,
}

impl<'a> PagePanel<'a> {
    fn new(data: &'a Data) -> Self {
        let body = Pie::new(data).map_or_else(|| Body::Plot(CartesianPlot::new(data)), Body::Pie);
        let mut panel = Self { title: Vec::new(), body, legend: legend::LegendColumn::new(data) };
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

    fn draw(&self, area: &Area) -> DrawResult {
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

/// The grid row and column of each panel. A panel starts a new row unless its original was to the
/// right of the previous.
fn cells(mended: &[Data]) -> Vec<(usize, usize)> {
    let mut cells: Vec<(usize, usize)> = Vec::new();
    for (at, data) in mended.iter().enumerate() {
        let before = at.checked_sub(1).and_then(|it| mended[it].original.region);
        let is_beside = before
            .zip(data.original.region)
            .is_some_and(|(left, own)| own.center().x > left.x1 && (left.y0..left.y1).contains(&own.center().y));
        cells.push(
            cells.last().map_or((0, 0), |&(row, column)| if is_beside { (row, column + 1) } else { (row + 1, 0) }),
        );
    }
    cells
}

fn draw(panels: &[PagePanel], cells: &[(usize, usize)], footnote: Option<&str>, svg: &mut String) -> DrawResult {
    // Where each row and each column starts, and where the last ends.
    let starts = |line: fn(&(usize, usize)) -> usize, side: fn((i32, i32)) -> i32| {
        let mut sizes = vec![0; cells.iter().map(line).max().map_or(0, |last| last + 1)];
        panels
            .iter()
            .zip(cells)
            .for_each(|(it, cell)| sizes[line(cell)] = sizes[line(cell)].max(side(it.size()) + 2 * MARGIN));
        let ends = sizes.into_iter().scan(0, |end, size| Some(*end + size).inspect(|it| *end = *it));
        Vec::from_iter([0].into_iter().chain(ends))
    };
    let (tops, lefts) = (starts(|cell| cell.0, |size| size.1), starts(|cell| cell.1, |size| size.0));
    let (width, top) = (lefts[lefts.len() - 1], tops[tops.len() - 1] + MARGIN);
    let height = top - MARGIN + footnote.map_or(0, |_| LABEL.line_height() + MARGIN);
    let root = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
    root.draw(&Rectangle::new([(0, 0), (width, height)], WHITE.filled()))?;
    for (panel, &(row, column)) in panels.iter().zip(cells) {
        panel.draw(&root.margin(tops[row] + MARGIN, 0, lefts[column] + MARGIN, 0))?;
    }
    if let Some(footnote) = footnote {
        root.draw_text(footnote, &LABEL.style(HPos::Left, VPos::Top), (MARGIN, top))?;
    }
    root.present()
}

/// Draws `mended` as one SVG. Unless `is_whole`, a footnote says that data is missing.
pub fn svg(mended: &[Data], is_whole: bool) -> Result<String, super::RedrawError> {
    let mut panels: Vec<PagePanel> = mended.iter().map(PagePanel::new).collect();
    let plots = panels.iter_mut().filter_map(|panel| match &mut panel.body {
        Body::Plot(plot) => Some(plot),
        Body::Pie(_) => None,
    });
    CartesianPlot::align(plots.collect());
    let mut svg = String::new();
    draw(&panels, &cells(mended), (!is_whole).then_some(INCOMPLETE), &mut svg)
        .map_err(|cause| super::RedrawError::Drawing(cause.to_string()))?;
    Ok(svg)
}
