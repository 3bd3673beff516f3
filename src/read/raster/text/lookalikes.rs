//! Glyphs that look alike in common fonts, told apart by the characters around them.

use std::sync::OnceLock;

use regex::Regex;

/// Each rule has a character that must be there for it to apply, a pattern, and its replacement.
const RULES: [(char, &str, &str); 5] = [
    // A zero can be as round as the letter, which never stands inside a number or at the start of a range.
    ('O', r"(\d|^)O(\d\d|\b(?: to |-)\d)", "${1}0${2}"),
    // In sans-serif fonts `I` and `l` are the same stroke. Roman numerals and acronyms keep their capitals.
    ('I', r"\b([AEO])II( [a-z]|[a-z])", "${1}ll${2}"),
    ('I', r"\b([A-HJ-UWYZ])I([a-z]{3})", "${1}l${2}"),
    // A degree sign and a footnote's star are raised, but they are no exponents.
    ('^', r"\^([°*]|$)", "${1}"),
    // The apostrophe of a short year is also a Hebrew letter, for which the network writes `←`.
    ('←', r"(\w )←(\d\d)$", "${1}'${2}"),
];

/// One reading of a line, with each lookalike replaced by the character that fits there.
pub fn resolve(mut text: String) -> String {
    static COMPILED: [OnceLock<Regex>; RULES.len()] = [const { OnceLock::new() }; RULES.len()];
    for ((needed, pattern, replacement), compiled) in RULES.into_iter().zip(&COMPILED) {
        if text.contains(needed) {
            text = compiled.get_or_init(|| Regex::new(pattern).expect("valid")).replace_all(&text, replacement).into();
        }
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn context_decides() {
        let mended = [
            ("2O19", "2019"),
            ("O-9", "0-9"),
            ("AII ages", "All ages"),
            ("AIgeria", "Algeria"),
            ("57.0^°", "57.0°"),
            ("$11.50^", "$11.50"),
            ("Q1 ←17", "Q1 '17"),
        ];
        let kept = ["CO2", "Type III", "XII century", "AI tools", "APIs", "10^3", "← 2017"].map(|it| (it, it));
        for (read, meant) in mended.into_iter().chain(kept) {
            assert_eq!(super::resolve(read.into()), meant);
        }
    }
}
