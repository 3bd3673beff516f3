//! The multiplier or the shift that is printed at the end of an axis.

use super::number::parse;
use super::plain;

/// The text at an axis's end that scales and shifts all its labels, such as `1e6`, `×10^3` or `1e-3+2.5e2`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offset {
    /// Multiplies each label.
    pub factor: f64,
    /// Added after multiplying.
    pub shift: f64,
}

impl Offset {
    /// Leaves labels as they are.
    pub const NONE: Self = Self { factor: 1.0, shift: 0.0 };

    /// `None` for any other text, a plain number included.
    pub fn parse(text: &str) -> Option<Self> {
        let text = plain(text).replace(' ', "");
        let text = text.trim_start_matches('(').trim_end_matches(')');
        let signed = |&(at, char): &(usize, char)| "+-".contains(char) && !text[..at].ends_with(['e', 'E', '^']);
        let (factor, shift) = text.split_at(text.char_indices().find(signed).map_or(text.len(), |(at, _)| at));
        let bare = |part: &str| parse(part, '.').filter(|it| it.suffix.is_empty()).map(|it| it.value);
        let factor = match factor.trim_start_matches(['×', 'x', '·']) {
            "" if shift.starts_with('+') || shift.contains(['e', '^']) => 1.0,
            power if power.starts_with("1e") || power.starts_with("10^") => bare(power)?,
            _ => return None,
        };
        Some(Self { factor, shift: if shift.is_empty() { 0.0 } else { bare(shift)? } })
    }
}
