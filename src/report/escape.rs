//! Keeps the text of a chart, a file name or a model from being anything but text.

use std::borrow::Cow;

/// Text with the characters that steer a terminal, or reorder what it shows, spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |char: char| char.is_control() || matches!(char, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|char| if steers(char) { char.escape_default().to_string() } else { char.to_string() }).collect()
}

/// The same for a text that may keep its lines, each of which gets its end.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line).into_owned() + "\n").collect()
}

/// Text for the inside of an HTML or SVG element.
pub fn escape_markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
