//! Coordinates in which horizontal and vertical axes look alike.

use kurbo::{Point, Rect};

/// The way that an axis runs. In its frame, x is along it (rightward or upward) and y is across it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Horizontal,
    Vertical,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    pub fn point(self, on_page: Point) -> Point {
        if self == Self::Horizontal { on_page } else { Point::new(-on_page.y, on_page.x) }
    }

    pub fn rect(self, on_page: Rect) -> Rect {
        let Rect { x0, y0, x1, y1 } = on_page;
        if self == Self::Horizontal { on_page } else { Rect::new(-y1, x0, -y0, x1) }
    }

    /// The sign of y that points from a left or a bottom axis into its plot. It also turns y into a position on the
    /// other axis.
    pub fn usual_inward(self) -> f64 {
        if self == Self::Horizontal { -1.0 } else { 1.0 }
    }
}

/// A stretch along an axis.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

impl Span {
    pub fn along(rect: Rect) -> Self {
        Self { start: rect.x0, end: rect.x1 }
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    pub fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    /// How far outside it a place lies, or 0.
    pub fn distance(self, place: f64) -> f64 {
        (self.start - place).max(place - self.end).max(0.0)
    }

    pub fn overlap(self, other: Self) -> f64 {
        (self.end.min(other.end) - self.start.max(other.start)).max(0.0)
    }

    /// Whether both ends are within `slack` of the other's.
    pub fn matches(self, other: Self, slack: f64) -> bool {
        (self.start - other.start).abs() <= slack && (self.end - other.end).abs() <= slack
    }
}
