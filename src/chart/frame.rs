//! Coordinates in which horizontal and vertical axes look alike.

use kurbo::Rect;

use crate::scene::Side;

/// The way that an axis runs. In its frame, x is along it (rightward or upward) and y is across it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Horizontal,
    Vertical,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// That of an axis on one side of its plot, and the sign of its frame's y that points into the plot.
    pub fn of(side: Side) -> (Self, f64) {
        match side {
            Side::Bottom => (Self::Horizontal, -1.0),
            Side::Top => (Self::Horizontal, 1.0),
            Side::Left => (Self::Vertical, 1.0),
            Side::Right => (Self::Vertical, -1.0),
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Horizontal { Self::Vertical } else { Self::Horizontal }
    }

    pub fn rect(self, on_page: Rect) -> Rect {
        let Rect { x0, y0, x1, y1 } = on_page;
        if self == Self::Horizontal { on_page } else { Rect::new(-y1, x0, -y0, x1) }
    }

    /// A box of this frame as it lies on the page.
    pub fn on_page(self, own: Rect) -> Rect {
        if self == Self::Horizontal { own } else { Rect::new(own.y0, -own.x1, own.y1, -own.x0) }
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

    pub fn across(rect: Rect) -> Self {
        Self { start: rect.y0, end: rect.y1 }
    }

    /// Between two places, in either order.
    pub fn joining(a: f64, b: f64) -> Self {
        Self { start: a.min(b), end: a.max(b) }
    }

    /// As it is if `sign` is 1, and mirrored if it is -1.
    pub fn facing(self, sign: f64) -> Self {
        Self::joining(self.start * sign, self.end * sign)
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

    /// The room between it and another, or 0.
    pub fn gap(self, other: Self) -> f64 {
        (self.start - other.end).max(other.start - self.end).max(0.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn overlap(self, other: Self) -> f64 {
        (self.end.min(other.end) - self.start.max(other.start)).max(0.0)
    }

    /// Whether both ends are within `slack` of the other's.
    pub fn matches(self, other: Self, slack: f64) -> bool {
        (self.start - other.start).abs() <= slack && (self.end - other.end).abs() <= slack
    }
}
