//! The formats that may hold a chart and are not read. Their files are named, with what to do.

/// Those that a folder is searched for, beside the ones that are read.
pub const EXTENSIONS: [&str; 16] = [
    "eps", "ps", "pgf", "emf", "wmf", "avif", "heic", "heif", "xlsx", "xlsm", "pptx", "docx", "ods", "odp", "odt",
    "html",
];

/// The reason for an output, a specification or a page that a browser would draw.
pub const INTERACTIVE: &str = "interactive charts are not read: save it as SVG or PNG too";

/// A format shows within so many bytes of its start.
const HEAD: usize = 2048;

fn holds(bytes: &[u8], signs: &[&str]) -> bool {
    signs.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// What a file of such a format comes to.
pub enum Foreign {
    /// Why it is not checked.
    Unread(&'static str),
    /// A document with no picture and no chart in it.
    NoChart,
}

/// Whether HTML calls a library that draws charts.
pub fn draws_by_script(html: &[u8]) -> bool {
    holds(
        html,
        &["Plotly.newPlot", "vegaEmbed", "Bokeh.embed", "new Chart(", "echarts.init", "Highcharts.", "htmlwidget"],
    )
}

/// Whether a file is a web page.
pub fn is_html(bytes: &[u8]) -> bool {
    let head = bytes[..bytes.len().min(HEAD)].to_ascii_lowercase();
    let first = |sign: &[u8]| memchr::memmem::find(&head, sign).unwrap_or(HEAD);
    let opens_a_tag = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&head).trim_ascii_start().starts_with(b"<");
    opens_a_tag && first(b"<!doctype html").min(first(b"<html")) < first(b"<svg")
}

/// `None` if the file is of no such format.
pub fn identify(bytes: &[u8]) -> Option<Foreign> {
    let (head, at) = (&bytes[..bytes.len().min(HEAD)], |start: usize, sign: &[u8]| {
        bytes.get(start..).is_some_and(|it| it.starts_with(sign))
    });
    let only_if = |is_likely: bool, reason| Some(if is_likely { Foreign::Unread(reason) } else { Foreign::NoChart });
    let reason = if at(0, b"%!PS") || at(0, b"\xc5\xd0\xd3\xc6") {
        "EPS and PostScript are not read: save it as PDF"
    } else if at(0, b"%") && holds(head, &["PGF backend", "\\begin{pgfpicture}"]) || at(0, b"\\begin") {
        "PGF is not read: save it as PDF"
    } else if at(40, b" EMF") || at(0, b"\xd7\xcd\xc6\x9a") || at(0, b"\x01\0\x09\0") {
        "EMF and WMF are not read: save it as SVG or PDF"
    } else if at(4, b"ftyp") && holds(&head[..head.len().min(40)], &["avif", "avis", "heic", "heix", "mif1"]) {
        "AVIF and HEIC are not read: save it as PNG"
    } else if at(0, b"PK\x03\x04") && holds(bytes, &["[Content_Types].xml", "opendocument"]) {
        // An archive lists the names of its members in plain text.
        let is_pictured = holds(bytes, &["/charts/chart", "/media/image", "Pictures/", "Object "]);
        return only_if(is_pictured, "Office files are not read: export it as PDF");
    } else if is_html(bytes) {
        let is_own_report = holds(head, &["chartlint"]);
        let is_pictured = draws_by_script(bytes) || holds(bytes, &["<svg", "<canvas", "\"data:image/"]);
        return only_if(is_pictured && !is_own_report, "HTML is not read: print it to PDF, or save its charts as SVG");
    } else {
        return None;
    };
    Some(Foreign::Unread(reason))
}
