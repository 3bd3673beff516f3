//! The lines and markers of a plot, told apart by their colours.

mod dots;
mod field;
mod palette;
mod path;

use kurbo::Point;

use super::pixels::Pixels;
use super::runs::Run;
use crate::scene::{Search, Trace};
use field::Field;

pub fn find(pixels: &Pixels, search: &Search) -> Vec<Trace> {
    let Some(field) = Field::new(pixels, search) else { return Vec::new() };
    let as_drawn = |colours: &[crate::scene::Colour]| -> Vec<palette::Ink> {
        colours.iter().map(|colour| field.ink_of(colour.on_paper(pixels.paper))).collect()
    };
    let inks = palette::find(&field, &as_drawn(&search.expected), &as_drawn(&search.known));
    let columns = palette::separate(&field, &inks, &as_drawn(&search.known));
    let trace = |(ink, runs): (&palette::Ink, Vec<Run>)| {
        let (line, hidden) = path::through(&runs, field.width, search.height).unwrap_or_default();
        let dots = if line.is_empty() { dots::among(runs, search.height) } else { Vec::new() };
        let placed = |points: Vec<Point>| points.into_iter().map(|point| point + field.origin).collect();
        let hidden = hidden.into_iter().map(|ends| ends.map(|x| x + field.origin.x)).collect();
        Trace { colour: field.colour_of(*ink).on_white(pixels.paper), line: placed(line), hidden, dots: placed(dots) }
    };
    inks.iter().zip(columns).map(trace).filter(|it| !it.line.is_empty() || !it.dots.is_empty()).collect()
}
