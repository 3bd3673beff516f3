//! Lines of text.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Rect, TranslateScale, Vec2};
use serde::{Deserialize, Serialize};

use super::Role;
use crate::stats::median;

/// The placeholder in OCR text for a word that cannot be read, such as one in an unsupported script.
pub const UNREAD_WORD: char = char::REPLACEMENT_CHARACTER;
/// Follows [`UNREAD_WORD`] if the script runs from right to left. It is Unicode's invisible right-to-left mark.
pub const RIGHT_TO_LEFT_WORD: char = '\u{200f}';
/// Follows [`UNREAD_WORD`] where labels are printed over each other. It is Unicode's invisible word joiner.
pub const OVERPRINTED: char = '\u{2060}';
/// The height of a capital letter in common fonts, in ems.
pub const CAPITAL: f64 = 0.71;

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
    /// The OCR confidence from 0 to 1. It is exactly 1 only for text that the file stores as characters.
    pub confidence: f64,
    /// The confidence of the digits alone, ignoring the letters and punctuation around them.
    pub digit_confidence: f64,
    /// Alternative OCR readings, likeliest first.
    pub runners_up: Vec<String>,
    /// What it is for, if the file's markup or the layout network says.
    pub role: Option<Role>,
}

impl Text {
    /// An empty line that fills `bounds`: horizontal, or reading upward if the box is tall and narrow.
    pub fn in_box(bounds: Rect, height: f64) -> Self {
        let is_upright = bounds.height() > bounds.width().max(1.5 * height);
        let (length, angle) = if is_upright { (bounds.height(), -FRAC_PI_2) } else { (bounds.width(), 0.0) };
        Self { centre: bounds.center(), length, height, angle, ..Self::default() }
    }

    /// Whether a point lies on it.
    pub fn contains(&self, point: Point) -> bool {
        let (offset, direction) = (point - self.centre, self.direction());
        offset.dot(direction).abs() <= self.length / 2.0 && offset.cross(direction).abs() <= self.height / 2.0
    }

    /// Whether the file stores it as characters, so that OCR cannot have misread it.
    pub fn is_exact(&self) -> bool {
        self.confidence == 1.0
    }

    /// Whether it may be a round marker that OCR read as a letter.
    pub fn may_be_marker(&self) -> bool {
        !self.is_exact() && matches!(self.string.as_str(), "O" | "o")
    }

    /// Whether it has letters of Hebrew, Arabic or a script akin to them.
    pub fn is_right_to_left(&self) -> bool {
        self.string.contains(|it| matches!(it, RIGHT_TO_LEFT_WORD | '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}'))
    }

    /// Whether it is neither horizontal nor vertical.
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

    /// Its axis-aligned bounding box.
    pub fn bounds(&self) -> Rect {
        let Vec2 { x, y } = self.direction();
        let width = x.abs() * self.length + y.abs() * self.height;
        let height = y.abs() * self.length + x.abs() * self.height;
        Rect::from_center_size(self.centre, (width, height))
    }
}

/// The median text height. Low-confidence OCR lines are mostly noise, and are ignored if there are enough others.
pub fn usual_height(texts: &[Text]) -> f64 {
    let least = if texts.iter().filter(|text| text.confidence > 0.3).count() >= 3 { 0.3 } else { 0.0 };
    median(texts.iter().filter(|text| text.confidence >= least).map(|text| text.height))
}
