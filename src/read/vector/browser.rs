//! Rewrites SVG features that usvg ignores as static SVG: HTML labels in `foreignObject`, and SMIL animations.

use std::ops::Range;

use roxmltree::{Document, Node};

use crate::scene::CAPITAL;

/// A browser's default font size, in pixels.
const FONT_SIZE: f64 = 16.0;
/// In bytes. A longer text is no label: a browser would wrap it, and some tools store their settings in one.
const LONGEST_LABEL: usize = 300;

/// A byte range of the source, and the text that replaces it.
type Replacement = (Range<usize>, String);

/// The source with those elements rewritten, or `None` if there is nothing to rewrite.
pub fn flattened(document: &Document) -> Option<String> {
    let edit = |node: Node| match node.tag_name().name() {
        "foreignObject" => as_text(node),
        "animate" | "set" => at_rest(node),
        _ => None,
    };
    let mut edits: Vec<Replacement> = document.descendants().filter_map(edit).collect();
    edits.sort_by_key(|edit| edit.0.start);
    let (source, mut flat, mut from) = (document.input_text(), String::new(), 0);
    for (range, replacement) in &edits {
        // Where edits overlap, the first wins.
        if let Some(kept) = source.get(from..range.start) {
            flat.extend([kept, replacement]);
            from = range.end;
        }
    }
    (!edits.is_empty()).then(|| flat + &source[from..])
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// The value of a CSS property, from the nearest `style` attribute on the node or its ancestors that sets it.
fn style<'a>(node: Node<'a, '_>, property: &str) -> Option<&'a str> {
    let declarations = node.ancestors().filter_map(|it| it.attribute("style")).flat_map(|it| it.split(';'));
    declarations.filter_map(|it| it.split_once(':')).find(|it| it.0.trim() == property).map(|it| it.1.trim())
}

pub(super) fn pixels(length: Option<&str>) -> Option<f64> {
    length?.trim_end_matches("px").parse().ok()
}

/// Turns a `foreignObject` with one line of text into a `text` element. One in a `switch` already has an SVG fallback.
fn as_text(object: Node) -> Option<Replacement> {
    let mut lines = object.descendants().filter(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()));
    let line = lines
        .next()
        .filter(|_| lines.next().is_none() && !object.parent().is_some_and(|it| it.has_tag_name("switch")))?;
    let is_hidden = style(line, "display") == Some("none") || style(line, "visibility") == Some("hidden");
    if is_hidden || line.text()?.trim().len() > LONGEST_LABEL {
        return None;
    }
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| pixels(object.attribute(name)).unwrap_or(0.0));
    let size = pixels(style(line, "font-size")).unwrap_or(FONT_SIZE);
    let has_class =
        |class| line.ancestors().filter_map(|it| it.attribute("class")).any(|it| it.split(' ').any(|it| it == class));
    // Chartist's style sheet aligns its labels with their gridlines. Other tools size the box to the text.
    let (anchor, across, down) = match style(line, "text-align") {
        _ if has_class("ct-vertical") && !has_class("ct-horizontal-bars") => ("end", width, height),
        _ if has_class("ct-horizontal") && (has_class("ct-chart-line") || has_class("ct-horizontal-bars")) => {
            ("middle", 0.0, size / 2.0)
        }
        Some("left" | "start") => ("start", 0.0, height / 2.0),
        Some("right" | "end") => ("end", width, height / 2.0),
        _ => ("middle", width / 2.0, height / 2.0),
    };
    let [transform, colour, text] =
        [object.attribute("transform"), style(line, "color").or(Some("black")), line.text()]
            .map(|it| escaped(it.unwrap_or_default()));
    let (x, y) = (x + across, y + down + CAPITAL * size / 2.0);
    let look = format!("font-size:{size}px;text-anchor:{anchor};fill:{colour}");
    Some((object.range(), format!(r#"<text x="{x}" y="{y}" transform="{transform}" style="{look}">{text}</text>"#)))
}

/// Sets the attribute that an `animate` or `set` targets to its final value, if it starts by itself and then freezes.
fn at_rest(animation: Node) -> Option<Replacement> {
    let is_by_itself =
        animation.attribute("begin").is_none_or(|it| it.starts_with(|it: char| it.is_ascii_digit() || it == '.'));
    let target =
        animation.parent_element().filter(|_| is_by_itself && animation.attribute("fill") == Some("freeze"))?;
    let name = animation
        .attribute("attributeName")
        .filter(|it| it.chars().all(|it| it.is_ascii_alphanumeric() || it == '-'))?;
    let value = animation
        .attribute("to")
        .or_else(|| animation.attribute("values")?.trim_end_matches(';').rsplit(';').next())?;
    let given_before = |it: Node| it != animation && it.attribute("attributeName") == Some(name);
    let place = match target.attribute_node(name) {
        Some(attribute) => attribute.range(),
        None => target.attributes().next().map(|first| first.range().start..first.range().start)?,
    };
    let is_last = !animation.next_siblings().any(given_before);
    is_last.then(|| (place, format!(r#"{name}="{}" "#, escaped(value.trim()))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_label_that_shows_becomes_text() {
        let becomes_text = |style: &str, text: &str| {
            let svg = format!(r#"<svg><foreignObject style="{style}"><p>{text}</p></foreignObject></svg>"#);
            super::flattened(&roxmltree::Document::parse(&svg).unwrap()).is_some()
        };
        assert!(becomes_text("color:red", "40%"));
        assert!(!becomes_text("display:none", "40%"));
        assert!(!becomes_text("color:red", &"{}".repeat(200)));
    }
}
