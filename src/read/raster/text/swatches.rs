//! Removes legend swatches from detected lines. The detector takes a swatch close to its label for a letter.
//!
//! Colour tells them apart: labels are black or grey.

use std::ops::Range;

use image::RgbImage;

use crate::read::raster::bitmap::nearest;
use crate::scene::{Colour, Text};

/// The least spread between the mean RGB channels of a swatch. Subpixel rendering's fringes cancel out over a letter.
const COLOURFUL: f64 = 55.0;
/// The lengths of a marker and of a line sample, in text heights. A longer coloured stretch is a word.
const MARKER: Range<f64> = 0.5..1.5;
const DASH: Range<f64> = 0.7..3.0;
/// A line is sampled in this many rows.
const ROWS: i32 = 9;

/// For part of a line: the summed RGB difference of its ink from the background, and the number of ink pixels.
#[derive(Clone, Copy, Default)]
struct InkSum([f64; 3], f64);

impl InkSum {
    fn of(columns: &[Self]) -> Self {
        columns
            .iter()
            .fold(Self::default(), |Self(sum, count), it| Self([0, 1, 2].map(|at| sum[at] + it.0[at]), count + it.1))
    }

    fn is_coloured(self) -> bool {
        let [red, green, blue] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue) > COLOURFUL * self.1
    }

    fn is_blank(self) -> bool {
        self.1 == 0.0
    }
}

/// The ink in each sampled column of a line, which is treated as horizontal.
fn columns(image: &RgbImage, line: &Text) -> Vec<InkSum> {
    let at = |x: f64, y: f64| nearest(image, x, y);
    let ground = at(line.centre.x, line.centre.y - 0.85 * line.height);
    let column = |index: usize| {
        let x = line.centre.x - line.length / 2.0 + index as f64 * step(line);
        let pixels =
            (0..ROWS).map(|row| at(x, line.centre.y + f64::from(row - ROWS / 2) * line.height / f64::from(ROWS - 1)));
        let ink = |pixel: Colour| InkSum([0, 1, 2].map(|it| f64::from(pixel.0[it]) - f64::from(ground.0[it])), 1.0);
        pixels
            .filter(|pixel| pixel.distance(ground) > 50)
            .fold(InkSum::default(), |sum, pixel| InkSum::of(&[sum, ink(pixel)]))
    };
    (0..(line.length / step(line)).ceil() as usize).map(column).collect()
}

fn step(line: &Text) -> f64 {
    (line.height / 12.0).round().max(1.0)
}

/// The column ranges that are legend keys: coloured, the size of a marker or a line sample, and followed by a space.
fn keys(columns: &[InkSum], line: &Text) -> Vec<Range<usize>> {
    let is_key = |run: &Range<usize>| {
        let (ink, length) = (InkSum::of(&columns[run.clone()]), run.len() as f64 * step(line) / line.height);
        let is_thin = ink.1 < 0.4 * f64::from(ROWS) * run.len() as f64;
        let is_spaced = columns[run.end..].iter().take(3).filter(|it| !it.is_blank()).count() < 2;
        ink.is_coloured() && is_spaced && (MARKER.contains(&length) || is_thin && DASH.contains(&length))
    };
    let coloured = crate::read::raster::components::in_row(0, columns.iter().map(|it| it.is_coloured()));
    let keys: Vec<_> = coloured.map(|run| run.start..run.end).filter(is_key).collect();
    // If much of the rest is coloured too, the colour is from subpixel rendering and there are no keys.
    let rest = (0..columns.len()).filter(|at| !columns[*at].is_blank() && !keys.iter().any(|key| key.contains(at)));
    let (fringed, plain): (Vec<usize>, Vec<usize>) = rest.partition(|&at| columns[at].is_coloured());
    if 8 * fringed.len() <= plain.len() { keys } else { Vec::new() }
}

/// Splits lines around the keys inside them, and drops a line that is only the key before a label.
pub fn cut_out(image: &RgbImage, lines: Vec<Text>) -> Vec<Text> {
    let is_short = |line: &Text| line.length < MARKER.end * line.height;
    let is_level = |line: &Text| line.angle.sin().abs() < 0.1 || is_short(line);
    let all: Vec<Vec<InkSum>> =
        lines.iter().map(|line| if is_level(line) { columns(image, line) } else { Vec::new() }).collect();
    let leads_a_label = |key: &Text| {
        let follows = |line: &Text| {
            let gap = (line.ends()[0] - key.centre) / line.height;
            (0.0..2.5).contains(&gap.x) && gap.y.abs() < 0.4 && line.length > 2.5 * line.height && is_level(line)
        };
        lines.iter().zip(&all).any(|(line, columns)| follows(line) && !InkSum::of(columns).is_coloured())
    };
    let mut kept = Vec::new();
    for (line, columns) in lines.iter().zip(&all) {
        let keys = keys(columns, line);
        if keys.is_empty() || is_short(line) {
            kept.extend((keys.is_empty() || !leads_a_label(line)).then(|| line.clone()));
            continue;
        }
        let starts = [0].into_iter().chain(keys.iter().map(|key| key.end));
        let pieces = starts.zip(keys.iter().map(|key| key.start).chain([columns.len()])).filter_map(|(from, to)| {
            let mut inked = (from..to).filter(|&at| !columns[at].is_blank());
            let (first, last) = inked.next().zip(inked.next_back())?;
            let [start, end] = [first, last + 1].map(|at| line.ends()[0] + line.direction() * (at as f64 * step(line)));
            Some(Text { centre: start.midpoint(end), length: start.distance(end), ..line.clone() })
        });
        let pieces: Vec<Text> = pieces.filter(|piece| piece.length > 0.4 * line.height).collect();
        kept.extend(if pieces.is_empty() { vec![line.clone()] } else { pieces });
    }
    kept
}
