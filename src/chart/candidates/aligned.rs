//! Texts that line up in a row or a column.

use std::collections::HashSet;

use crate::chart::frame::{Direction, Span};
use crate::scene::{Role, Side, Text};
use crate::stats::{disparity, median};

/// The labels of one axis are aligned to within this fraction of the text height.
const ALIGNMENT: f64 = 0.5;
/// A band of more texts than this must be at least half new. Otherwise scattered text would yield one large band per
/// text.
const CROWD: usize = 30;
/// With more texts than this, `CROWD_IN_A_CLOUD` replaces `CROWD`.
const CLOUD: usize = 3000;
const MIDDLE: f64 = 0.5;
/// Multipliers of `ALIGNMENT`. OCR locates a line's ends less well than its middle, and slanted lines worst.
const AT_ENDS: f64 = 1.5;
const LOOSEST: f64 = 2.0;
/// The relative difference in height allowed within one font size: `(exact text, OCR text)`.
const SAME_SIZE: (f64, f64) = (0.2, 0.3);
/// The stricter `CROWD` for scenes with very many texts.
const CROWD_IN_A_CLOUD: usize = 3;

/// The orientation of a text. Only texts of one orientation are grouped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Level,
    Upright,
    Rising,
    Falling,
}

impl Turn {
    fn of(text: &Text) -> Self {
        let (sin, cos) = (2.0 * text.angle).sin_cos();
        match text.is_slanted() {
            false if cos < 0.0 => Self::Upright,
            false => Self::Level,
            true if sin > 0.0 => Self::Falling,
            true => Self::Rising,
        }
    }
}

/// The sets of texts of one size and orientation that are aligned along `direction`, by centre or by either edge.
pub fn sets(texts: &[Text], among: &[usize], direction: Direction) -> Vec<Vec<usize>> {
    let mut seen = HashSet::new();
    let bands = [0.0, MIDDLE, 1.0].into_iter().flat_map(|side| bands(texts, among, direction, side));
    bands.flat_map(|band| by_height(texts, band)).filter(|set| seen.insert(set.clone())).collect()
}

/// The texts whose role is tick label on `side`, except those whose inner edge is far from the median.
///
/// This catches slanted labels of different lengths, which are too loosely aligned for `bands`.
pub fn named(texts: &[Text], among: &[usize], side: Side) -> Option<Vec<usize>> {
    let (direction, inward) = Direction::of(side);
    let edge = |index: usize| Span::across(direction.rect(texts[index].bounds())).facing(inward).end;
    let is_named = |text: &Text| text.role == Some(Role::Tick(Some(side))) && text.height.is_normal();
    let mut named: Vec<usize> = among.iter().copied().filter(|&index| is_named(&texts[index])).collect();
    let usual = median(named.iter().copied().map(edge));
    // An axis title under horizontal labels can be misclassified as one of them, so be strict there.
    let looseness = |text: &Text| if text.is_slanted() || direction == Direction::Vertical { LOOSEST } else { 1.0 };
    named.retain(|&index| (edge(index) - usual).abs() < looseness(&texts[index]) * texts[index].height);
    (named.len() > 1).then_some(named)
}

/// Groups of texts with about the same y in the axis frame. `side` picks the y: 0 or 1 for an edge, 0.5 for the centre.
fn bands(texts: &[Text], among: &[usize], direction: Direction, side: f64) -> Vec<Vec<usize>> {
    let key = |(index, text): (usize, &Text)| {
        let bounds = direction.rect(text.bounds());
        (Turn::of(text), bounds.y0 + side * bounds.height(), index)
    };
    // A zero height makes `disparity` NaN, so `by_height` would never finish.
    let keys = among.iter().map(|&index| (index, &texts[index])).filter(|it| it.1.height.is_normal()).map(key);
    // Text written along the axis is aligned by its centre only.
    let along = if direction == Direction::Horizontal { Turn::Level } else { Turn::Upright };
    let mut keys: Vec<_> = keys.filter(|key| side == MIDDLE || key.0 != along).collect();
    keys.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let crowd = if among.len() > CLOUD { CROWD_IN_A_CLOUD } else { CROWD };
    let (mut bands, mut end) = (Vec::new(), 0);
    for (start, &(turn, place, index)) in keys.iter().enumerate() {
        let text = &texts[index];
        let looseness = if text.is_slanted() {
            LOOSEST
        } else if side != MIDDLE && !text.is_exact() {
            AT_ENDS
        } else {
            1.0
        };
        let slack = ALIGNMENT * text.height * looseness;
        let reach = start + keys[start..].partition_point(|it| it.0 == turn && it.1 - place <= slack);
        if reach > end && (reach - start <= crowd || reach - end >= end.saturating_sub(start)) {
            end = reach;
            bands.push(keys[start..end].iter().map(|it| it.2).collect());
        }
    }
    bands
}

/// Splits texts into sets of one font size, dropping sets of one.
fn by_height(texts: &[Text], mut rest: Vec<usize>) -> Vec<Vec<usize>> {
    rest.sort_unstable();
    let mut sets = Vec::new();
    while rest.len() > 1 {
        let height = median(rest.iter().map(|&it| texts[it].height));
        let is_alike =
            |text: &Text| disparity(text.height, height) <= if text.is_exact() { SAME_SIZE.0 } else { SAME_SIZE.1 };
        let members: Vec<usize> = rest.extract_if(.., |it| is_alike(&texts[*it])).collect();
        sets.extend((members.len() > 1).then_some(members));
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_of_a_cloud_is_in_few_sets() {
        // Each is a twentieth of its height below the last, so it lines up with the next ten.
        let text = |at: i32| Text {
            centre: (f64::from(at) * 30.0, f64::from(at) / 2.0).into(),
            length: 20.0,
            height: 10.0,
            confidence: 1.0,
            ..Text::default()
        };
        let texts: Vec<Text> = (0..4000).map(text).collect();
        let members: usize =
            sets(&texts, &Vec::from_iter(0..texts.len()), Direction::Horizontal).iter().map(Vec::len).sum();
        assert!((texts.len()..3 * texts.len()).contains(&members), "{members}");
    }

    #[test]
    fn text_with_no_height_lines_up_with_nothing() {
        let text =
            |(x, height): (f64, f64)| Text { centre: (x, 50.0).into(), length: height, height, ..Text::default() };
        let texts = [(0.0, 0.0), (20.0, 0.0), (40.0, 9.0), (60.0, 9.0)].map(text);
        assert_eq!(sets(&texts, &Vec::from_iter(0..texts.len()), Direction::Horizontal), [[2, 3]]);
    }
}
