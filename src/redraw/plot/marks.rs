//! The bars, areas, lines and dots of a plot.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::super::DrawResult;
use super::super::lettering::{INK, LABEL};
use super::super::ruler::Ruler;
use super::{CartesianPlot, LabelRotation};
use crate::data::{Data, Mark};

/// The radius of a dot, in pixels.
pub const DOT: i32 = 4;
pub const STROKE: u32 = 2;
/// The share of a row's slot that its bars fill.
pub const BAR_SHARE: f64 = 0.76;
/// The padding around a data label, in pixels.
const CLEARANCE: i32 = 4;

type PlottersChart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Ruler, Ruler>>;

pub fn rgb([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}

/// Where each mark starts and ends on the value axis.
pub struct MarkExtents {
    /// By column and then by row.
    spans: Vec<Vec<Option<(f64, f64)>>>,
    /// How many bars stand side by side in a row.
    pub abreast: i32,
    /// Whether several bar series are stacked.
    piled: bool,
}

impl MarkExtents {
    pub fn new(data: &Data) -> Self {
        // Positive values stack upward from zero, and negative ones downward.
        let mut piles = vec![[0.0; 2]; data.keys.len()];
        let mut spans = Vec::new();
        for column in &data.columns {
            let is_stacked = data.stacked && matches!(column.mark, Mark::Bar | Mark::Area);
            let span = |(cell, pile): (&Option<f64>, &mut [f64; 2])| {
                let (value, mut alone) = ((*cell)?, 0.0);
                let top = if is_stacked { &mut pile[usize::from(value < 0.0)] } else { &mut alone };
                Some((std::mem::replace(top, *top + value), *top))
            };
            spans.push(column.cells.iter().zip(&mut piles).map(span).collect());
        }
        let bars = data.columns.iter().filter(|column| column.mark == Mark::Bar).count() as i32;
        Self { spans, abreast: if data.stacked { bars.min(1) } else { bars }, piled: data.stacked && bars > 1 }
    }

    /// The lowest and the highest end.
    pub fn range(&self) -> (f64, f64) {
        let ends = || self.spans.iter().flatten().flatten().map(|span| span.1);
        ends().reduce(f64::min).zip(ends().reduce(f64::max)).unwrap_or_default()
    }
}

impl CartesianPlot<'_> {
    /// `(row, position, (start, end))` for each mark of a column.
    fn marks_of(&self, column: usize) -> impl Iterator<Item = (usize, f64, (f64, f64))> + Clone {
        let spans = self.keys.places.iter().zip(&self.extents.spans[column]).enumerate();
        spans.filter_map(|(row, (place, span))| Some((row, *place, (*span)?)))
    }

    fn columns_of(&self, mark: Mark) -> impl Iterator<Item = usize> {
        (0..self.data.columns.len()).filter(move |column| self.data.columns[*column].mark == mark)
    }

    /// Draws back to front: areas, bars, lines, dots.
    pub(super) fn draw_marks(&self, chart: &mut PlottersChart) -> DrawResult {
        let colour = |column: usize| rgb(self.data.columns[column].colour);
        let ends = |column: usize| self.marks_of(column).map(|(_, place, span)| (place, span.1));
        for column in self.columns_of(Mark::Area) {
            let starts: Vec<_> = self.marks_of(column).map(|(_, place, span)| (place, span.0)).collect();
            let outline: Vec<_> = ends(column).chain(starts.into_iter().rev()).collect();
            chart.draw_series([Polygon::new(outline, colour(column).filled())])?;
        }
        self.draw_bars(chart)?;
        for column in self.columns_of(Mark::Line) {
            chart.draw_series(LineSeries::new(ends(column), colour(column).stroke_width(STROKE)))?;
        }
        // Leave out a line's dots if they would be so dense that they only thicken it.
        let has_room = |column: &usize| ends(*column).count() as i32 * 3 * DOT <= self.width;
        for column in self.columns_of(Mark::Line).filter(has_room).chain(self.columns_of(Mark::Point)) {
            chart.draw_series(ends(column).map(|end| Circle::new(end, DOT, colour(column).filled())))?;
        }
        Ok(())
    }

    fn draw_bars(&self, chart: &mut PlottersChart) -> DrawResult {
        let is_listed = self.lie == LabelRotation::Listed;
        let breadth = BAR_SHARE * self.keys.slot / f64::from(self.extents.abreast);
        let (length_of_keys, length_of_values) = self.oriented(self.width, self.height);
        let pixel = (self.values.range.end - self.values.range.start) / f64::from(length_of_values - 1);
        let room_across = f64::from(length_of_keys) * breadth / (self.keys.slots() * self.keys.slot);
        for (number, column) in (0..).zip(self.columns_of(Mark::Bar)) {
            let series = &self.data.columns[column];
            let steps = f64::from(number % self.extents.abreast) - f64::from(self.extents.abreast - 1) / 2.0;
            let shift = if is_listed { -steps * breadth } else { steps * breadth };
            let texts: Vec<String> =
                series.cells.iter().map(|cell| cell.map(|it| self.notation.write(it, 0)).unwrap_or_default()).collect();
            let (across, along) = self.oriented(LABEL.widest(&texts), LABEL.line_height());
            for (row, place, (start, end)) in self.marks_of(column) {
                let colour = self.data.key_colours.get(row).filter(|_| self.data.columns.len() == 1);
                let colour = rgb(*colour.unwrap_or(&series.colour));
                let at = |aside: f64, value: f64| self.oriented(place + shift + aside * breadth, value);
                // Draw a tiny bar at least one pixel long, or it would look like a missing value.
                let is_sliver = !self.extents.piled && end != 0.0 && end.abs() < pixel;
                let end = if is_sliver { pixel.copysign(end) } else { end };
                chart.draw_series([Rectangle::new([at(-0.5, start), at(0.5, end)], colour.filled())])?;

                let room_along =
                    f64::from(length_of_values) * (self.values.share(end) - self.values.share(start)).abs();
                let is_tight = self.extents.piled && room_along < f64::from(along + CLEARANCE);
                if is_tight || room_across < f64::from(across) {
                    continue;
                }
                let (anchor, offset, style) = if self.extents.piled {
                    let ink = if is_dark(colour) { &WHITE } else { &INK };
                    (at(0.0, (start + end) / 2.0), (0, 0), LABEL.style(HPos::Center, VPos::Center).color(ink))
                } else {
                    let (offset, style) = beyond_bar(is_listed, end < 0.0);
                    (at(0.0, end), offset, style)
                };
                chart.draw_series([EmptyElement::at(anchor) + Text::new(texts[row].clone(), offset, style)])?;
            }
        }
        Ok(())
    }
}

/// The offset from a bar's end, and the text style, of its data label.
fn beyond_bar(is_horizontal: bool, is_negative: bool) -> ((i32, i32), TextStyle<'static>) {
    let (offset, across, down) = match (is_horizontal, is_negative) {
        (true, false) => ((CLEARANCE, 0), HPos::Left, VPos::Center),
        (true, true) => ((-CLEARANCE, 0), HPos::Right, VPos::Center),
        (false, false) => ((0, -CLEARANCE / 2), HPos::Center, VPos::Bottom),
        (false, true) => ((0, CLEARANCE), HPos::Center, VPos::Top),
    };
    (offset, LABEL.style(across, down))
}

/// Whether white text is more legible than black on this colour, by Rec. 601 luma.
fn is_dark(RGBColor(red, green, blue): RGBColor) -> bool {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue) < 140.0
}
