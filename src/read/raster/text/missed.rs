//! Recovers tick labels that the detector missed or boxed badly, such as a lone `1`, which is only a stroke.
//!
//! Two numbers in a row or a column predict the position and value of their neighbours. OCR runs at each such position,
//! and its result is kept only if it is the predicted value.

use image::GrayImage;
use kurbo::Vec2;

use super::{crop, recognise};
use crate::label::{spoken, value_of};
use crate::read::ReadError;
use crate::scene::Text;
use crate::stats::disparity;

/// Each round reaches one label further.
const ROUNDS: usize = 3;
/// A picture with more numbers than this is a table or an annotated grid.
const MOST_NUMBERS: usize = 400;
const SURE: f64 = 0.6;

/// The offset from one number to another, if they line up by their middles or their ends.
fn step(from: &Text, to: &Text) -> Option<Vec2> {
    let (offset, slack) = (to.centre - from.centre, 0.4 * from.height);
    let alike = from.angle == to.angle && disparity(from.height, to.height) < 0.25;
    let in_column = offset.x.abs() < slack
        || from.angle == 0.0 && (offset.x.abs() - (to.length - from.length).abs() / 2.0).abs() < slack;
    (alike && (offset.y.abs() < slack && offset.x > from.height || in_column && offset.y > from.height))
        .then_some(offset)
}

/// The predicted box and value of the label `share` of the way from `a` to `b`. A share outside 0 to 1 extrapolates.
fn expected((a, from): (&Text, f64), (b, to): (&Text, f64), share: f64) -> (Text, f64) {
    let value = from + (to - from) * share;
    let near = if share < 0.5 { a } else { b };
    let characters = |value: f64| spoken(value).len() as f64;
    // Labels with fixed decimals differ in length only by their integer parts.
    let padded = a.string.contains('.') && b.string.contains('.') && near.string.ends_with('0');
    let [own, theirs] =
        [value, if share < 0.5 { from } else { to }].map(|it| characters(if padded { it.trunc() } else { it }));
    let length = (near.length + (own - theirs) * 0.68 * near.height).max(0.75 * near.height);
    let mut centre = a.centre.lerp(b.centre, share);
    if (b.centre.y - a.centre.y).abs() > near.height {
        // Columns of numbers are usually right-aligned.
        centre.x = near.centre.x + if near.angle == 0.0 { (near.length - length) / 2.0 } else { 0.0 };
    }
    (Text { centre, length, height: a.height.midpoint(b.height), ..near.clone() }, value)
}

/// Adds the recovered numbers to `lines`, replacing any line at the same position.
pub fn find(page: &GrayImage, lines: &mut Vec<Text>) -> Result<(), ReadError> {
    let mut tried: Vec<Text> = Vec::new();
    for _ in 0..ROUNDS {
        let numbers: Vec<(&Text, f64)> =
            lines.iter().filter(|it| it.confidence > SURE).filter_map(|it| Some((it, value_of(&it.string)?))).collect();
        let (mut places, mut values) = (Vec::new(), Vec::new());
        for &a in numbers.iter().filter(|_| numbers.len() <= MOST_NUMBERS) {
            let nearest = |is_row: bool| {
                let steps = numbers
                    .iter()
                    .filter_map(|b| Some((*b, step(a.0, b.0).filter(|it| (it.x > it.y) == is_row)?.hypot())));
                steps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0).filter(|b| b.1 != a.1)
            };
            for (place, value) in [true, false]
                .into_iter()
                .filter_map(nearest)
                .flat_map(|b| [-1.0, 0.5, 2.0].map(|share| expected(a, b, share)))
            {
                let is_there = |other: &Text| {
                    other.bounds().inflate(0.2 * other.height, 0.2 * other.height).contains(place.centre)
                };
                let settled = lines.iter().any(|it| {
                    is_there(it)
                        && (it.confidence > 0.9 && value_of(&it.string).is_some() || it.length > 2.5 * place.length)
                });
                if !settled && !tried.iter().any(is_there) && crop::has_ink(page, &place) {
                    tried.push(place.clone());
                    places.push(place);
                    values.push(value);
                }
            }
        }
        recognise::read(page, &mut places)?;
        let is_expected = |(place, value): &(Text, f64)| {
            place.confidence > SURE
                && value_of(&place.string).is_some_and(|it| (it - value).abs() <= 1e-9 * value.abs() + 1e-12)
        };
        let found: Vec<Text> = places.into_iter().zip(values).filter(is_expected).map(|it| it.0).collect();
        if found.is_empty() {
            break;
        }
        lines.retain(|line| {
            !found.iter().any(|it| it.bounds().contains(line.centre) || line.bounds().contains(it.centre))
        });
        lines.extend(found);
    }
    Ok(())
}
