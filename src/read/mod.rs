//! Bytes to scenes, with one reader per format. A file's content decides its format, never its name.

mod embedded;
mod error;
pub mod foreign;
pub mod html;
pub mod layout;
pub mod limits;
mod notebook;
mod ocr_regions;
pub mod office;
pub mod raster;
mod spec;
mod tables;
mod upright;
pub mod vector;

use std::io::Read;
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;

pub use error::ReadError;
pub use ocr_regions::{leave_bitmaps_to_ocr, regions_needing_ocr};
pub use upright::UprightFigure;

use crate::model::{Chart, Location, Origin};

/// CSS has 96 pixels to an inch, and an inch has 72 points.
const POINTS_PER_PIXEL: f64 = 0.75;

/// The extensions of pictures, PDFs and notebooks.
pub const PICTURES: [&str; 13] =
    ["png", "jpg", "jpeg", "jfif", "webp", "gif", "tif", "tiff", "bmp", "svg", "svgz", "pdf", "ipynb"];
/// The extensions of Office and OpenDocument files.
pub const DOCUMENTS: [&str; 20] = [
    "xlsx", "xlsm", "xltx", "xltm", "pptx", "pptm", "potx", "potm", "ppsx", "ppsm", "docx", "docm", "dotx", "dotm",
    "ods", "ots", "odp", "otp", "odt", "ott",
];
/// The extensions of web pages.
pub const PAGES: [&str; 2] = ["html", "htm"];
/// The extensions of Plotly and Vega-Lite specifications, and of axis tables.
pub const DATA: [&str; 2] = ["json", "jsonl"];

/// What one picture, page or notebook output holds.
pub enum Content<'a> {
    /// A decoded image.
    Pixels(&'a image::RgbImage),
    /// Exact text and shapes from an SVG or a PDF page. Any region can also be rendered to pixels.
    Drawing(&'a dyn vector::Drawing),
    /// Panels that the file describes as data: an axis table, a specification or a native Office chart.
    Tables(Chart),
}

impl Content<'_> {
    /// A figure that exists but is reported as unread, for this reason.
    fn unread(reason: &str) -> Self {
        Self::Tables(Chart::unread(reason))
    }
}

/// Receives each figure of a file in turn.
pub type Visitor<'a> = dyn FnMut(Origin, Content) -> Result<(), ReadError> + 'a;

/// Reads every figure in a file.
pub fn figures(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    if bytes.starts_with(office::SIGNATURE) {
        office::figures(bytes, visit)
    } else {
        by_content(bytes, visit, any_text)
    }
}

/// Reads a file that is embedded in another. Only images, SVG and PDF are accepted, so files cannot nest without end.
fn picture(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    by_content(bytes, visit, |text, visit| match text.trim_start().chars().next() {
        None => Err(ReadError::Empty),
        Some('<') => drawing(text, visit),
        Some(_) => Err(ReadError::UnknownFormat),
    })
}

type TextReader = fn(&str, &mut Visitor) -> Result<(), ReadError>;

fn by_content(bytes: &[u8], visit: &mut Visitor, read_text: TextReader) -> Result<(), ReadError> {
    let mut unpacked = Vec::new();
    let is_packed = bytes.starts_with(&[0x1f, 0x8b]);
    if is_packed {
        let mut limited = flate2::read::GzDecoder::new(bytes).take(limits::UNPACKED_BYTES + 1);
        limited.read_to_end(&mut unpacked).map_err(|cause| ReadError::damaged("gzip", cause))?;
        limits::require(unpacked.len() as u64, limits::UNPACKED_BYTES, "bytes once unpacked")?;
    }
    let bytes = if is_packed { &unpacked } else { bytes };
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(ReadError::LfsPointer);
    }
    if let Some(reason) = foreign::reason(bytes) {
        return visit(Origin::default(), Content::unread(reason));
    }
    if let Some(format) = raster::format_of(bytes) {
        return raster::pictures(bytes, format, visit);
    }
    if memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_some() {
        return vector::pdf::pages(bytes, visit);
    }
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)^<\?xml[^>]*encoding=["']([\w-]+)"#).expect("valid"));
    let declared = bytes.starts_with(b"<?xml").then(|| Encoding::for_label(&DECLARATION.captures(bytes)?[1])).flatten();
    // An XML declaration that is legible as ASCII is not in UTF-16, whatever it says: `output_encoding` gives UTF-8.
    let (text, encoding, is_lossy) = declared.map_or(encoding_rs::UTF_8, Encoding::output_encoding).decode(bytes);
    // `--fix` can write back only uncompressed, valid UTF-8 or UTF-16 with every other byte unchanged.
    let is_editable = !is_packed && !is_lossy && encoding.output_encoding() == encoding_rs::UTF_8;
    read_text(&text, &mut |origin, mut content| {
        if let (Content::Tables(chart), false) = (&mut content, is_editable) {
            chart.withdraw_fixes();
        }
        visit(origin, content)
    })
}

fn drawing(text: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    match vector::svg::Svg::parse(text.trim(), &vector::svg::Font::default()) {
        // An SVG of size 0 is a sprite sheet of symbols for other files to use, not a figure.
        Err(ReadError::NoSize) => Ok(()),
        parsed => parsed.and_then(|svg| visit(svg.origin(), Content::Drawing(&svg))),
    }
}

/// The formats that are text: SVG, web pages, notebooks, specifications and axis tables.
fn any_text(whole: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let text = whole.trim();
    match text.chars().next() {
        None => Err(ReadError::Empty),
        Some(_) if html::is_one(text.as_bytes()) => html::figures(whole, &Location::default(), visit),
        Some('<') => drawing(text, visit),
        Some('{') if notebook::is_one(text) => notebook::figures(text, visit),
        Some('{' | '[' | '/') => match spec::of_text(whole)? {
            Some((origin, chart)) => visit(origin, Content::Tables(chart)),
            None => tables::read(text, visit),
        },
        Some(_) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => Ok(()),
        Some(_) => Err(ReadError::UnknownFormat),
    }
}
