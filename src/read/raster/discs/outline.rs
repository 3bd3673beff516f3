//! Round outlines, fitted to the pixels.

use image::RgbImage;
use kurbo::{Circle, Point, Vec2};

use super::{CONTRAST, SHOWN, SMALLEST};
use crate::read::raster::bitmap::blended;
use crate::scene::{Colour, Disc};
use crate::stats::median;

/// The number of rays from the centre along which edges are sought.
const RAYS: usize = 96;

/// A circle, or the slight ellipse that a photograph makes of one.
pub struct Outline {
    pub centre: Point,
    pub radius: f64,
    /// The ellipse terms of the radius, in pixels: the x and y weights of the unit vector at twice the angle.
    squash: [f64; 2],
}

impl Outline {
    /// Refines a rough circle by fitting it to nearby edges in ever narrower bands. `None` if too few rays hit one.
    pub fn near(image: &RgbImage, rough: Circle) -> Option<Self> {
        let mut outline = Self { centre: rough.center, radius: rough.radius, squash: [0.0; 2] };
        let mut shown = 0;
        for reach in [0.13, 0.06, 0.03] {
            let basis = |turn: f64| {
                let (once, twice) = (Disc::ray(turn), Disc::ray(2.0 * turn));
                [1.0, once.x, once.y, twice.x, twice.y]
            };
            let rays = (0..RAYS).map(|ray| ray as f64 / RAYS as f64);
            let mut misses: Vec<Residual> =
                rays.filter_map(|turn| Some((basis(turn), outline.miss(image, turn, reach)?))).collect();
            let tolerance = 0.015 * outline.radius + 1.0;
            let terms = fit(&misses, tolerance);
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

    /// The signed distance in pixels from the outline to the strongest edge on a ray, within `reach` times the radius.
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

/// One ray's row in the fit: the basis (radius, centre x and y, two ellipse terms), and the distance to its edge.
type Residual = ([f64; 5], f64);

fn residue(terms: &[f64; 5], (basis, miss): Residual) -> f64 {
    miss - basis.iter().zip(terms).map(|(a, b)| a * b).sum::<f64>()
}

/// Robust least squares by coordinate descent. Each round gives outlying rays less weight.
fn fit(misses: &[Residual], tolerance: f64) -> [f64; 5] {
    let mut terms = [median(misses.iter().map(|it| it.1)), 0.0, 0.0, 0.0, 0.0];
    for round in 0..12 {
        let spread = tolerance * (4.0 - f64::from(round) / 3.5);
        for term in 0..terms.len() {
            let (pull, weight) = misses.iter().fold((0.0, 1e-9), |(pull, weight), &ray| {
                let (off, along) = (residue(&terms, ray), ray.0[term]);
                let trust = (1.0 + (off / spread).powi(2)).powi(-2);
                (pull + trust * off * along, weight + trust * along * along)
            });
            terms[term] += pull / weight;
        }
    }
    terms
}
