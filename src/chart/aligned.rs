//! Texts that line up in a row or a column.

use std::collections::HashSet;

use super::frame::Direction;
use crate::scale;
use crate::scene::Text;

/// Labels of one axis line up to within this share of their height.
const ALIGNMENT: f64 = 0.5;
/// Past this many texts in one band, the next band must bring as many new ones, or a cloud of text would make a
/// set for each of its members.
const CROWD: usize = 30;

/// The sets of texts of one size and slant that line up in a direction, by their middles or by either side.
pub fn sets(texts: &[Text], direction: Direction) -> Vec<Vec<usize>> {
    let slant = |text: &Text| match (2.0 * text.angle).sin_cos() {
        (sin, cos) if sin.abs() < 0.25 => i8::from(cos < 0.0),
        (sin, _) => 2 + i8::from(sin > 0.0),
    };
    let mut sets = Vec::new();
    let mut seen = HashSet::new();
    for side in [0.0, 0.5, 1.0] {
        let key = |index: usize| {
            let bounds = direction.rect(texts[index].bounds());
            (slant(&texts[index]), bounds.y0 + side * bounds.height(), index)
        };
        // Text that is written along the axis lines up by its middle alone.
        let across = |index: &usize| side == 0.5 || slant(&texts[*index]) != direction as i8;
        // Text with no height is like no other text, not even itself.
        let mut keys: Vec<_> =
            (0..texts.len()).filter(|&index| texts[index].height.is_normal()).filter(across).map(key).collect();
        keys.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut end = 0;
        for (start, &(slant, place, index)) in keys.iter().enumerate() {
            let slack = ALIGNMENT
                * texts[index].height
                * if slant > 1 {
                    2.0
                } else if side != 0.5 && texts[index].confidence < 1.0 {
                    1.5
                } else {
                    1.0
                };
            let reach = start + keys[start..].partition_point(|it| it.0 == slant && it.1 - place <= slack);
            if reach <= end || reach - start > CROWD && reach - end < end.saturating_sub(start) {
                continue;
            }
            end = reach;
            let mut rest: Vec<usize> = keys[start..end].iter().map(|it| it.2).collect();
            rest.sort_unstable();
            while rest.len() >= 2 {
                let height = scale::median(rest.iter().map(|&it| texts[it].height));
                let alike = |it: &usize| {
                    (texts[*it].height / height).ln().abs() <= if texts[*it].confidence < 1.0 { 0.3 } else { 0.2 }
                };
                let members: Vec<usize>;
                (members, rest) = rest.into_iter().partition(alike);
                if members.len() >= 2 && seen.insert(members.clone()) {
                    sets.push(members);
                }
            }
        }
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_with_no_height_lines_up_with_nothing() {
        let text = |(x, height): (f64, f64)| Text {
            string: "1".into(),
            centre: (x, 50.0).into(),
            length: height,
            height,
            angle: 0.0,
            confidence: 1.0,
            digit_confidence: 1.0,
            runners_up: Vec::new(),
        };
        let texts = [(0.0, 0.0), (20.0, 0.0), (40.0, 9.0), (60.0, 9.0)].map(text);
        assert_eq!(sets(&texts, Direction::Horizontal), [[2, 3]]);
    }
}
