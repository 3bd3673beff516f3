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
    /// The share of the radius that is no part of the wedges.
    pub hole: f64,
    /// Its height over its width, if it is tilted, or else 1.
    pub aspect: f64,
    /// Its longest diameter over its shortest, with that tilt undone.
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
    /// How much of the disc it covers, which a slanted view leaves as it is.
    pub area: f64,
    /// Its fill.
    pub colour: Colour,
}

impl Disc {
    /// From its centre to a point, with its tilt undone, in radii.
    pub fn offset(&self, point: Point) -> Vec2 {
        Vec2::new(point.x - self.centre.x, (point.y - self.centre.y) / self.aspect) / self.radius
    }

    /// The unit vector at an angle in turns, clockwise from the top.
    pub fn ray(turn: f64) -> Vec2 {
        Vec2::from_angle((turn - 0.25) * TAU)
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(self.centre, (2.0 * self.radius, 2.0 * self.radius * self.aspect))
    }

    /// The angle at which a point lies, from 0 to 1.
    pub fn turn_of(&self, point: Point) -> f64 {
        (self.offset(point).atan2() / TAU + 0.25).rem_euclid(1.0)
    }
}

impl Wedge {
    /// How far outside it an angle lies, or 0.
    pub fn distance(&self, turn: f64) -> f64 {
        let past = (turn - self.start).rem_euclid(1.0);
        (past - self.share).min(1.0 - past).max(0.0)
    }
}
