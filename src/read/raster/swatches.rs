//! The keys of a legend, which the detector takes for letters where they stand close to their labels.
//!
//! Their colour gives them away: the labels are black or grey.

use image::RgbImage;

use super::runs;
use crate::scene::{Colour, Text};

/// The channels of a key's colour spread this far. The fringes of screen text cancel out over a letter.
const COLOURFUL: f64 = 45.0;
/// In heights of the text: a key is between these lengths, and a longer stretch of colour is a word.
const KEY_LENGTH: std::ops::Range<f64> = 0.45..2.8;

/// For each step along a level line, whether its ink is coloured, or `None` where it has none.
fn colouring(image: &RgbImage, line: &Text, step: f64) -> Vec<Option<bool>> {
    let at = |x: f64, y: f64| {
        Colour(image.get_pixel((x as u32).min(image.width() - 1), (y as u32).min(image.height() - 1)).0)
    };
    let (start, ground) = (line.ends()[0], at(line.centre.x, line.centre.y - 0.85 * line.height));
    let column = |index: usize| {
        let pixels = (0..27).map(|it| {
            at(
                start.x + (index as f64 + f64::from(it % 3) / 3.0) * step,
                start.y + f64::from(it / 3 - 4) * line.height / 8.0,
            )
        });
        let (mut sum, mut count) = ([0.0; 3], 0.0);
        for pixel in pixels.filter(|pixel| pixel.distance(ground) > 50) {
            (0..3).for_each(|channel| sum[channel] += f64::from(pixel.0[channel]) - f64::from(ground.0[channel]));
            count += 1.0;
        }
        let (least, most) = (sum[0].min(sum[1]).min(sum[2]), sum[0].max(sum[1]).max(sum[2]));
        (count > 0.0).then(|| most - least > COLOURFUL * count)
    };
    (0..(line.length / step).ceil() as usize).map(column).collect()
}

/// The lines without the keys in them or just before them.
pub fn cut_out(image: &RgbImage, lines: Vec<Text>) -> Vec<Text> {
    let step = |line: &Text| (line.height / 4.0).max(2.0);
    let coloured = |line: &Text| {
        if line.angle.sin().abs() < 0.1 || line.length < 1.5 * line.height {
            colouring(image, line, step(line))
        } else {
            Vec::new()
        }
    };
    let all: Vec<Vec<Option<bool>>> = lines.iter().map(coloured).collect();
    let share = |columns: &[Option<bool>]| {
        columns.iter().flatten().filter(|it| **it).count() as f64 / columns.iter().flatten().count() as f64
    };
    let leads_a_label = |key: &Text| {
        let follows = |line: &Text| {
            let gap = (line.ends()[0] - key.centre) / line.height;
            (0.0..2.5).contains(&gap.x) && gap.y.abs() < 0.4 && line.length > 1.5 * line.height
        };
        lines.iter().zip(&all).any(|(line, columns)| follows(line) && share(columns) < 0.3)
    };
    let mut kept = Vec::new();
    for (line, columns) in lines.iter().zip(&all) {
        if share(columns) > 0.7 && line.length < 1.5 * line.height && leads_a_label(line) {
            continue;
        }
        let is_key = |run: &runs::Run| KEY_LENGTH.contains(&(run.len() as f64 * step(line) / line.height));
        let is_label = share(columns) < 0.4 && line.length > 2.5 * line.height;
        let keys: Vec<_> =
            runs::in_row(0, columns.iter().map(|it| is_label && *it == Some(true))).filter(is_key).collect();
        if keys.is_empty() {
            kept.push(line.clone());
            continue;
        }
        let starts = [0].into_iter().chain(keys.iter().map(|key| key.end));
        for (from, to) in starts.zip(keys.iter().map(|key| key.start).chain([columns.len()])) {
            let mut inked = (from..to).filter(|&at| columns[at].is_some());
            if let Some((first, last)) = inked.next().zip(inked.next_back()) {
                let [start, end] =
                    [first, last + 1].map(|at| line.ends()[0] + line.direction() * (at as f64 * step(line)));
                kept.push(Text { centre: start.midpoint(end), length: start.distance(end), ..line.clone() });
            }
        }
    }
    kept
}
