//! Escapes untrusted text, from a chart, a file name or a model, for terminals and markup.

use std::borrow::Cow;

/// Escapes control characters, Unicode line separators and bidirectional overrides, which could spoof terminal output.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |char: char| char.is_control() || matches!(char, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|char| if steers(char) { char.escape_default().to_string() } else { char.to_string() }).collect()
}

/// Like `printable`, but keeps line breaks, and ends every line with one.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line).into_owned() + "\n").collect()
}

/// Escapes text for the content of an HTML or SVG element. Not for attributes: quotes are left alone.
pub fn escape_markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
