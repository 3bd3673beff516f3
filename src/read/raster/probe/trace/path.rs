//! Traces one line through the pixels of a colour, by dynamic programming over the columns.

use kurbo::Point;

use crate::read::raster::components::{self, PixelRun};

/// How many earlier runs a run may follow.
const LOOK_BACK: usize = 24;
/// The penalty per pixel of gap that a path jumps. Each column on the path scores 1.
const LEAP_COST: f64 = 0.12;
/// The longest gap that a dash pattern or a hollow marker leaves, in text heights.
const DASH_GAP: f64 = 1.1;

/// The line's centre in each column and the x ranges in which it is hidden, if most of the runs form a line. The runs
/// are transposed (`y` is the column), and `height` is the text height.
pub fn through(runs: &[PixelRun], width: usize, height: f64) -> Option<(Vec<Point>, Vec<[f64; 2]>)> {
    let mut strokes: Vec<PixelRun> = Vec::new();
    for run in runs {
        match strokes.last_mut() {
            Some(last) if last.y == run.y && ((run.start - last.end) as f64) < 0.8 * height => last.end = run.end,
            _ => strokes.push(*run),
        }
    }
    let leap = |from: &PixelRun, to: &PixelRun| {
        let apart = to.start.saturating_sub(from.end).max(from.start.saturating_sub(to.end));
        ((to.y.abs_diff(from.y) - 1) as f64).hypot(apart as f64)
    };
    // For each stroke, the best score of a path that ends there, and the stroke before it.
    let mut best: Vec<(f64, Option<usize>)> = Vec::with_capacity(strokes.len());
    let mut leader = 0;
    for (at, stroke) in strokes.iter().enumerate() {
        let earlier = (at.saturating_sub(LOOK_BACK)..at).chain([leader]).filter(|&it| strokes[it].y < stroke.y);
        let options = earlier.map(|it| (best[it].0 - LEAP_COST * leap(&strokes[it], stroke), Some(it)));
        let (score, before) = options.fold((0.0, None), |a, b| if b.0 > a.0 { b } else { a });
        best.push((score + 1.0, before));
        leader = if best[at].0 > best[leader].0 { at } else { leader };
    }
    let backward = std::iter::successors((!best.is_empty()).then_some(leader), |&at| best[at].1);
    let mut path: Vec<PixelRun> = backward.map(|at| strokes[at]).collect();
    // Trim both ends: the path may have jumped to a stray speck, such as a gridline crossing, for a small gain.
    for _ in 0..2 {
        let is_leap = |pair: &[PixelRun]| leap(&pair[0], &pair[1]) > 0.7 * height;
        let stray = path.windows(2).take((1.2 * height) as usize).rposition(is_leap).map_or(0, |at| at + 1);
        path.drain(..stray);
        path.reverse();
    }
    path.reverse();

    let centre = |run: &PixelRun| Point::new(run.y as f64 + 0.5, (run.start + run.end) as f64 / 2.0);
    let span = (path.last()?.y - path[0].y) as f64;
    let gaps = || path.windows(2).filter(|pair| leap(&pair[0], &pair[1]) > DASH_GAP * height);
    let leapt: f64 = gaps().map(|pair| leap(&pair[0], &pair[1])).sum();
    // A line is tall in a column only where it is steep. Bars and areas are tall everywhere.
    let rise: f64 = path.windows(2).map(|pair| (centre(&pair[1]).y - centre(&pair[0]).y).abs()).sum();
    let is_thin = components::area(&path) < 0.9 * height * span + 3.0 * rise;
    let is_line = span > 0.12 * width as f64
        && components::area(&path) > 0.55 * components::area(&strokes)
        && leapt < 0.4 * span.hypot(rise)
        && (gaps().count() as f64) < 2.0 + span / (8.0 * height)
        && is_thin;
    let hidden = gaps().filter(|pair| (pair[1].y - pair[0].y) as f64 > DASH_GAP * height);
    is_line
        .then(|| (path.iter().map(centre).collect(), hidden.map(|it| [centre(&it[0]).x, centre(&it[1]).x]).collect()))
}
