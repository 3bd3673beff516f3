//! Finds the HTML elements that may show a chart. Markup inside comments, scripts and style sheets is skipped.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::read::{ReadError, embedded};

pub enum PageElement<'a> {
    Svg(Range<usize>),
    /// An image's byte offset, and its data URI after `data:image/`.
    Picture(usize, &'a str),
    /// A script's opening tag, and the byte range of its text.
    Script {
        tag: &'a str,
        body: Range<usize>,
    },
    /// The byte offset of a canvas, or of an R htmlwidget, that a script will draw on.
    Drawn(usize),
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid")
}

/// The end of the tag that starts at an offset. A `>` within a quoted value does not end it.
fn tag_end(html: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr3(b'>', b'"', b'\'', &html[at..])? + 1;
        match html[at - 1] {
            b'>' => return Some(at),
            quote if html[..at - 1].trim_ascii_end().ends_with(b"=") => at += memchr::memchr(quote, &html[at..])? + 1,
            _ => {}
        }
    }
}

/// The end of the SVG element that starts at an offset, which may have others within it.
fn svg_end(html: &str, start: usize) -> Option<usize> {
    static TAGS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)</?svg[ \t\r\n>/]"));
    let (mut depth, mut at) = (0, start);
    loop {
        let tag = TAGS.find_at(html, at)?;
        at = tag_end(html.as_bytes(), tag.start())?;
        depth += if tag.as_str().starts_with("</") { -1 } else { i32::from(!html[..at].ends_with("/>")) };
        if depth <= 0 {
            return Some(at);
        }
    }
}

/// The data URI in a tag's `src` or `data` attribute, after `data:image/`.
fn data_uri(tag: &str) -> Option<&str> {
    static SOURCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i-u)(?:src|data)[ \t\r\n]*=[ \t\r\n]*["']?data:image/"#));
    let start = SOURCE.find(tag)?;
    let quote = start.as_str().chars().find(|it| matches!(it, '"' | '\''));
    let rest = &tag[start.end()..];
    Some(&rest[..quote.map_or_else(|| rest.find([' ', '>']), |quote| rest.find(quote))?])
}

/// The bytes that a data URI holds, in Base64 or in percent-encoding.
pub fn content_of(uri: &str) -> Result<Vec<u8>, ReadError> {
    let (kind, data) = uri.split_once(',').ok_or(ReadError::Empty)?;
    let data = percent_encoding::percent_decode_str(data);
    if kind.ends_with(";base64") { embedded::decoded(&data.decode_utf8_lossy()) } else { Ok(data.collect()) }
}

/// The elements that may show a chart, in document order.
pub fn of(html: &str) -> Vec<PageElement<'_>> {
    static STARTS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?i-u)<(?:!--|(?:script|style|svg|img|embed|object|canvas)[ \t\r\n>/]|div [a-z0-9 ="':;%.\-]{0,200}class="[a-z0-9_]+ html-widget)"#,
        )
    });
    static ENDS: LazyLock<[Regex; 3]> = LazyLock::new(|| ["-->", "(?i-u)</script", "(?i-u)</style"].map(pattern));
    /// The htmlwidgets not to report as unread: those whose JSON is read, and tables and diagrams.
    const OTHER_WIDGETS: [&str; 8] = [
        "plotly",
        "vegawidget",
        "datatables",
        "reactable",
        "rhandsontable",
        "formattable_widget",
        "grviz",
        "diagrammer",
    ];
    let (mut elements, mut at) = (Vec::new(), 0);
    while let Some(found) = STARTS.find_at(html, at) {
        let (start, sign) = (found.start(), found.as_str().to_ascii_lowercase());
        let until = |end: usize, from: usize| ENDS[end].find_at(html, from).map_or(html.len(), |it| it.start());
        if sign == "<!--" {
            at = until(0, found.end());
            continue;
        }
        at = tag_end(html.as_bytes(), start).unwrap_or(html.len());
        let tag = &html[start..at];
        match sign[1..].split([' ', '\t', '\r', '\n', '>', '/']).next() {
            Some("style") => at = until(2, at),
            Some("script") => {
                let body = at..until(1, at);
                at = body.end;
                elements.push(PageElement::Script { tag, body });
            }
            Some("svg") => {
                at = svg_end(html, start).unwrap_or(html.len());
                elements.push(PageElement::Svg(start..at));
            }
            Some("div") if OTHER_WIDGETS.iter().any(|it| sign.ends_with(&format!("\"{it} html-widget"))) => {}
            Some("canvas" | "div") => elements.push(PageElement::Drawn(start)),
            _ => elements.extend(data_uri(tag).map(|uri| PageElement::Picture(start, uri))),
        }
    }
    elements
}
