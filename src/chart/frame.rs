//! The axis frame: coordinates in which the same code handles horizontal and vertical axes.

use kurbo::Rect;

use crate::scene::Side;

/// The direction of an axis. In its frame, x runs along the axis (rightward or upward on the page) and y across it
/// (downward or rightward).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Horizontal,
    Vertical,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// The direction of the axis on a side of a plot, and the sign of y that points from that axis into the plot.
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

    /// Converts a box from page coordinates to this frame.
    pub fn rect(self, on_page: Rect) -> Rect {
        let Rect { x0, y0, x1, y1 } = on_page;
        if self == Self::Horizontal { on_page } else { Rect::new(-y1, x0, -y0, x1) }
    }

    /// Converts a box from this frame to page coordinates.
    pub fn on_page(self, own: Rect) -> Rect {
        if self == Self::Horizontal { own } else { Rect::new(own.y0, -own.x1, own.y1, -own.x0) }
    }

    /// The sign of y that points from a left or bottom axis into its plot. Multiplying a y by it gives a position along
    /// the other axis.
    pub fn usual_inward(self) -> f64 {
        if self == Self::Horizontal { -1.0 } else { 1.0 }
    }
}

/// An interval of one coordinate, with `start <= end`.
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

    /// The span between two positions, given in either order.
    pub fn joining(a: f64, b: f64) -> Self {
        Self { start: a.min(b), end: a.max(b) }
    }

    /// Unchanged if `sign` is 1, and mirrored about zero if it is -1.
    pub fn facing(self, sign: f64) -> Self {
        Self::joining(self.start * sign, self.end * sign)
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    pub fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    /// The distance to a position, or 0 if it is inside.
    pub fn distance(self, place: f64) -> f64 {
        (self.start - place).max(place - self.end).max(0.0)
    }

    /// The distance to another span, or 0 if they overlap.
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
