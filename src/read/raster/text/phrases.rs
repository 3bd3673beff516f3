//! Regroups OCR lines where the detector split one label at a space, or merged neighbouring labels.

use crate::label;
use crate::scene::Text;
use crate::stats::disparity;

/// The widest space between two words, in text heights.
const SPACE: f64 = 0.75;

/// Cuts crowded labels apart, and joins the words of one label.
pub fn regroup(texts: &[Text]) -> Vec<Text> {
    joined(texts).into_iter().flat_map(cut_apart).collect()
}

/// Joins words that are only a space apart.
fn joined(texts: &[Text]) -> Vec<Text> {
    let mut by_row: Vec<usize> = (0..texts.len()).collect();
    by_row.sort_by(|&a, &b| texts[a].centre.y.total_cmp(&texts[b].centre.y));
    let next_of = |text: &Text| {
        let reach = text.length * text.angle.sin().abs() + 12.0 * text.height * text.angle.sin().abs() + text.height;
        let first = by_row.partition_point(|&it| texts[it].centre.y < text.centre.y - reach);
        let near = by_row[first..].iter().take_while(|&&it| texts[it].centre.y < text.centre.y + reach);
        let gaps = near.filter_map(|&index| {
            let other = &texts[index];
            let offset = other.ends()[0] - text.ends()[1];
            let in_line = offset.cross(text.direction()).abs() < 0.4 * text.height && other.is_parallel(text);
            let follows =
                (other.centre - text.centre).dot(text.direction()) > 0.0 && disparity(other.height, text.height) < 0.3;
            (in_line && follows).then(|| (index, offset.dot(text.direction()) / text.height))
        });
        gaps.min_by(|a, b| a.1.total_cmp(&b.1))
    };
    let next: Vec<Option<(usize, f64)>> = texts.iter().map(next_of).collect();
    let pitch = |index: usize| next[index].map(|it| texts[it.0].centre.distance(texts[index].centre));
    // Crowded labels are close too, but their middles are evenly spaced, and those of words are not.
    let mut in_step = vec![false; texts.len()];
    for (index, after) in next.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?.0))) {
        if pitch(index).zip(pitch(after)).is_some_and(|(own, other)| disparity(own, other) < 0.06)
            && texts[index].angle == 0.0
        {
            (in_step[index], in_step[after]) = (true, true);
        }
    }
    let follower = |index: usize| next[index].filter(|it| it.1 < SPACE && !in_step[index]).map(|it| it.0);
    let mut is_follower = vec![false; texts.len()];
    (0..texts.len()).filter_map(follower).for_each(|index| is_follower[index] = true);

    let (mut phrases, mut taken) = (Vec::new(), vec![false; texts.len()]);
    for first in (0..texts.len()).filter(|&index| !is_follower[index]).chain(0..texts.len()) {
        let mut chain = Vec::new();
        let mut link = Some(first);
        while let Some(index) = link.filter(|&index| !std::mem::replace(&mut taken[index], true)) {
            chain.push(&texts[index]);
            link = follower(index);
        }
        let strings: Vec<&str> = chain.iter().map(|text| text.string.as_str()).collect();
        if chain.len() < 2 || are_labels(&strings) {
            phrases.extend(chain.into_iter().cloned());
        } else {
            let (start, end) = (chain[0].ends()[0], chain[chain.len() - 1].ends()[1]);
            let confidence = chain.iter().map(|text| text.confidence).product();
            let digit_confidence = chain.iter().map(|text| text.digit_confidence).product();
            let whole = Text { centre: start.midpoint(end), length: start.distance(end), ..chain[0].clone() };
            phrases.push(Text { string: spelt(&chain), confidence, digit_confidence, runners_up: Vec::new(), ..whole });
        }
    }
    phrases
}

/// Joins the strings of a chain of boxes. Where two overlap, a character read in both is kept only once.
fn spelt(chain: &[&Text]) -> String {
    let mut words: Vec<&str> = chain[0].string.split(' ').collect();
    for pair in chain.windows(2) {
        let mut next: Vec<&str> = pair[1].string.split(' ').collect();
        let overlaps = (pair[1].ends()[0] - pair[0].ends()[1]).dot(pair[0].direction()) < 0.0;
        let last = words[words.len() - 1];
        if overlaps && next.len() > 1 && next[0].len() == 1 && last.ends_with(next[0]) {
            next.remove(0);
        } else if overlaps && words.len() > 1 && last.len() == 1 && next[0].starts_with(last) {
            words.pop();
        }
        words.extend(next);
    }
    words.join(" ")
}

