//! matplotlib draws text as glyph outlines, and leaves each string in an XML comment.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The prefix of the id that `name_outlines` gives to each group of glyph outlines.
pub const ID_PREFIX: &str = "chartlint-outlines-";
/// The em size of the outlines, in their group's own units.
pub const EM: f64 = 100.0;

/// The SVG with a numbered id on each group of outlines, and the strings, indexed by that number. usvg drops comments
/// but keeps ids.
pub fn name_outlines(svg: &str) -> (Cow<'_, str>, Vec<String>) {
    static OUTLINES: LazyLock<Regex> = LazyLock::new(|| {
        let group = r#"<g((?: style="[^"]*")? transform="translate\([^"]*scale\()"#;
        Regex::new(&format!(r"<!-- ([^<>]*) -->(?-u:\s)*(<defs>(?:[^<]|<path)*</defs>(?-u:\s)*)?{group}"))
            .expect("valid")
    });
    let mut strings = Vec::new();
    if !svg.contains(r#"<g id="text_"#) {
        return (svg.into(), strings);
    }
    let named = OUTLINES.replace_all(svg, |found: &Captures| {
        strings.push(plain(&found[1].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")));
        let definitions = found.get(2).map_or("", |it| it.as_str());
        format!(r#"{definitions}<g id="{ID_PREFIX}{}"{}"#, strings.len() - 1, &found[3])
    });
    (named, strings)
}

/// Converts matplotlib's mathtext to plain text: `$\mathdefault{10^{3}}$` is `10^3`.
fn plain(source: &str) -> String {
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\^\{?\\circ|\\(?:[a-zA-Z]+|.)|[${}_]").expect("valid"));
    let dollars = source.matches('$').count() - source.matches(r"\$").count();
    if dollars == 0 || dollars % 2 == 1 {
        return source.trim().replace(r"\$", "$");
    }
    let mut in_maths = false;
    let printed = MARKUP.replace_all(source, |found: &Captures| {
        in_maths ^= &found[0] == "$";
        match found[0].trim_start_matches(['\\', '^', '{']) {
            "_" if !in_maths => "_",
            "$" if found[0].len() > 1 => "$",
            "times" => "×",
            "cdot" => "·",
            "minus" => "−",
            "pm" => "±",
            "leq" | "le" => "≤",
            "geq" | "ge" => "≥",
            "circ" | "degree" => "°",
            "%" => "%",
            "pi" => "π",
            "mu" => "µ",
            "delta" => "δ",
            "Delta" => "Δ",
            "alpha" => "α",
            "beta" => "β",
            "sigma" => "σ",
            "lambda" => "λ",
            "infty" => "∞",
            "log" => "log",
            " " | "," | ";" => " ",
            _ => "",
        }
    });
    printed.trim().to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn mathtext_reads_as_it_prints() {
        for (source, printed) in [
            (r"$\mathdefault{10^{-3}}$", "10^-3"),
            (r"$\mathdefault{2\times10^{1}}$", "2×10^1"),
            (r"$3\pi$/2", "3π/2"),
            (r"run_time ($\mu$s)", "run_time (µs)"),
            (r"$20^\circ$", "20°"),
            (r"\$5", "$5"),
            ("$5", "$5"),
        ] {
            assert_eq!(super::plain(source), printed);
        }
    }
}
