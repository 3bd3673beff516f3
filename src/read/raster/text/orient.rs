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

/// A line up to this many text heights long may be a single character.
const SHORT: f64 = 1.45;
/// A line with this confidence is not retried at other angles, unless a neighbour is.
const SURE: f64 = 0.9;
/// Bounds the work on pictures in which thousands of markers pass for letters.
const MOST_RETRIED: usize = 400;
/// The angles tried (horizontal, upward, downward), each with a score bonus for how common it is.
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

/// Whether two lines of similar height are aligned like the labels of one axis, as `[in a row, in a column]`.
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
    // After a quarter turn, a lone character's former height is its length, so keep the box long enough.
    let quarter = ((angle - line.angle) / PI).fract().abs() > 0.25;
    Text { angle, length: if quarter { line.length.max(0.8 * line.height) } else { line.length }, ..line.clone() }
}

/// A line's OCR result at each of the `WAYS` that was tried.
type Readings = [Option<Text>; 3];

/// Reads the lines the right way up, and drops those that turn out to be no text.
pub fn read(page: &GrayImage, mut lines: Vec<Text>) -> Result<Vec<Text>, ReadError> {
    level_the_short(&mut lines);
    recognise::read(page, &mut lines)?;
    let retried = in_doubt(&lines);
    let readings = each_way(page, &lines, &retried)?;
    let worths: Vec<[f64; 3]> =
        readings.iter().map(|ways| ways.each_ref().map(|it| it.as_ref().map_or(0.0, worth))).collect();
    let mut chosen = lines.clone();
    for at in retried {
        let support = support(at, &lines, &worths);
        let tried =
            readings[at].iter().zip(support).filter_map(|(reading, support)| Some((reading.as_ref()?, support)));
        chosen[at] = tried.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(&lines[at], |it| it.0).clone();
    }
    chosen.retain(|line| merit(line) > 0.0);
    Ok(chosen)
}

/// Makes short lines horizontal, as their angles are unreliable, unless a longer label in their row has a like slant.
fn level_the_short(lines: &mut [Text]) {
    let slanted: Vec<Text> =
        lines.iter().filter(|it| !is_short(it) && it.is_slanted()).take(MOST_RETRIED).cloned().collect();
    for line in lines.iter_mut().filter(|line| is_short(line)) {
        let neighbour = slanted.iter().find(|it| in_line(line, it)[0] && (it.angle - line.angle).abs() < 0.6);
        *line = turned(line, neighbour.map_or(0.0, |it| it.angle));
    }
}

/// The indices to retry: vertical or short lines that have low confidence, or are aligned with one that has.
fn in_doubt(lines: &[Text]) -> Vec<usize> {
    let is_open = |line: &Text| is_upright(line) || is_short(line) && line.angle == 0.0;
    let doubtful: Vec<&Text> = lines.iter().filter(|it| is_open(it) && merit(it) < SURE).take(MOST_RETRIED).collect();
    let near_doubt =
        |line: &Text| doubtful.iter().any(|it| is_short(it) == is_short(line) && in_line(it, line).contains(&true));
    (0..lines.len()).filter(|&at| is_open(&lines[at]) && near_doubt(&lines[at])).take(MOST_RETRIED).collect()
}

fn each_way(page: &GrayImage, lines: &[Text], retried: &[usize]) -> Result<Vec<Readings>, ReadError> {
    let is_new = |line: &Text, angle: f64| angle != line.angle && (is_short(line) || angle != 0.0);
    let tries = retried.iter().flat_map(|&at| (0..WAYS.len()).map(move |way| (at, way)));
    let tries: Vec<(usize, usize)> = tries.filter(|&(at, way)| is_new(&lines[at], WAYS[way].0)).collect();
    let mut others: Vec<Text> = tries.iter().map(|&(at, way)| turned(&lines[at], WAYS[way].0)).collect();
    recognise::read(page, &mut others)?;
    let mut readings: Vec<Readings> =
        lines.iter().map(|line| WAYS.map(|way| (line.angle == way.0).then(|| line.clone()))).collect();
    tries.into_iter().zip(others).for_each(|((at, way), other)| readings[at][way] = Some(other));
    Ok(readings)
}

/// A reading's score, which favours digits: rotated digits often read as letters, but seldom the reverse.
fn worth(line: &Text) -> f64 {
    merit(line) * if line.string.starts_with(|it: char| it.is_ascii_digit()) { 1.0 } else { 0.85 }
}

/// The score of each of the `WAYS` for a line: the mean over the longer of its row and its column, plus the bonus.
fn support(at: usize, lines: &[Text], worths: &[[f64; 3]]) -> [f64; 3] {
    let [row, column] = [0, 1].map(|side| {
        let legible = (0..lines.len()).filter(|&it| worths[it].iter().any(|worth| *worth > 0.5));
        legible.filter(|&it| in_line(&lines[at], &lines[it])[side]).chain([at]).collect::<Vec<usize>>()
    });
    let group = if row.len() > column.len() { row } else { column };
    [0, 1, 2].map(|way| WAYS[way].1 + group.iter().map(|&it| worths[it][way]).sum::<f64>() / group.len() as f64)
}
