//! Checks and shrinks SVG source before the parser builds its whole tree in memory, and reads links and metadata.

use std::borrow::Cow;
use std::ops::Range;

use super::browser::pixels;
use crate::read::{ReadError, limits};

/// Past this many elements, a file's dense clouds of markers are thinned.
const DENSE: usize = 40_000;
/// Of a long run of sibling markers, about this many are kept. No rule depends on single points of a dense scatter.
const KEPT: usize = 2_000;

/// Each tag's byte range, with its change in nesting depth: 1 if it opens, -1 if it closes, 0 if it is self-closing.
fn tags(source: &str) -> impl Iterator<Item = (Range<usize>, i32)> {
    let (bytes, mut from) = (source.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = from + memchr::memchr(b'<', &bytes[from..])?;
            let rest = &bytes[start..];
            let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", "")];
            if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open.as_bytes())) {
                from = start + open.len() + memchr::memmem::find(&rest[open.len()..], close.as_bytes())?;
                continue;
            }
            from = start;
            // A `>` inside a quoted value does not end the tag.
            loop {
                from += memchr::memchr3(b'>', b'"', b'\'', &bytes[from..])? + 1;
                match bytes[from - 1] {
                    b'>' => break,
                    quote => from += memchr::memchr(quote, &bytes[from..])? + 1,
                }
            }
            return Some((start..from, if rest[1] == b'/' { -1 } else { i32::from(bytes[from - 2] != b'/') }));
        }
    })
}

/// Enforces the limits on nesting depth and element count, and thins dense scatter plots.
pub fn prepare(source: &str) -> Result<Cow<'_, str>, ReadError> {
    let (mut depth, mut count) = (0, 0);
    for (_, change) in tags(source) {
        (depth, count) = (depth + change, count + usize::from(change >= 0));
        limits::require(depth.max(0) as u64, limits::NESTING, "nested SVG elements")?;
        limits::require(count as u64, limits::ELEMENTS, "SVG elements")?;
    }
    Ok(if count > DENSE { thinned(source).into() } else { source.into() })
}

fn thinned(source: &str) -> String {
    /// An element whose end tag is still to come, with the byte ranges of its children that hold only markers.
    struct OpenElement {
        start: usize,
        only_markers: bool,
        markers: Vec<Range<usize>>,
    }
    let mut stack: Vec<OpenElement> = Vec::new();
    let mut dropped: Vec<Range<usize>> = Vec::new();
    for (tag, change) in tags(source) {
        if change >= 0 {
            let text = &source[tag.clone()];
            let is =
                |name: &str| text[1..].strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            // A path with an id may be the marker definition that `use` elements refer to.
            let is_marker = ["use", "circle", "ellipse", "polygon", "g", "title"].into_iter().any(is)
                || is("path") && !text.contains(" id=");
            stack.push(OpenElement {
                start: tag.start,
                only_markers: is_marker && text.len() < 1000,
                markers: Vec::new(),
            });
        }
        let Some(closed) = (change <= 0).then(|| stack.pop()).flatten() else { continue };
        let stride = closed.markers.len() / KEPT;
        if stride > 1 {
            // Keep the first and last 100 siblings, which are as likely to be axis lines as points.
            let cloud = &closed.markers[100..closed.markers.len() - 100];
            dropped.extend(cloud.chunks(stride).flat_map(|chunk| chunk[1..].iter().cloned()));
        }
        if let Some(parent) = stack.last_mut() {
            let is_marker = closed.only_markers && closed.markers.len() < 4;
            parent.only_markers &= is_marker;
            parent.markers.extend(is_marker.then_some(closed.start..tag.end));
        }
    }
    dropped.sort_by_key(|range| range.start);
    let (mut kept, mut from) = (String::new(), 0);
    for range in dropped {
        kept.push_str(&source[from..range.start]);
        from = range.end;
    }
    kept + &source[from..]
}

/// Whether an `image` element refers to another file or a URL, and is large enough to be a chart.
pub fn links_a_picture(document: &roxmltree::Document) -> bool {
    /// In pixels: the largest side of a logo or an icon.
    const ICON: f64 = 100.0;
    document.descendants().filter(|node| node.tag_name().name() == "image").any(|image| {
        let is_small = |side| pixels(image.attribute(side)).is_some_and(|it| it <= ICON);
        let is_link = |it: roxmltree::Attribute| it.name() == "href" && !it.value().trim_start().starts_with("data:");
        image.attributes().any(is_link) && !is_small("width") && !is_small("height")
    })
}

/// The text that may identify the tool, one item per line: metadata, top-level comments and the first CSS classes.
pub fn metadata(document: &roxmltree::Document) -> String {
    let root = document.root_element();
    let described = root.children().filter(|node| ["metadata", "title", "desc"].contains(&node.tag_name().name()));
    let texts =
        described.flat_map(|node| node.descendants()).filter(roxmltree::Node::is_text).filter_map(|node| node.text());
    let comments = document
        .root()
        .children()
        .filter_map(|node| node.text())
        .map(|it| it.trim().trim_start_matches("Created with "));
    let classes = root.descendants().take(4).filter_map(|node| node.attribute("class"));
    texts.chain(comments).chain(classes).collect::<Vec<_>>().join("\n")
}
