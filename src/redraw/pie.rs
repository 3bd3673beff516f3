//! A flat pie, with each value printed beside its slice.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::lettering::{LABEL, Notation};
use super::plot::rgb;
use super::{Area, DrawResult};
use crate::data::{Data, Mark};

const RADIUS: f64 = 180.0;
/// The gap between the rim and a label, in pixels.
const CLEARANCE: f64 = 8.0;
/// The rim is drawn as a polygon with this many corners per full turn.
const CORNERS: f64 = 90.0;

struct Slice {
    /// In turns, clockwise from the top.
    from: f64,
    to: f64,
    label: String,
    /// The label's bounding box, relative to the pie's centre.
    frame: Rect,
}

pub struct Pie<'a> {
    slices: Vec<Slice>,
    colours: &'a [[u8; 3]],
}

fn direction(turns: f64) -> Vec2 {
    Vec2::from_angle(TAU * (turns - 0.25))
}

impl<'a> Pie<'a> {
    /// `None` unless the data are one series of two or more positive slices, whose labels do not overlap.
    pub fn new(data: &'a Data) -> Option<Self> {
        let [column] = &data.columns[..] else { return None };
        let values: Option<Vec<f64>> = column.cells.iter().map(|cell| cell.filter(|it| *it > 0.0)).collect();
        let values = values.filter(|values| column.mark == Mark::Slice && values.len() > 1)?;
        let total: f64 = values.iter().sum();
        let notation = Notation::new(values.iter().copied().fold(0.0, f64::max), column.percent);
        let mut slices: Vec<Slice> = Vec::new();
        for value in values {
            let from = slices.last().map_or(0.0, |slice| slice.to);
            let (to, label) = (from + value / total, notation.write(value, 0));
            let (outward, size) = (direction((from + to) / 2.0), (LABEL.width(&label), LABEL.line_height()));
            let size = kurbo::Size::new(size.0.into(), size.1.into());
            let reach = (outward.x.abs() * size.width + outward.y.abs() * size.height) / 2.0;
            let frame = Rect::from_center_size((outward * (RADIUS + CLEARANCE + reach)).to_point(), size);
            if slices.iter().any(|other| other.frame.inflate(CLEARANCE / 2.0, 0.0).overlaps(frame)) {
                return None;
            }
            slices.push(Slice { from, to, label, frame });
        }
        Some(Self { slices, colours: &data.key_colours })
    }

    pub fn size(&self) -> (i32, i32) {
        let (disc, labels) = (2.0 * (RADIUS + 2.0 * CLEARANCE), LABEL.widest(self.slices.iter().map(|it| &it.label)));
        // Keep a minimum width, or most titles would wrap.
        (disc as i32 + 2 * labels.max(60), disc as i32 + 3 * LABEL.line_height())
    }

    pub fn draw(&self, area: &Area) -> DrawResult {
        let (width, height) = self.size();
        let pixel = |point: Point| (width / 2 + point.x.round() as i32, height / 2 + point.y.round() as i32);
        let rim = |turns: f64| pixel((direction(turns) * RADIUS).to_point());
        for (Slice { from, to, label, frame }, colour) in self.slices.iter().zip(self.colours) {
            let corners = ((to - from) * CORNERS).ceil();
            let arc = (0..=corners as usize).map(|corner| rim(from + (to - from) * corner as f64 / corners));
            area.draw(&Polygon::new(arc.chain([pixel(Point::ZERO)]).collect::<Vec<_>>(), rgb(*colour).filled()))?;
            area.draw_text(label, &LABEL.style(HPos::Center, VPos::Center), pixel(frame.center()))?;
        }
        Ok(())
    }
}
