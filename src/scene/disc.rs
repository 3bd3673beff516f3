//! Discs that are cut into wedges.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use super::Colour;

/// A disc or a ring of wedges.
#[derive(Debug, Clone, PartialEq)]
pub struct Disc {
    /// Its centre.
    pub centre: Point,
    /// Its outer radius.
    pub radius: f64,
    /// The radius of a donut's hole, as a fraction of `radius`.
    pub hole: f64,
    /// Its height over its width, if it is tilted, or else 1.
    pub aspect: f64,
    /// Its longest diameter over its shortest, after correcting for `aspect`.
    pub elongation: f64,
    /// Clockwise from the top.
    pub wedges: Vec<Wedge>,
}

/// One wedge. Angles are in turns, clockwise from the top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wedge {
    /// Where it starts.
    pub start: f64,
    /// The angle that it spans.
    pub share: f64,
    /// The fraction of the disc's area that it covers. Unlike the angle, this is unchanged by a tilt.
    pub area: f64,
    /// Its fill.
    pub colour: Colour,
}

impl Disc {
    /// The vector from the centre to a point, in radii, corrected for tilt.
    pub fn offset(&self, point: Point) -> Vec2 {
        Vec2::new(point.x - self.centre.x, (point.y - self.centre.y) / self.aspect) / self.radius
    }

    /// The unit vector at an angle in turns, clockwise from the top.
    pub fn ray(turn: f64) -> Vec2 {
        Vec2::from_angle((turn - 0.25) * TAU)
    }

    /// Its bounding box.
    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(self.centre, (2.0 * self.radius, 2.0 * self.radius * self.aspect))
    }

    /// The angle of a point in turns (0 to 1), clockwise from the top.
    pub fn turn_of(&self, point: Point) -> f64 {
        (self.offset(point).atan2() / TAU + 0.25).rem_euclid(1.0)
    }
}

impl Wedge {
    /// How many turns an angle lies outside the wedge, or 0 if it is inside.
    pub fn distance(&self, turn: f64) -> f64 {
        let past = (turn - self.start).rem_euclid(1.0);
        (past - self.share).min(1.0 - past).max(0.0)
    }
}
