//! The recogniser's input: one line of text, cropped and rotated to be horizontal. Must match `training/crops.py`.

use image::GrayImage;

use crate::read::raster::bitmap::straddle;
use crate::scene::Text;
use crate::stats::median;

pub const HEIGHT: usize = 24;
/// In text heights: the crop's height, and the margin at each end.
const SPAN: f64 = 1.85;
const MARGIN: f64 = 0.35;

/// `[HEIGHT, width]` values: 0 for the background and 1 for the strongest stroke, whether the text is dark or light.
pub struct Crop {
    pub width: usize,
    pub ink: Vec<f32>,
}

/// How a line is cut out.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The horizontal stretch factor.
    pub stretch: f64,
    /// The share of the crop's height that is kept. The rest is blanked.
    pub span: f64,
}

impl Fit {
    pub const USUAL: Self = Self { stretch: 1.0, span: 1.0 };
}

#[inline]
fn blend(top: &[u8], bottom: &[u8], lower: f32, (left, right, further): (usize, usize, f32)) -> f32 {
    let along = |row: &[u8]| f32::from(row[left]) + (f32::from(row[right]) - f32::from(row[left])) * further;
    along(top) + (along(bottom) - along(top)) * lower
}

fn sample(page: &GrayImage, x: f32, y: f32) -> f32 {
    let (top, bottom, lower) = straddle(y, page.height());
    let [top, bottom] = [top, bottom].map(|y| &page.as_raw()[y * page.width() as usize..]);
    blend(top, bottom, lower, straddle(x, page.width()))
}

pub fn cut(page: &GrayImage, line: &Text, fit: Fit) -> Crop {
    let scale = SPAN * line.height / HEIGHT as f64;
    let width = (((line.length + 2.0 * MARGIN * line.height) * fit.stretch / scale).round() as usize).max(8);
    // Large text is averaged down, or its thin strokes would fall between the samples.
    let samples = ((scale + 0.2).round() as usize).clamp(1, 4);
    let down = line.direction().turn_90() * scale / samples as f64;
    let along = line.direction() * scale / samples as f64 / fit.stretch;
    let corner =
        line.centre - along * ((width * samples - 1) as f64 / 2.0) - down * ((HEIGHT * samples - 1) as f64 / 2.0);
    let mut ink = vec![0.0; HEIGHT * width];
    let (corner, weight) = (corner - (0.5, 0.5), 1.0 / (samples * samples) as f32);
    // Horizontal text, by far the commonest, samples the same columns in every row, so compute them once.
    let column = |step: usize| straddle((corner.x + along.x * step as f64) as f32, page.width());
    let columns: Vec<(usize, usize, f32)> = (0..width * samples).filter(|_| line.angle == 0.0).map(column).collect();
    for row in 0..HEIGHT * samples {
        let (start, target) = (corner + down * row as f64, &mut ink[row / samples * width..][..width]);
        let (top, bottom, lower) = straddle(start.y as f32, page.height());
        let [top, bottom] = [top, bottom].map(|y| &page.as_raw()[y * page.width() as usize..]);
        let grey = |step: usize| match columns.get(step) {
            Some(&column) => blend(top, bottom, lower, column),
            None => sample(page, (start.x + along.x * step as f64) as f32, (start.y + along.y * step as f64) as f32),
        };
        for (at, pixel) in target.iter_mut().enumerate() {
            *pixel += weight * (at * samples..(at + 1) * samples).map(grey).sum::<f32>();
        }
    }
    blank_margins(&mut ink, width, fit.span);
    to_ink(&mut ink);
    Crop { width, ink }
}

/// Overwrites the rows outside `span` with the background just inside it. Around boxed text the outer rows have another
/// colour, which would mislead `to_ink`.
fn blank_margins(ink: &mut [f32], width: usize, span: f64) {
    let blank = ((1.0 - span) / 2.0 * HEIGHT as f64) as usize;
    if blank > 0 {
        let rim = [blank, blank + 1, HEIGHT - blank - 1].into_iter().flat_map(|row| &ink[row * width..][..width]);
        let ground = median(rim.map(|&grey| grey.into())) as f32;
        ink[..blank * width].fill(ground);
        ink[(HEIGHT - blank) * width..].fill(ground);
    }
}

/// Normalises grey levels: the median becomes 0 (background), and the extreme further from it becomes 1 (text).
fn to_ink(ink: &mut [f32]) {
    let mut counts = [0; 256];
    ink.iter().for_each(|&grey| counts[usize::from((grey + 0.5) as u8)] += 1);
    (1..counts.len()).for_each(|grey| counts[grey] += counts[grey - 1]);
    let level = |rank: usize| counts.partition_point(|darker| *darker <= rank) as f32;
    let (darkest, paper, lightest) = (level(0), level(ink.len() / 2), level(ink.len() - 1));
    let reach =
        if lightest - paper > paper - darkest { (lightest - paper).max(16.0) } else { (darkest - paper).min(-16.0) };
    ink.iter_mut().for_each(|grey| *grey = (*grey - paper) / reach);
}

/// Whether a dash lies just before a line: a tick mark, or a minus sign that the detector left out.
pub fn has_dash_before(page: &GrayImage, line: &Text) -> bool {
    let grey = |before: f64, down: f64| {
        let point = line.ends()[0] + (line.direction().turn_90() * down - line.direction() * before) * line.height;
        sample(page, point.x as f32 - 0.5, point.y as f32 - 0.5)
    };
    let is_dashed = |before: f64| {
        let paper = [grey(before, -0.4), grey(before, 0.5)];
        (-1..=3)
            .map(|step| grey(before, f64::from(step) * 0.08))
            .any(|ink| paper.iter().all(|it| (it - ink).abs() > 30.0))
    };
    [-0.1, 0.1, 0.3, 0.5].windows(2).any(|pair| pair.iter().all(|&before| is_dashed(before)))
}

/// Whether anything at all is drawn in a line's box.
pub fn has_ink(page: &GrayImage, line: &Text) -> bool {
    let [start, end] = line.ends();
    let steps = (2.0 * line.length).min(200.0) as u32;
    let greys = (0..=steps).flat_map(|step| {
        [-0.3, 0.2].map(|down| {
            start.lerp(end, f64::from(step) / f64::from(steps)) + line.direction().turn_90() * down * line.height
        })
    });
    let (darkest, lightest) = greys
        .map(|it| sample(page, it.x as f32, it.y as f32))
        .fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    lightest - darkest > 40.0
}
