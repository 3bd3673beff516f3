//! Whether a printed value that disagrees with its mark may only have been misread.

use super::printed::{PrintedValue, PrintedValues};
use crate::label::Stated;

/// A label this sure has no wrong digit, though its decimal point may be lost.
const SUREST: f64 = 0.995;

/// Digits that the recogniser takes for one another.
const LOOK_ALIKE: [&str; 12] = ["17", "14", "38", "35", "56", "58", "68", "08", "89", "06", "09", "27"];

/// What a lost or an invented decimal point or thousands mark does to a value.
const SHIFTS: [f64; 7] = [1.0, 0.1, 0.01, 10.0, 100.0, 1e3, 1e-3];

/// So many labels crowd each other.
const MANY: usize = 10;

/// What a group of digits counts up to.
const GROUP: f64 = 1000.0;

/// The label with one digit taken for its look-alike, or left out, in each way.
fn slips(label: &str) -> impl Iterator<Item = String> {
    label.char_indices().filter(|it| it.1.is_ascii_digit()).flat_map(move |(at, digit)| {
        let others =
            LOOK_ALIKE.iter().filter(move |pair| pair.contains(digit)).map(move |pair| pair.replace(digit, ""));
        others.chain([String::new()]).map(move |other| [&label[..at], &other, &label[at + 1..]].concat())
    })
}

impl PrintedValues<'_> {
    /// Whether a slip of the recogniser would make the label agree with its mark. It must then agree closely, or one of
    /// the many slips would excuse any label.
    pub fn may_be_misread(&self, claim: &PrintedValue) -> bool {
        if claim.is_unsure() || claim.confidence == 1.0 {
            return claim.is_unsure();
        }
        // Digits of a label are lost or gained where it runs into its neighbour.
        let lost = self.usual_digits - claim.digits();
        let is_cut = lost.abs() > 1.0 || lost > 0.0 && claim.drawn.abs() * self.factor > 4.0 * claim.stated.value.abs();
        let is_shifted = SHIFTS.iter().any(|by| self.miss_at(claim, self.factor * by) <= 0.4 * self.slack);
        let agrees = |stated| self.miss_at(&PrintedValue { stated, ..*claim }, self.factor) <= 0.25 * self.slack;
        // Digits that are grouped by spaces come apart.
        let is_piece = claim.stated.value.abs() < GROUP && claim.drawn.abs() * self.factor >= GROUP;
        // A digit that stands apart, or a letter that does, is a piece of the number.
        let is_torn = claim.label.contains(' ')
            && !claim.stated.words.is_empty()
            && (claim.stated.words.chars().filter(|it| it.is_alphabetic()).nth(1).is_none()
                || claim.stated.words.rsplit(' ').next().is_some_and(|it| it.parse::<u8>().is_ok()));
        // Two labels that touch, or one without its decimal point, give a value far beyond every mark.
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
            || claim.confidence < SUREST && slips(claim.label).filter_map(|it| Stated::find(&it)).any(agrees)
    }
}
