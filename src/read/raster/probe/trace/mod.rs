//! The lines and markers of a plot, told apart by their colours.

mod dots;
mod field;
mod palette;
mod path;

use kurbo::Point;

use super::PixelProbe;
use crate::read::raster::components::PixelRun;
use crate::scene::{Colour, Trace, TraceQuery};
use field::Field;
use palette::Ink;
pub use palette::{blend, unlikeness};

pub fn find(pixels: &PixelProbe, search: &TraceQuery) -> Vec<Trace> {
    let Some(field) = Field::new(pixels, search) else { return Vec::new() };
    let as_drawn = |colour: &Colour| field.ink_of(colour.on_paper(pixels.paper));
    let known: Vec<Ink> = search.known.iter().map(as_drawn).collect();
    let promised = |key: &Colour| (palette::at_full_strength(&field, as_drawn(key), field.ink_of(pixels.paper)), *key);
    let found = |ink: Ink| (ink, field.colour_of(ink).on_white(pixels.paper));
    let (inks, colours): (Vec<Ink>, Vec<Colour>) =
        if search.expected.len() + known.len() > 1 && !search.expected.is_empty() {
            let mut inks: Vec<(Ink, Colour)> = search.expected.iter().map(promised).collect();
            // Also search for other colours, in case a legend key was missed.
            let taken: Vec<Ink> = inks.iter().map(|it| it.0).chain(known.iter().copied()).collect();
            inks.extend(palette::find(&field, &taken).into_iter().map(found));
            inks.into_iter().unzip()
        } else {
            palette::find(&field, &known).into_iter().map(found).unzip()
        };
    let columns = palette::separate(&field, &inks, &known);
    let trace = |(colour, runs): (Colour, Vec<PixelRun>)| {
        let (line, hidden) = path::through(&runs, field.width, search.height).unwrap_or_default();
        let dots = if line.is_empty() { dots::among(runs, search.height) } else { Vec::new() };
        let placed = |points: Vec<Point>| points.into_iter().map(|point| point + field.origin).collect();
        let hidden = hidden.into_iter().map(|ends| ends.map(|x| x + field.origin.x)).collect();
        Trace { colour, line: placed(line), hidden, dots: placed(dots) }
    };
    colours.into_iter().zip(columns).map(trace).filter(|it| !it.line.is_empty() || !it.dots.is_empty()).collect()
}
