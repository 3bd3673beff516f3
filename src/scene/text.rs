//! Lines of text.

use kurbo::{Point, Rect, TranslateScale, Vec2};
use serde::{Deserialize, Serialize};

use crate::stats::median;

/// One line of text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// What it says, with `10^3` for a raised exponent.
    pub string: String,
    /// Midway along the line, and midway between its baseline and the top of a capital letter.
    pub centre: Point,
    /// Its extent along the line.
    pub length: f64,
    /// The height of a capital letter.
    pub height: f64,
    /// The direction of writing in radians, clockwise from rightward.
    pub angle: f64,
    /// From 0 to 1, and exactly 1 only for text that the file spells out.
    pub confidence: f64,
    /// The same of its digits alone, whatever the letters and the punctuation around them.
    pub digit_confidence: f64,
    /// Other readings of the same pixels, likeliest first.
    pub runners_up: Vec<String>,
}

impl Text {
    /// Whether the file spells it out, so that it cannot have been misread.
    pub fn is_exact(&self) -> bool {
        self.confidence == 1.0
    }

    /// Whether it is neither level nor upright.
    pub fn is_slanted(&self) -> bool {
        (2.0 * self.angle).sin().abs() > 0.25
    }

    /// Whether it is written the same way as another line.
    pub fn is_parallel(&self, other: &Self) -> bool {
        self.direction().dot(other.direction()) > 0.98
    }

    /// Moves and scales it.
    pub fn transform(&mut self, by: TranslateScale) {
        (self.centre, self.length, self.height) = (by * self.centre, by.scale * self.length, by.scale * self.height);
    }

    /// The unit vector along the line.
    pub fn direction(&self) -> Vec2 {
        if self.angle == 0.0 { Vec2::new(1.0, 0.0) } else { Vec2::from_angle(self.angle) }
    }

    /// Where the line starts and ends.
    pub fn ends(&self) -> [Point; 2] {
        let half = self.direction() * self.length / 2.0;
        [self.centre - half, self.centre + half]
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        let Vec2 { x, y } = self.direction();
        let width = x.abs() * self.length + y.abs() * self.height;
        let height = y.abs() * self.length + x.abs() * self.height;
        Rect::from_center_size(self.centre, (width, height))
    }
}

/// The middle height of the text, but for the specks and rough lines that only pass for it.
pub fn usual_height(texts: &[Text]) -> f64 {
    let least = if texts.iter().filter(|text| text.confidence > 0.3).count() >= 3 { 0.3 } else { 0.0 };
    median(texts.iter().filter(|text| text.confidence >= least).map(|text| text.height))
}
