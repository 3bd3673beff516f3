//! Which way up each line of text is.
//!
//! The detector cannot tell upward from downward, and a lone digit shows no direction at all. Such lines are read
//! each way, and those that stand in one row or column then agree on the way that reads best for all of them.

use std::f64::consts::{FRAC_PI_2, PI};

use image::GrayImage;

use super::recognise;
use crate::read::ReadError;
use crate::scene::Text;
use crate::stats::disparity;

/// A line up to this many heights long may be a single character.
const SHORT: f64 = 1.45;
/// A reading this sure is not tried another way, unless its neighbours are.
const SURE: f64 = 0.9;
/// Bounds the work on pictures in which thousands of markers pass for letters.
const MOST_RETRIED: usize = 400;
/// Level, upward and downward, each with the head start that its frequency gives it.
const WAYS: [(f64, f64); 3] = [(0.0, 0.25), (-FRAC_PI_2, 0.1), (FRAC_PI_2, 0.0)];

fn merit(line: &Text) -> f64 {
    if recognise::is_legible(&line.string) { line.confidence } else { 0.0 }
}

fn is_short(line: &Text) -> bool {
    line.length < SHORT * line.height
}

fn is_upright(line: &Text) -> bool {
    line.angle.sin().abs() > 0.95
}

/// Whether two lines could be labels of one axis, and not of two that meet in a corner.
fn in_line(a: &Text, b: &Text) -> [bool; 2] {
    let (own, other, slack) = (a.bounds(), b.bounds(), 0.6 * a.height);
    let alike = disparity(a.height, b.height) < 0.35;
    let meet = |a: [f64; 3], b: [f64; 3]| alike && a.iter().zip(b).any(|(a, b)| (a - b).abs() < slack);
    [
        meet([own.y0, a.centre.y, own.y1], [other.y0, b.centre.y, other.y1]),
        meet([own.x0, a.centre.x, own.x1], [other.x0, b.centre.x, other.x1]),
    ]
}

fn turned(line: &Text, angle: f64) -> Text {
    // A lone character keeps its box when it is turned a quarter, and the detector measured that box.
    let quarter = ((angle - line.angle) / PI).fract().abs() > 0.25;
    Text { angle, length: if quarter { line.length.max(0.8 * line.height) } else { line.length }, ..line.clone() }
}

/// Reads the lines the right way up, and drops those that turn out to be no text.
pub fn read(page: &GrayImage, mut lines: Vec<Text>) -> Result<Vec<Text>, ReadError> {
    let long: Vec<Text> = lines.iter().filter(|line| !is_short(line)).take(MOST_RETRIED).cloned().collect();
    for line in lines.iter_mut().filter(|line| is_short(line)) {
        // A slant is believed only beside longer labels that have it.
        let slanted =
            long.iter().find(|it| in_line(line, it)[0] && it.is_slanted() && (it.angle - line.angle).abs() < 0.6);
        *line = turned(line, slanted.map_or(0.0, |it| it.angle));
    }
    recognise::read(page, &mut lines)?;

    let is_open = |line: &Text| is_upright(line) || is_short(line) && line.angle == 0.0;
    let has_turned_neighbour = |line: &Text| {
        is_short(line)
            && long.iter().any(|it| is_upright(it) && it.length < 6.0 * it.height && in_line(line, it).contains(&true))
    };
    let doubtful: Vec<&Text> = lines
        .iter()
        .filter(|it| is_open(it) && (merit(it) < SURE || has_turned_neighbour(it)))
        .take(MOST_RETRIED)
        .collect();
    let near_doubt =
        |line: &Text| doubtful.iter().any(|it| is_short(it) == is_short(line) && in_line(it, line).contains(&true));
    let retried: Vec<usize> =
        (0..lines.len()).filter(|&at| is_open(&lines[at]) && near_doubt(&lines[at])).take(MOST_RETRIED).collect();
    let is_new = |line: &Text, angle: f64| angle != line.angle && (is_short(line) || angle != 0.0);
    let ways = |&at: &usize| {
        let line = &lines[at];
        WAYS.iter().filter(move |way| is_new(line, way.0)).map(move |way| turned(line, way.0))
    };
    let mut others: Vec<Text> = retried.iter().flat_map(ways).collect();
    recognise::read(page, &mut others)?;

    let mut others = others.into_iter();
    let mut readings: Vec<[Option<Text>; 3]> =
        lines.iter().map(|line| WAYS.map(|way| (line.angle == way.0).then(|| line.clone()))).collect();
    for &at in &retried {
        for (reading, _) in readings[at].iter_mut().zip(WAYS).filter(|(_, way)| is_new(&lines[at], way.0)) {
            *reading = others.next();
        }
    }
    // Turned digits often read as letters, and turned letters seldom as digits.
    let worth =
        |line: &Text| merit(line) * if line.string.starts_with(|it: char| it.is_ascii_digit()) { 1.0 } else { 0.85 };
    let worths: Vec<[f64; 3]> =
        readings.iter().map(|ways| ways.each_ref().map(|it| it.as_ref().map_or(0.0, worth))).collect();
    let mut chosen = lines.clone();
    for &at in &retried {
        let group = |side: usize| -> Vec<usize> {
            (0..lines.len())
                .filter(|&it| in_line(&lines[at], &lines[it])[side] && worths[it].iter().any(|it| *it > 0.5))
                .collect()
        };
        let (row, column) = (group(0), group(1));
        let mut group = if row.len() > column.len() { row } else { column };
        group.push(at);
        let support =
            |way: &usize| WAYS[*way].1 + group.iter().map(|&it| worths[it][*way]).sum::<f64>() / group.len() as f64;
        let best =
            (0..WAYS.len()).filter(|&way| readings[at][way].is_some()).max_by(|a, b| support(a).total_cmp(&support(b)));
        chosen[at] = best.and_then(|way| readings[at][way].clone()).unwrap_or_else(|| lines[at].clone());
    }
    chosen.retain(|line| merit(line) > 0.0);
    Ok(chosen)
}
