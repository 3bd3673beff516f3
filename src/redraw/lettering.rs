//! Fonts, text measurement and number formatting for the redrawn chart.

use std::ops::Range;
use std::sync::LazyLock;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

use crate::read::vector::svg::Font;

use crate::stats::tidy;

/// Metric-compatible fonts, so that a browser lays out the text at the widths measured here.
const FAMILY: &str = "Liberation Sans, Arial, Helvetica, sans-serif";
/// plotters treats a font size as a line height, and divides it by this to get the SVG's `font-size`.
const LINE_TO_EM: f64 = 1.24;
/// From one line of text to the next, in ems.
const LEADING: f64 = 1.35;

pub const INK: RGBColor = RGBColor(34, 34, 34);
pub const LABEL: TextSize = TextSize(14.0);
pub const AXIS_TITLE: TextSize = TextSize(16.0);
pub const TITLE: TextSize = TextSize(20.0);

/// The width of a character in ems, if the embedded font has it.
pub fn advance(char: char) -> Option<f64> {
    static FONT: LazyLock<Font> = LazyLock::new(Font::default);
    static TABLES: LazyLock<(Charmap, GlyphMetrics)> = LazyLock::new(|| {
        let font = FontRef::new(FONT.0.as_bytes()).expect("an embedded font");
        (font.charmap(), font.glyph_metrics(Size::new(1.0), LocationRef::default()))
    });
    let (glyphs, metrics) = &*TABLES;
    metrics.advance_width(glyphs.map(char)?).map(f64::from)
}

/// A font size, in pixels per em.
#[derive(Clone, Copy)]
pub struct TextSize(f64);

impl TextSize {
    pub fn style(self, across: HPos, down: VPos) -> TextStyle<'static> {
        (FAMILY, self.0 * LINE_TO_EM).into_font().color(&INK).pos(Pos::new(across, down))
    }

    pub fn line_height(self) -> i32 {
        (LEADING * self.0).round() as i32
    }

    pub fn width(self, text: &str) -> i32 {
        // Characters missing from the font are mostly East Asian, and one em wide.
        (self.0 * text.chars().map(|char| advance(char).unwrap_or(1.0)).sum::<f64>()).ceil() as i32
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
        texts.into_iter().map(|text| self.width(text.as_ref())).max().unwrap_or(0)
    }

    /// The text in lines that are at most `room` wide, unless a single word is wider.
    pub fn wrap(self, text: &str, room: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        lines
    }
}

/// Magnitudes outside this range have too many zeros to count, and are written with an exponent.
pub const PLAIN: Range<f64> = 1e-6..1e15;

/// How the numbers of one axis are written.
#[derive(Clone, Copy, Default)]
pub struct Notation {
    pub percent: bool,
    /// Whether to use thousands separators, which years must not get.
    pub grouped: bool,
}

impl Notation {
    /// The notation for numbers whose magnitude is at most `largest`.
    pub fn new(largest: f64, percent: bool) -> Self {
        Self { percent, grouped: largest >= 10_000.0 }
    }

    /// Formats a number with at least `decimals` decimal places.
    pub fn write(self, number: f64, decimals: usize) -> String {
        let (number, unit) = (tidy(number), if self.percent { "%" } else { "" });
        if number != 0.0 && !PLAIN.contains(&number.abs()) {
            return format!("{number:e}{unit}");
        }
        let digits = number.abs().to_string();
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let mut text = String::from(if number < 0.0 { "−" } else { "" });
        for (at, digit) in whole.chars().enumerate() {
            text.extend((self.grouped && at > 0 && (whole.len() - at) % 3 == 0).then_some(','));
            text.push(digit);
        }
        let point = if fraction.is_empty() && decimals == 0 { "" } else { "." };
        format!("{text}{point}{fraction:0<decimals$}{unit}")
    }
}
