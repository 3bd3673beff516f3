//! Joins glyphs, in drawing order, into lines of text.

use kurbo::{Point, Vec2};

use crate::scene::{CAPITAL, Role, Text};
use crate::stats::between;

/// A wider gap than this, in ems, is a space.
const SPACE: f64 = 0.2;

/// One drawn glyph.
pub struct Glyph<'a> {
    pub text: &'a str,
    /// The glyph's origin on the baseline.
    pub origin: Point,
    /// The direction of writing, one em long.
    pub em: Vec2,
    /// The advance width, in ems.
    pub advance: f64,
    /// How the file groups this glyph with the previous one.
    pub bond: GlyphJoin,
    /// The role of the text, if an SVG id or class gives it.
    pub role: Option<Role>,
}

/// What the file says about whether a glyph continues the text of the previous one.
#[derive(Clone, Copy, PartialEq)]
pub enum GlyphJoin {
    /// Both are in the same SVG `text` element.
    Together,
    /// Only position can tell: PDF groups glyphs arbitrarily, and some SVGs have one element per glyph.
    Unknown,
    /// The glyph starts a new SVG `text` element.
    Apart,
    /// The `Glyph` is a whole line of known text and extent, as recovered from matplotlib's comments.
    Whole,
}

/// The line of text that glyphs are being added to.
struct OpenLine {
    string: String,
    origin: Point,
    direction: Vec2,
    size: f64,
    /// Distances from `origin` to the end of the last glyph, and to the end of the last one that is not a space.
    pen: f64,
    end: f64,
    raised: bool,
    role: Option<Role>,
}

/// Includes the zero-width space, with which Highcharts marks a line break.
fn is_blank(text: &str) -> bool {
    text.chars().all(|char| char.is_whitespace() || char == '\u{200b}')
}

impl OpenLine {
    /// Appends the glyph and returns true if its position continues the line.
    fn take(&mut self, glyph: &Glyph) -> bool {
        let (offset, size) = (glyph.origin - self.origin, glyph.em.hypot());
        let start = offset.dot(self.direction);
        let (gap, rise) = ((start - self.pen) / self.size, offset.cross(self.direction) / self.size);
        let smaller = (0.5..0.92).contains(&(size / self.size));
        let raised = smaller && (0.15..0.75).contains(&rise);
        let lowered = smaller && (-0.45..-0.08).contains(&rise);
        let digits = self.string.ends_with(|it: char| it.is_ascii_digit())
            && glyph.text.starts_with(|it: char| it.is_ascii_digit());
        let gaps = match (glyph.bond, raised || lowered) {
            (GlyphJoin::Whole, _) => return false,
            (GlyphJoin::Together, _) => -0.6..0.75,
            (_, true) => -0.3..0.45,
            // Adjacent tick labels may nearly touch, so a gap as wide as a space between two digits ends the line.
            (GlyphJoin::Unknown, false) => -0.3..if digits { 0.2 } else { 0.45 },
            (GlyphJoin::Apart, false) if self.raised => -0.1..0.3,
            (GlyphJoin::Apart, false) => return false,
        };
        let parallel = glyph.em.dot(self.direction) > 0.999 * size;
        let after_spaces = (start - self.end) / self.size;
        if !(parallel && gaps.contains(&gap) && after_spaces < 1.4 && (rise.abs() < 0.15 || raised || lowered)) {
            return false;
        }
        self.pen = start + glyph.advance * size;
        if is_blank(glyph.text) {
            return true;
        }
        if raised && !self.raised {
            self.string.push('^');
        } else if after_spaces > SPACE && !raised {
            self.string.push(' ');
        }
        self.string.push_str(glyph.text);
        (self.raised, self.end) = (raised, self.end.max(self.pen));
        true
    }

    fn finish(self) -> Text {
        let height = CAPITAL * self.size;
        let up = Vec2::new(self.direction.y, -self.direction.x);
        Text {
            string: self.string,
            centre: self.origin + self.direction * self.end / 2.0 + up * height / 2.0,
            length: self.end,
            height,
            angle: self.direction.angle(),
            confidence: 1.0,
            digit_confidence: 1.0,
            runners_up: Vec::new(),
            role: self.role,
        }
    }
}

/// Collects glyphs into lines.
#[derive(Default)]
pub struct Typesetter {
    done: Vec<Text>,
    line: Option<OpenLine>,
}

impl Typesetter {
    pub fn add(&mut self, glyph: &Glyph) {
        let size = glyph.em.hypot();
        if !size.is_normal() || !glyph.origin.is_finite() || self.line.as_mut().is_some_and(|line| line.take(glyph)) {
            return;
        }
        self.done.extend(self.line.take().map(OpenLine::finish));
        if !is_blank(glyph.text) {
            let (string, end) = (glyph.text.to_owned(), glyph.advance * size);
            let (origin, direction, role) = (glyph.origin, glyph.em / size, glyph.role);
            self.line = Some(OpenLine { string, origin, direction, size, pen: end, end, raised: false, role });
        }
        self.done.extend(self.line.take_if(|_| glyph.bond == GlyphJoin::Whole).map(OpenLine::finish));
    }

    pub fn finish(mut self) -> Vec<Text> {
        self.done.extend(self.line.map(OpenLine::finish));
        self.done
    }

    /// How many lines have been started.
    pub fn count(&self) -> usize {
        self.done.len() + usize::from(self.line.is_some())
    }
}

/// Joins each `10` with its exponent, as `10^3`, where a tool such as CERN's ROOT draws them as separate texts.
pub fn raise_exponents(texts: &mut Vec<Text>) {
    let is_whole = |text: &Text| text.string.trim_start_matches(['-', '−']).parse::<u8>().is_ok();
    let mut small: Vec<(f64, usize)> =
        (0..texts.len()).filter(|&it| is_whole(&texts[it])).map(|it| (texts[it].ends()[0].x, it)).collect();
    small.sort_by(|a, b| a.0.total_cmp(&b.0));
    for index in 0..texts.len() {
        let (base, [start, end]) = (&texts[index], texts[index].ends());
        let is_raised = |&&(_, other): &&(f64, usize)| {
            let (exponent, offset) = (&texts[other], (texts[other].ends()[0] - end) / base.height);
            let rise = offset.cross(base.direction());
            exponent.height < 0.92 * base.height
                && (0.2..1.0).contains(&rise)
                && offset.dot(base.direction()).abs() < 0.6
        };
        let near = if base.string.ends_with("10") {
            between(&small, |it| it.0, end.x - base.height, end.x + base.height)
        } else {
            &[]
        };
        if let Some(&(_, other)) = near.iter().find(is_raised) {
            let (exponent, length) =
                (std::mem::take(&mut texts[other].string), texts[index].length + texts[other].length);
            let base = &mut texts[index];
            (base.string, base.centre, base.length) =
                (format!("{}^{exponent}", base.string), start + base.direction() * length / 2.0, length);
        }
    }
    texts.retain(|text| !text.string.is_empty());
}

/// Drops each text that repeats an earlier one in the same place, as happens with a halo or a shadow.
pub fn remove_halos(texts: &mut Vec<Text>) {
    let mut seen = std::collections::HashSet::new();
    texts.retain(|text| {
        let cell = |coordinate: f64| (coordinate / text.height * 2.0).round() as i64;
        seen.insert((text.string.clone(), cell(text.centre.x), cell(text.centre.y)))
    });
}
