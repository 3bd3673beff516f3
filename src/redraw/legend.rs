//! The legend: a column of swatches with their names.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::lettering::LABEL;
use super::plot::{DOT, STROKE, rgb};
use super::{Area, DrawResult};
use crate::data::{Data, Mark};

const ROW: i32 = 24;
/// The swatch's left and right edge, in pixels from the plot's edge.
const SWATCH: (i32, i32) = (12, 38);
const NAME: i32 = 46;

pub struct LegendColumn<'a>(Vec<(&'a str, [u8; 3], Mark)>);

impl<'a> LegendColumn<'a> {
    pub fn new(data: &'a Data) -> Self {
        let mut entries: Vec<_> = if data.has_only(Mark::Slice) {
            data.keys.iter().zip(&data.key_colours).map(|(key, colour)| (key.as_str(), *colour, Mark::Slice)).collect()
        } else {
            data.columns.iter().map(|column| (column.name.as_str(), column.colour, column.mark)).collect()
        };
        entries.retain(|entry| !entry.0.is_empty());
        Self(entries)
    }

    pub fn size(&self) -> (i32, i32) {
        let names = LABEL.widest(self.0.iter().map(|entry| entry.0));
        if self.0.is_empty() { (0, 0) } else { (NAME + names, ROW * (self.0.len() as i32 + 1)) }
    }

    pub fn draw(&self, area: &Area) -> DrawResult {
        for (row, (name, colour, mark)) in (1..).zip(&self.0) {
            let (y, colour) = (ROW * row, rgb(*colour));
            if *mark == Mark::Line {
                area.draw(&PathElement::new([(SWATCH.0, y), (SWATCH.1, y)], colour.stroke_width(STROKE)))?;
            }
            match mark {
                Mark::Line | Mark::Point => {
                    area.draw(&Circle::new(((SWATCH.0 + SWATCH.1) / 2, y), DOT, colour.filled()))?
                }
                _ => area.draw(&Rectangle::new([(SWATCH.1 - 14, y - 7), (SWATCH.1, y + 7)], colour.filled()))?,
            }
            area.draw_text(name, &LABEL.style(HPos::Left, VPos::Center), (NAME, y))?;
        }
        Ok(())
    }
}
