//! Whether an OCR error could explain a data label that disagrees with its mark.

use super::printed::{PrintedValue, PrintedValues};
use crate::label::Stated;

/// At this OCR confidence the digits are trusted, though a decimal point may still be lost.
const SUREST: f64 = 0.995;

/// Pairs of digits that OCR confuses.
const LOOK_ALIKE: [&str; 12] = ["17", "14", "38", "35", "56", "58", "68", "08", "89", "06", "09", "27"];

/// The factors by which a lost or spurious decimal point or thousands separator changes a value.
const SHIFTS: [f64; 7] = [1.0, 0.1, 0.01, 10.0, 100.0, 1e3, 1e-3];

/// With this many data labels, neighbours may touch and be read as one.
const MANY: usize = 10;

/// A single group of digits between thousands separators is less than this.
const GROUP: f64 = 1000.0;

/// Every variant of the label with one digit dropped or replaced by a look-alike.
fn misreadings(label: &str) -> impl Iterator<Item = String> {
    label.char_indices().filter(|it| it.1.is_ascii_digit()).flat_map(move |(at, digit)| {
        let others =
            LOOK_ALIKE.iter().filter(move |pair| pair.contains(digit)).map(move |pair| pair.replace(digit, ""));
        others.chain([String::new()]).map(move |other| [&label[..at], &other, &label[at + 1..]].concat())
    })
}

impl PrintedValues<'_> {
    /// Whether a plausible OCR error explains the label's disagreement with its mark. The corrected value must agree
    /// closely, or one of the many possible corrections would excuse any label.
    pub fn may_be_misread(&self, claim: &PrintedValue) -> bool {
        if claim.is_unsure() || claim.confidence == 1.0 {
            return claim.is_unsure();
        }
        // A label that runs into its neighbour loses or gains digits.
        let lost = self.usual_digits - claim.digits();
        let is_cut = lost.abs() > 1.0 || lost > 0.0 && claim.drawn.abs() * self.factor > 4.0 * claim.stated.value.abs();
        let is_shifted = SHIFTS.iter().any(|by| self.miss_at(claim, self.factor * by) <= 0.4 * self.slack);
        let agrees = |stated| self.miss_at(&PrintedValue { stated, ..*claim }, self.factor) <= 0.25 * self.slack;
        // OCR splits a number whose thousands are separated by spaces.
        let is_piece = claim.stated.value.abs() < GROUP && claim.drawn.abs() * self.factor >= GROUP;
        // A detached digit or single letter beside the number is probably a piece of it.
        let is_torn = claim.label.contains(' ')
            && !claim.stated.words.is_empty()
            && (claim.stated.words.chars().filter(|it| it.is_alphabetic()).nth(1).is_none()
                || claim.stated.words.rsplit(' ').next().is_some_and(|it| it.parse::<u8>().is_ok()));
        // Two labels read as one, or a lost decimal point, give a value far larger than any mark.
        let is_vast = claim.stated.value.abs() > 2.0 * self.factor * self.largest && self.claims.len() >= MANY;
        let decimals = self.claims.iter().filter(|it| it.label.contains(['.', ','])).count();
        let lacks_point = 2 * decimals > self.claims.len()
            && !claim.label.contains(['.', ','])
            && [10.0, 100.0].iter().any(|by| self.miss_at(claim, self.factor * by) <= 0.05 * self.largest);
        is_cut
            || lacks_point
            || is_torn
            || is_vast
            || is_piece
            || is_shifted
            || claim.confidence < SUREST && misreadings(claim.label).filter_map(|it| Stated::find(&it)).any(agrees)
    }
}
