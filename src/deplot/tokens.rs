//! Turns DePlot's tokens into text, and detects runaway decoding.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

/// An index into the vocabulary.
pub type Token = usize;

pub const START: Token = 0;
pub const END: Token = 1;
/// How DePlot ends a cell, and with the adapter on, a label: ` |`.
pub const CELL_END: Token = 789;
const UNKNOWN: Token = 3;
/// Output is looping once it ends in `LOOP_TURNS` repeats of one sequence that span at least `LOOP_TOKENS` tokens. The
/// second limit lets a row of twenty zeros pass as data.
const LOOP_TURNS: usize = 4;
const LOOP_TOKENS: usize = 96;

static PIECES: LazyLock<Vec<&str>> = LazyLock::new(|| chartlint_deplot_data::VOCABULARY.split('\n').collect());

/// Why an answer was cut off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Stop {
    /// It would have gone on without end.
    #[error("DePlot's table began to repeat itself")]
    Loop,
    /// It reached the most tokens.
    #[error("DePlot's table is longer than {0} tokens")]
    Cap(usize),
}

/// A token's text, in which `▁` is a space.
fn piece(token: Token) -> &'static str {
    if [START, END, UNKNOWN].contains(&token) { "" } else { PIECES[token] }
}

/// For forced decoding: the tokens that can follow `written` to spell `text`, or just `end` once it is complete.
pub fn towards(text: &str, written: &[Token], end: Token) -> Vec<Token> {
    let whole = format!(" {text}").replace(' ', "▁");
    let rest = &whole[written.iter().map(|token| piece(*token).len()).sum()..];
    let fits = |token: &Token| !piece(*token).is_empty() && rest.starts_with(piece(*token));
    if rest.is_empty() { vec![end] } else { (0..PIECES.len()).filter(fits).collect() }
}

/// The text as the published tokenizer decodes it.
pub fn text(tokens: &[Token]) -> String {
    let joined: String = tokens.iter().map(|token| piece(*token)).collect();
    joined.strip_prefix('▁').unwrap_or(&joined).replace('▁', " ")
}

/// Decodes byte-fallback tokens such as `<0x0A>`, which ends a row, and trims each line.
pub fn plain(text: &str) -> String {
    static BYTE: LazyLock<Regex> = LazyLock::new(|| Regex::new("<0x([0-9A-F]{2})>").expect("a valid pattern"));
    let bytes = BYTE.replace_all(text.as_bytes(), |found: &Captures| {
        [u8::from_str_radix(&String::from_utf8_lossy(&found[1]), 16).expect("two hexadecimal digits")]
    });
    String::from_utf8_lossy(&bytes).lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// Whether an answer that has not ended must be cut off here.
pub fn stop(tokens: &[Token], most: usize) -> Option<Stop> {
    let repeats_every = |period: usize| {
        let first = tokens.len().checked_sub(LOOP_TOKENS.max(LOOP_TURNS * period));
        first.is_some_and(|first| tokens[first + period..] == tokens[first..tokens.len() - period])
    };
    (1..=tokens.len() / LOOP_TURNS)
        .any(repeats_every)
        .then_some(Stop::Loop)
        .or((tokens.len() >= most).then_some(Stop::Cap(most)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_into_text() {
        let of = |piece| PIECES.iter().position(|it| *it == piece).unwrap();
        assert_eq!(of("▁|"), CELL_END);
        let tokens = ["<pad>", "▁Jan", "▁|", "▁−", "2", ".", "5", "▁", "<0x0A>", "▁é", "</s>"].map(of);
        assert_eq!(text(&tokens), "Jan | −2.5 <0x0A> é");
        assert_eq!(towards("0.5", &["▁", "0"].map(of), CELL_END), [of(".")]);
        assert_eq!(towards("0", &["▁", "0"].map(of), CELL_END), [CELL_END]);
        assert_eq!(plain("Jan | 2 <0x0A> <0xC2><0xB5>s | 3"), "Jan | 2\nµs | 3");
    }

    #[test]
    fn answers_are_cut_off_when_they_loop_or_run_long() {
        let after_a_start = |stretch: &[Token], turns: usize| [&[7, 8, 9], &stretch.repeat(turns)[..]].concat();
        let row: Vec<Token> = (100..140).collect();
        for (tokens, expected) in [
            (after_a_start(&[10, 11, 12], 20), None),
            (after_a_start(&[10, 11, 12], 32), Some(Stop::Loop)),
            (after_a_start(&row, 3), None),
            (after_a_start(&row, 4), Some(Stop::Loop)),
            ((0..511).collect(), None),
            ((0..512).collect(), Some(Stop::Cap(512))),
        ] {
            assert_eq!(stop(&tokens, 512), expected, "{} tokens", tokens.len());
        }
    }
}
