//! Resolves homoglyphs. The recogniser outputs glyph shapes, and `A` is one shape in Latin, Cyrillic and Greek.

use std::sync::LazyLock;

use regex::Regex;

use crate::scene::{Text, UNREAD_WORD};

/// Each row is a shared glyph, its Cyrillic letter and its Greek letter, with `-` where a script has none.
static HOMOGLYPHS: LazyLock<Vec<[char; 3]>> = LazyLock::new(|| {
    let letters: Vec<char> =
        include_str!("../../../../models/homoglyphs.txt").chars().filter(|it| !it.is_whitespace()).collect();
    letters.as_chunks().0.to_vec()
});
/// Thin characters such as `二` leave a gap that looks like a space, which Chinese and Japanese do not write.
static SPACE_IN_HAN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([一-龥]) ([一-龥])").expect("valid"));
/// The fewest letters that make a word, rather than a symbol such as `Δt` or `αβ`.
const SHORTEST_WORD: usize = 3;

/// In the order of the columns of the homoglyphs.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Script {
    Latin,
    Cyrillic,
    Greek,
}

impl Script {
    const ALL: [Self; 3] = [Self::Latin, Self::Cyrillic, Self::Greek];

    fn of(letter: char) -> Self {
        match letter {
            '\u{400}'..='\u{4ff}' => Self::Cyrillic,
            '\u{370}'..='\u{3ff}' => Self::Greek,
            _ => Self::Latin,
        }
    }

    /// This script's letter for a glyph, if it has one.
    fn letter(self, shape: char) -> Option<char> {
        let shared = HOMOGLYPHS.iter().find(|row| row[0] == shape).map(|row| row[self as usize]);
        Some(shared.unwrap_or(shape)).filter(|it| *it != '-' && Self::of(*it) == self)
    }

    fn spell(self, word: &str) -> Option<String> {
        word.chars().map(|shape| self.letter(shape)).collect()
    }
}

fn is_letter(char: char) -> bool {
    char.is_alphabetic() && char < '\u{530}'
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it| !is_letter(it)).filter(|word| !word.is_empty())
}

/// The commonest script among the words that can be spelt in only one.
fn commonest<'a>(words: impl Iterator<Item = &'a str>) -> Option<Script> {
    let mut counts = [0usize; 3];
    for word in words.filter(|word| word.chars().count() >= SHORTEST_WORD) {
        let mut possible = Script::ALL.into_iter().filter(|script| script.spell(word).is_some());
        possible.next().filter(|_| possible.next().is_none()).into_iter().for_each(|only| counts[only as usize] += 1);
    }
    Script::ALL.into_iter().rev().max_by_key(|it| counts[*it as usize]).filter(|it| counts[*it as usize] > 0)
}

/// Whether no word mixes Cyrillic with another script. Greek may mix with Latin, as in `Δt`.
pub fn is_coherent(line: &str) -> bool {
    let has_cyrillic = |word: &&str| word.chars().any(|it| Script::of(it) == Script::Cyrillic);
    line.is_ascii()
        || words(line).filter(has_cyrillic).all(|word| Script::ALL.iter().any(|it| it.spell(word).is_some()))
}

/// Spells each word in a script that has all its glyphs, preferring the line's own, or `usual` if the line shows none.
fn respelt(line: &str, usual: Script) -> String {
    let own = commonest(words(line)).unwrap_or(usual);
    let mut spelt = String::new();
    for piece in line.split_inclusive(|it| !is_letter(it)) {
        let word = piece.trim_end_matches(|it| !is_letter(it));
        let is_long = word.chars().count() >= SHORTEST_WORD;
        // The `K` of `40K`, and the `A` that names a panel, are Latin anywhere.
        let order = [own, Script::Latin, Script::Cyrillic].into_iter().chain(is_long.then_some(Script::Greek));
        let letters =
            order.skip(usize::from(word.len() == 1 && words(line).count() == 1)).find_map(|it| it.spell(word));
        let otherwise = if is_coherent(word) { word.into() } else { UNREAD_WORD.to_string() };
        spelt.extend([letters.unwrap_or(otherwise).as_str(), &piece[word.len()..]]);
    }
    spelt
}

/// Spells each line of a picture in its script.
pub fn restore(lines: &mut [Text]) {
    if lines.iter().all(|line| line.string.is_ascii()) {
        return;
    }
    let usual = commonest(lines.iter().flat_map(|line| words(&line.string))).unwrap_or(Script::Latin);
    for line in lines {
        line.string = respelt(&SPACE_IN_HAN.replace_all(&line.string, "$1$2"), usual);
        line.runners_up.iter_mut().for_each(|other| *other = respelt(other, usual));
    }
}

/// Maps each homoglyph to its shared glyph, so that two readings can be compared whatever their scripts.
pub fn shapes(text: &str) -> String {
    let shape = |letter: char| {
        HOMOGLYPHS.iter().find(|row| letter != '-' && row.contains(&letter)).map_or(letter, |row| row[0])
    };
    text.chars().map(shape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_get_the_script_that_they_or_their_neighbours_show() {
        let pictures: [&[&str]; 5] = [
            &["Москва", "Омск", "Сор", "40K", "Sales"],
            &["Янв 2020", "Мар 2020", "12 тыс."],
            &["Αθήνα", "ΚΟΖΑΝΗ", "Πάτρα", "ΕΛΛΑΔΑ"],
            &["Copy", "Δt (ms)", "ΔE", "αβ", "Time", "µm"],
            &["Łódź", "São Paulo", "300万", "2020년 3월"],
        ];
        for picture in pictures {
            let mut lines: Vec<Text> =
                picture.iter().map(|it| Text { string: shapes(it), ..Text::default() }).collect();
            restore(&mut lines);
            assert_eq!(Vec::from_iter(lines.iter().map(|it| it.string.as_str())), picture);
        }
    }

    #[test]
    fn a_word_of_two_scripts_is_unread() {
        assert_eq!(respelt("Mosжow 5", Script::Latin), "\u{fffd} 5");
    }
}