/// Whether some pieces are the digits of one number, grouped by spaces: `12 000` and `1 174.62`, but not `100 200`.
fn is_one_number(pieces: &[&str]) -> bool {
    let is_round = |piece: &&str| piece.parse().is_ok_and(|it: u32| it > 0 && it.is_multiple_of(5));
    let may_be_ticks =
        pieces[0].len() > 1 && pieces.iter().all(is_round) && pieces.is_sorted_by_key(|it| (it.len(), *it));
    !may_be_ticks && pieces.len() <= 4 && label::value_of(&pieces.join(" ")).is_some()
}

/// Whether two pieces are the ends of one range, with its dash taken for a minus sign: `5` and `-10`.
fn is_one_range(pieces: &[&str]) -> bool {
    let [low, high] = pieces else { return false };
    label::value_of(low).zip(label::value_of(high)).is_some_and(|(low, high)| 0.0 <= low && low < -high)
}

/// Whether each piece is a label of its own: all numbers, or all months.
fn are_labels(pieces: &[&str]) -> bool {
    let is_number = |piece: &&str| {
        piece.ends_with(|it: char| it.is_ascii_digit() || "%kKM".contains(it)) && label::value_of(piece).is_some()
    };
    let are_words = pieces.iter().all(|piece| piece.chars().all(char::is_alphabetic));
    pieces.iter().all(is_number) && !is_one_number(pieces) && !is_one_range(pieces)
        || are_words && label::readings(pieces, 0).iter().any(|it| it.kind == label::Kind::Time)
}

/// Splits a line of several labels at its spaces, estimating each piece's box from its characters.
fn cut_apart(text: Text) -> Vec<Text> {
    // OCR tends to drop the space before a capital, as in `Oct NovDec`, so restore it.
    let starts = text
        .string
        .char_indices()
        .filter(|(at, char)| char.is_uppercase() && text.string[..*at].ends_with(char::is_lowercase));
    let spaced = starts.rev().fold(text.string.clone(), |mut spaced, (at, _)| {
        spaced.insert(at, ' ');
        spaced
    });
    let pieces: Vec<&str> = spaced.split(' ').collect();
    if pieces.len() < 2 || text.angle != 0.0 || !are_labels(&pieces) {
        return vec![text];
    }
    let width = |piece: &str| piece.chars().map(|char| if ".,:ilj".contains(char) { 0.5 } else { 1.0 }).sum::<f64>();
    const GAP: f64 = 0.5;
    let unit = text.length / (pieces.iter().map(|piece| width(piece) + GAP).sum::<f64>() - GAP);
    let mut start = text.ends()[0];
    let piece = |string: &&str| {
        let (length, from) = (width(string) * unit, start);
        start.x += length + GAP * unit;
        Text { string: (*string).into(), centre: from + (length / 2.0, 0.0), length, runners_up: Vec::new(), ..text }
    };
    pieces.iter().map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouped_digits_are_one_number_and_crowded_labels_are_several() {
        let cases: [(&[&str], &[&str]); 8] = [
            (&["1", "174.62"], &["1 174.62"]),
            (&["1 174.62"], &["1 174.62"]),
            (&["248", "317"], &["248 317"]),
            (&["12 000"], &["12 000"]),
            (&["5", "-10"], &["5 -10"]),
            (&["5", "-5"], &["5", "-5"]),
            (&["100 200"], &["100", "200"]),
            (&["2019 2020"], &["2019", "2020"]),
        ];
        for (read, wanted) in cases {
            let mut left = 0.0;
            let text = |string: &&str| {
                let length = 7.0 * string.len() as f64;
                left += length + 4.0;
                let centre = (left - length / 2.0, 50.0).into();
                Text { string: (*string).into(), centre, length, height: 10.0, ..Text::default() }
            };
            let texts = regroup(&Vec::from_iter(read.iter().map(text)));
            assert_eq!(Vec::from_iter(texts.iter().map(|it| it.string.as_str())), wanted);
        }
    }
}
