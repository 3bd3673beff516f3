//! A web page, or an HTML output of a notebook: its SVG elements, its embedded pictures, and the specifications that
//! its scripts hand to Plotly or Vega-Lite. No script is run, and nothing that the page links to is opened.

mod elements;
mod scripts;

use super::spec::SourceText;
use super::{Content, ReadError, Visitor, embedded};
use crate::model::{Location, Origin};
use elements::PageElement;

const OTHER_SCRIPT: &str = "a script draws its charts, and is not run: save them as SVG or PNG too";
/// How many bytes at the start of a file are searched for HTML tags.
const HEAD: usize = 2048;

/// Substrings of a script's URL that identify a chart library.
const LIBRARIES: [&str; 13] = [
    "/d3",
    "d3.v",
    "d3.min",
    "chart.js",
    "chart.min",
    "chart.umd",
    "echarts",
    "highcharts",
    "apexcharts",
    "bokeh",
    "plotly",
    "vega",
    "gstatic.com/charts",
];

/// Whether a file is a web page or a part of one, and not a drawing, JSON or a binary format.
pub fn is_one(bytes: &[u8]) -> bool {
    const SIGNS: [&str; 11] =
        ["<!doctype html", "<html", "<head", "<body", "<meta ", "<div", "<script", "<p>", "<h1", "<table", "<figure"];
    let head = bytes[..bytes.len().min(HEAD)].to_ascii_lowercase();
    let first = |text: &[u8], sign: &str| memchr::memmem::find(text, sign.as_bytes()).unwrap_or(usize::MAX);
    match head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&head).trim_ascii_start() {
        _ if head.contains(&0) || first(&head, "%pdf-") < HEAD => false,
        [b'<', ..] => SIGNS.iter().any(|sign| first(&head, sign) < first(&head, "<svg")),
        [b'[' | b'/' | b'"', ..] => false,
        [b'{', next, ..] if !b"{%#".contains(next) => false,
        // Templates of static site generators start with front matter, a directive or plain text.
        _ => SIGNS.iter().chain(&["<svg", "<img"]).any(|sign| first(bytes, sign) < usize::MAX),
    }
}

/// Whether an SVG element is too plain to be a chart. Pages hold dozens of icons.
fn is_icon(svg: &str) -> bool {
    const MOST_TAGS: usize = 24;
    !svg.contains("<text") && !svg.contains("<image") && svg.matches('<').count() <= MOST_TAGS
}

/// Converts inline SVG to well-formed XML. HTML needs no namespaces, has more entities, and ignores the case of names.
fn as_xml(svg: &str) -> Vec<u8> {
    let declared = if svg.contains("xmlns:xlink") { "" } else { " xmlns:xlink=\"http://www.w3.org/1999/xlink\"" };
    let spellings = [
        ("&nbsp;", "\u{a0}"),
        ("&minus;", "−"),
        ("&ndash;", "–"),
        (" viewbox=", " viewBox="),
        ("clippath", "clipPath"),
    ];
    let (name, rest) = svg.split_at("<svg".len());
    spellings.iter().fold(format!("{name}{declared}{rest}"), |xml, (old, new)| xml.replace(old, new)).into_bytes()
}

/// Visits each figure of a page. `place` locates the page itself, if it is inside another file such as a notebook.
pub fn figures(html: &str, place: &Location, visit: &mut Visitor) -> Result<(), ReadError> {
    let (text, elements) = (SourceText::new(html), elements::of(html));
    let mut count = 0;
    let mut next_place = |offset: usize| {
        count += 1;
        Location { picture: Some(count), ..place.clone() }.at(place.is_whole_file().then(|| text.anchor(offset)))
    };
    let (mut has_specs, mut unread, mut library) = (false, None, None);
    for element in &elements {
        match element {
            PageElement::Svg(range) if !is_icon(&html[range.clone()]) => {
                embedded::picture([Ok(as_xml(&html[range.clone()]))], next_place(range.start), visit)?;
            }
            PageElement::Picture(start, uri) => {
                embedded::picture([elements::content_of(uri)], next_place(*start), visit)?
            }
            PageElement::Script { tag, body } => {
                let found = scripts::charts(&text, tag, body.clone())?;
                has_specs |= !found.charts.is_empty();
                unread = unread.or(found.unread);
                library =
                    library.or(LIBRARIES.iter().any(|it| tag.len() < HEAD && tag.contains(it)).then_some(body.start));
                for (offset, tool, chart) in found.charts {
                    visit(
                        Origin { location: next_place(offset), tool: Some(tool), ..Origin::default() },
                        Content::Tables(chart),
                    )?;
                }
            }
            PageElement::Drawn(start) => unread = unread.or(Some(*start)),
            PageElement::Svg(_) => {}
        }
    }
    // A page that loads a chart library but has no readable specification must draw its charts by script. A notebook
    // output may only be loading the library for later outputs.
    let unread = unread.or(library.filter(|_| !has_specs && place.is_whole_file()));
    unread.map_or(Ok(()), |offset| {
        visit(Origin { location: next_place(offset), ..Origin::default() }, Content::unread(OTHER_SCRIPT))
    })
}
