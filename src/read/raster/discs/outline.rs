//! Round outlines: found roughly by the votes of edges, then fitted to the pixels.

use std::f64::consts::TAU;

use image::RgbImage;
use kurbo::{Circle, Point, Vec2};

use crate::read::raster::bitmap::{blended, resized};
use crate::scene::{Colour, Disc};
use crate::stats::{disparity, median};

/// The votes are cast in a copy with this many pixels, by at most this many of them.
const VOTING_PIXELS: f64 = 60_000.0;
const MOST_VOTERS: usize = 4000;
/// In that copy, a smaller disc is a marker or an icon.
const SMALLEST: usize = 11;
/// A pale slice differs from the paper by about this much.
const CONTRAST: f64 = 12.0;
/// An outline shows along this share of its length. The rest may be a pale slice, or one that is pulled out.
const SHOWN: f64 = 0.55;
const MOST_CENTRES: usize = 14;
const RAYS: usize = 96;

/// Each edge pixel, with the unit vector across its edge.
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
            // Bars, frames and gridlines would outvote a disc, which has few edges that are quite level.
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
    const CELL: f64 = 3.0;
    let [columns, rows] = [small.width(), small.height()].map(|side| (f64::from(side) / CELL) as usize + 1);
    // The directions from which each cell got a vote, as bits. A straight edge sets only one.
    let mut votes = vec![0u64; columns * rows];
    for (point, across) in &edges {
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
    let circles =
        centres.into_iter().flat_map(|centre| radii(&edges, centre, largest).into_iter().map(move |it| (centre, it)));
    circles.map(|(centre, radius)| Circle::new((centre.to_vec2() / scale).to_point(), radius / scale)).collect()
}

/// The distances from a centre at which edges face it from most sides, largest first.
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

/// A circle, or the slight ellipse that a photograph makes of one.
pub struct Outline {
    pub centre: Point,
    pub radius: f64,
    /// The weights of the cosine and the sine of twice the angle in the radius.
    squash: [f64; 2],
}

impl Outline {
    /// The outline that the pixels show close to a rough circle, if they show one.
    pub fn near(image: &RgbImage, rough: Circle) -> Option<Self> {
        let mut outline = Self { centre: rough.center, radius: rough.radius, squash: [0.0; 2] };
        let mut shown = 0;
        for reach in [0.13, 0.06, 0.03] {
            let basis = |turn: f64| {
                let (once, twice) = (Disc::ray(turn), Disc::ray(2.0 * turn));
                [1.0, once.x, once.y, twice.x, twice.y]
            };
            let rays = (0..RAYS).map(|ray| ray as f64 / RAYS as f64);
            let mut misses: Vec<([f64; 5], f64)> =
                rays.filter_map(|turn| Some((basis(turn), outline.miss(image, turn, reach)?))).collect();
            let tolerance = 0.015 * outline.radius + 1.0;
            let mut terms = [median(misses.iter().map(|it| it.1)), 0.0, 0.0, 0.0, 0.0];
            let residue = |terms: &[f64; 5], (basis, miss): ([f64; 5], f64)| {
                miss - basis.iter().zip(terms).map(|(a, b)| a * b).sum::<f64>()
            };
            // Least squares one term at a time, with less and less weight on rays that are far off.
            for round in 0..12 {
                let spread = tolerance * (4.0 - f64::from(round) / 3.5);
                for term in 0..5 {
                    let (pull, weight) = misses.iter().fold((0.0, 1e-9), |(pull, weight), &ray| {
                        let (off, along) = (residue(&terms, ray), ray.0[term]);
                        let trust = (1.0 + (off / spread).powi(2)).powi(-2);
                        (pull + trust * off * along, weight + trust * along * along)
                    });
                    terms[term] += pull / weight;
                }
            }
            misses.retain(|&ray| residue(&terms, ray).abs() < tolerance);
            shown = misses.len();
            if (shown as f64) < 0.8 * SHOWN * RAYS as f64 {
                return None;
            }
            outline.radius += terms[0];
            outline.centre += Vec2::new(terms[1], terms[2]);
            outline.squash = [outline.squash[0] + terms[3], outline.squash[1] + terms[4]];
        }
        (shown as f64 > SHOWN * RAYS as f64 && outline.radius > SMALLEST as f64).then_some(outline)
    }

    /// From the centre to the outline, at an angle in turns clockwise from the top.
    pub fn spoke(&self, turn: f64) -> Vec2 {
        let twice = Disc::ray(2.0 * turn);
        Disc::ray(turn) * (self.radius + self.squash[0] * twice.x + self.squash[1] * twice.y)
    }

    pub fn elongation(&self) -> f64 {
        let squash = self.squash[0].hypot(self.squash[1]);
        (self.radius + squash) / (self.radius - squash)
    }

    /// How far beyond the outline the strongest edge on a ray lies, within a share of the radius.
    fn miss(&self, image: &RgbImage, turn: f64, reach: f64) -> Option<f64> {
        let (on, outward) = (self.centre + self.spoke(turn), Disc::ray(turn));
        let steps = (reach * self.radius) as i32 + 2;
        let colours: Vec<Colour> =
            (-steps - 1..=steps + 1).map(|step| blended(image, on + outward * f64::from(step))).collect();
        let (step, contrast) =
            (-steps..).zip(colours.windows(3).map(|it| it[0].distance(it[2]))).max_by_key(|it| it.1)?;
        (f64::from(contrast) > CONTRAST).then_some(step.into())
    }
}
