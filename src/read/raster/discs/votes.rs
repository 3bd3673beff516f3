//! A gradient Hough transform for circles: each edge pixel votes for the centres that lie along its normal.

use std::f64::consts::TAU;

use image::RgbImage;
use kurbo::{Circle, Point, Vec2};

use super::{CONTRAST, SHOWN, SMALLEST};
use crate::read::raster::bitmap::resized;
use crate::scene::Colour;
use crate::stats::disparity;

/// Voting uses a copy of at most this many pixels, and at most `MOST_VOTERS` of its edge pixels.
const VOTING_PIXELS: f64 = 60_000.0;
const MOST_VOTERS: usize = 4000;
const MOST_CENTRES: usize = 14;
/// The side of an accumulator cell, in pixels.
const CELL: f64 = 3.0;

/// A sample of the edge pixels, each with its unit normal from the Sobel operator.
fn edges(image: &RgbImage) -> Vec<(Point, Vec2)> {
    let (width, pixels) = (image.width() as usize, image.as_raw().as_chunks::<3>().0);
    let mut edges = Vec::new();
    for at in (width + 1..pixels.len().saturating_sub(width + 1)).filter(|at| (1..width - 1).contains(&(at % width))) {
        let differs = |step: usize| f64::from(Colour(pixels[at - step]).distance(Colour(pixels[at + step]))) > CONTRAST;
        if differs(1) || differs(width) {
            let sobel = |channel: usize, step: usize, side: usize| {
                let across = |at: usize| f64::from(pixels[at + step][channel]) - f64::from(pixels[at - step][channel]);
                across(at - side) + 2.0 * across(at) + across(at + side)
            };
            let slopes = [0, 1, 2].map(|channel| Vec2::new(sobel(channel, 1, width), sobel(channel, width, 1)));
            let steepest = slopes.into_iter().max_by(|a, b| a.hypot2().total_cmp(&b.hypot2())).expect("three");
            // Skip horizontal and vertical edges: bars, frames and gridlines would outvote a disc, which has few.
            if steepest.x.abs().min(steepest.y.abs()) > 0.04 * steepest.hypot() {
                edges.push((Point::new((at % width) as f64 + 0.5, (at / width) as f64 + 0.5), steepest.normalize()));
            }
        }
    }
    let step = edges.len() / MOST_VOTERS + 1;
    edges.into_iter().step_by(step).collect()
}

/// The likely circles of a picture. Those around one centre come largest first.
pub fn circles(image: &RgbImage) -> Vec<Circle> {
    let scale = (VOTING_PIXELS / f64::from(image.width()) / f64::from(image.height())).sqrt().min(1.0);
    let small = resized(image, scale);
    let largest = (0.56 * f64::from(small.width().min(small.height()))) as usize;
    if largest <= SMALLEST {
        return Vec::new();
    }
    let edges = edges(&small);
    let centres = centres(&edges, &small, largest);
    let circles =
        centres.into_iter().flat_map(|centre| radii(&edges, centre, largest).into_iter().map(move |it| (centre, it)));
    circles.map(|(centre, radius)| Circle::new((centre.to_vec2() / scale).to_point(), radius / scale)).collect()
}

/// The points that edge normals hit from the most directions, from up to `largest` pixels away.
fn centres(edges: &[(Point, Vec2)], small: &RgbImage, largest: usize) -> Vec<Point> {
    let [columns, rows] = [small.width(), small.height()].map(|side| (f64::from(side) / CELL) as usize + 1);
    // Each cell is a bit set of the 64 directions that it got votes from. A straight edge sets only one bit.
    let mut votes = vec![0u64; columns * rows];
    for (point, across) in edges {
        for way in [*across, -*across] {
            let bit = 1 << ((way.atan2() / TAU + 0.5) * 63.99) as u32;
            let ray = (SMALLEST..largest).step_by(2).map(|reach| (point.to_vec2() + way * reach as f64) / CELL);
            for cell in ray.take_while(|it| it.x.min(it.y) >= 0.0 && it.x < columns as f64 && it.y < rows as f64) {
                votes[cell.y as usize * columns + cell.x as usize] |= bit;
            }
        }
    }
    let mut cells: Vec<usize> = (0..votes.len()).filter(|&at| votes[at].count_ones() >= 20).collect();
    cells.sort_by_key(|&at| std::cmp::Reverse(votes[at].count_ones()));
    let mut centres: Vec<Point> = Vec::new();
    for centre in cells
        .into_iter()
        .map(|at| Point::new(((at % columns) as f64 + 0.5) * CELL, ((at / columns) as f64 + 0.5) * CELL))
    {
        if centres.len() < MOST_CENTRES && centres.iter().all(|it| it.distance(centre) > 2.5 * CELL) {
            centres.push(centre);
        }
    }
    centres
}

/// Up to three radii at which edges face `centre` around most of the circle, largest first.
fn radii(edges: &[(Point, Vec2)], centre: Point, largest: usize) -> Vec<f64> {
    let mut sides = vec![0u32; largest + 1];
    for (point, across) in edges {
        let (offset, distance) = (*point - centre, point.distance(centre));
        if distance < largest as f64 && offset.dot(*across).abs() > 0.95 * distance {
            sides[distance as usize] |= 1 << ((offset.atan2() / TAU + 0.5) * 31.99) as u32;
        }
    }
    let shown = |radius: usize, reach: usize| {
        sides[radius - reach..=(radius + reach).min(largest)].iter().fold(0, |all, it| all | it).count_ones()
    };
    let merit = |radius: usize| shown(radius, 1 + radius / 24) + shown(radius, 1);
    let mut ranked: Vec<usize> =
        (SMALLEST..largest).filter(|&it| f64::from(shown(it, 1 + it / 24)) > 32.0 * SHOWN).collect();
    ranked.sort_by_key(|&radius| std::cmp::Reverse(merit(radius)));
    let mut radii: Vec<f64> = Vec::new();
    for radius in ranked.into_iter().map(|it| it as f64 + 0.5) {
        if radii.len() < 3 && radii.iter().all(|it| disparity(*it, radius) > 0.15) {
            radii.push(radius);
        }
    }
    radii.sort_by(|a, b| b.total_cmp(a));
    radii
}
