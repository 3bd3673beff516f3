//! Rewrites CSS features that usvg does not support: custom properties, animations and CSS Color 4 functions.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// How many levels of `var()` within `var()` are resolved.
const DEEPEST: usize = 4;
/// In bytes. A longer value is not a colour or a length, and substituting it could make a small file huge.
const LONGEST_VALUE: usize = 100;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}

/// The SVG with `var()` substituted, animations at their last keyframe, and colours in sRGB.
pub fn simplified(svg: &str) -> Cow<'_, str> {
    type CssStep = fn(&str) -> String;
    let steps: [(&[&str], CssStep); 3] =
        [(&["var(--"], without_variables), (&["@keyframes"], at_rest), (&["lch(", "lab(", "hwb(", "color("], in_srgb)];
    let mut svg = Cow::Borrowed(svg);
    for (signs, step) in steps {
        if signs.iter().any(|sign| memchr::memmem::find(svg.as_bytes(), sign.as_bytes()).is_some()) {
            svg = step(&svg).into();
        }
    }
    svg
}

/// Substitutes each variable's first definition, since later ones are for dark themes and hover states. An undefined
/// variable, which the host page would have set, takes its fallback or else `currentColor`.
fn without_variables(svg: &str) -> String {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| regex(r#"(--[A-Za-z0-9_-]+) *: *([^;}"'<&]+)"#));
    static USE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"var\((--[A-Za-z0-9_-]+) *(?:, *((?:[^()]|\([^()]*\))*))?\)"));
    let mut values: HashMap<&str, &str> = HashMap::new();
    for (_, [name, value]) in DEFINITION.captures_iter(svg).map(|it| it.extract()) {
        if value.len() <= LONGEST_VALUE && value.matches("var(").count() <= 1 {
            values.entry(name).or_insert(value.trim());
        }
    }
    let fill_in = |found: &Captures| {
        values.get(&found[1]).copied().or(found.get(2).map(|it| it.as_str())).unwrap_or("currentColor").to_owned()
    };
    (0..DEEPEST).fold(svg.to_owned(), |svg, _| USE.replace_all(&svg, fill_in).into_owned())
}

/// Replaces each `animation` declaration that holds its end state with the declarations of its last keyframe.
fn at_rest(svg: &str) -> String {
    static KEYFRAMES: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"@keyframes +([A-Za-z0-9_-]+)[ \n]*\{(?:[^{}]*\{[^{}]*\})*?[^{}]*(?:to|100%)[ \n]*\{([^{}"']*)\}"#)
    });
    static ANIMATION: LazyLock<Regex> = LazyLock::new(|| regex(r#"animation(?:-name)? *:([^;}"'<]*)"#));
    let ends: HashMap<&str, &str> = KEYFRAMES.captures_iter(svg).map(|it| it.extract().1.into()).collect();
    let last_frame = |found: &Captures| {
        let mut words = found[1].split([' ', ',']);
        let stays = found[0].contains("-name") || words.clone().any(|word| ["forwards", "both"].contains(&word));
        let end = words.find_map(|word| ends.get(word)).filter(|end| stays && end.len() <= LONGEST_VALUE);
        let declarations = end.into_iter().flat_map(|end| end.split(';')).filter(|it| it.contains(':'));
        declarations
            .map(|it| format!("{} !important", it.trim()))
            .reduce(|a, b| format!("{a};{b}"))
            .unwrap_or(found[0].into())
    };
    ANIMATION.replace_all(svg, last_frame).into_owned()
}

fn in_srgb(svg: &str) -> String {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| regex(r"(?-u:\b)(?:(?:ok)?(?:lch|lab)|hwb|color)\([^()<>]*\)"));
    let converted = |found: &Captures| match color::parse_color(&found[0]) {
        Ok(colour) => {
            let [red, green, blue, alpha] = colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array();
            format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
        }
        Err(_) => found[0].to_owned(),
    };
    COLOUR.replace_all(svg, converted).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn css_reads_as_a_browser_shows_it() {
        for (source, plain) in [
            (":root{--a:var(--b);--b:#123}.dark{--b:#fff} fill:var(--a)", "fill:#123"),
            ("fill:var(--missing, rgb(1, 2, 3))", "fill:rgb(1, 2, 3)"),
            ("fill:var(--missing)", "fill:currentColor"),
            ("--a:var(--a); fill:var(--a)", "fill:var(--a)"),
            ("fill='oklch(1 0 0)'", "fill='#ffffffff'"),
            ("@keyframes in{from{opacity:0}to{opacity:1}} animation:in 1s forwards", "opacity:1 !important"),
            ("@keyframes out{100%{opacity:0}} animation:out 1s infinite", "animation:out 1s infinite"),
        ] {
            assert!(super::simplified(source).ends_with(plain), "{source}: {}", super::simplified(source));
        }
    }
}
