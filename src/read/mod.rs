//! Bytes to scenes, with one reader per format. A file's content decides its format, never its name.

mod error;
pub mod foreign;
pub mod layout;
pub mod limits;
mod notebook;
mod origin;
pub mod raster;
mod suspects;
mod tables;
mod upright;
pub mod vector;

use std::io::Read;
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;

pub use error::ReadError;
pub use origin::{Origin, Tool};
pub use suspects::{leave_bitmaps_to_ocr, regions_needing_ocr};
pub use upright::Upright;

use crate::model::Chart;
use foreign::Foreign;

/// The extensions of the files that are looked at in a folder.
pub const EXTENSIONS: [&str; 15] =
    ["png", "jpg", "jpeg", "jfif", "webp", "gif", "tif", "tiff", "bmp", "svg", "svgz", "pdf", "ipynb", "json", "jsonl"];

/// What one picture, page or notebook output holds.
pub enum Content<'a> {
    /// A decoded image.
    Pixels(&'a image::RgbImage),
    /// Exact text and shapes, whose parts can be looked at again as pixels.
    Drawing(&'a dyn vector::Drawing),
    /// Panels that the file states outright.
    Tables(Chart),
}

impl Content<'_> {
    /// A figure that is there, and is not read for this reason.
    fn unread(reason: &str) -> Self {
        Self::Tables(Chart { unread: vec![reason.into()], ..Chart::default() })
    }
}

/// Receives each figure of a file in turn.
pub type Visitor<'a> = dyn FnMut(Origin, Content) -> Result<(), ReadError> + 'a;

/// Reads every figure in a file.
pub fn figures(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        let mut limited = flate2::read::GzDecoder::new(bytes).take(limits::UNPACKED_BYTES + 1);
        limited.read_to_end(&mut unpacked).map_err(|cause| ReadError::damaged("gzip", cause))?;
        limits::require(unpacked.len() as u64, limits::UNPACKED_BYTES, "bytes once unpacked")?;
        return text(&unpacked, visit);
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(ReadError::LfsPointer);
    }
    match foreign::identify(bytes) {
        Some(Foreign::Unread(reason)) => return visit(Origin::default(), Content::unread(reason)),
        Some(Foreign::NoChart) => return Ok(()),
        None => {}
    }
    if let Some(format) = raster::format_of(bytes) {
        return raster::pictures(bytes, format, visit);
    }
    if memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_some() {
        return vector::pdf::pages(bytes, visit);
    }
    text(bytes, visit)
}

/// The formats that are text: SVG, notebooks and axis tables.
fn text(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)^<\?xml[^>]*encoding=["']([\w-]+)"#).expect("valid"));
    let declared = bytes.starts_with(b"<?xml").then(|| Encoding::for_label(&DECLARATION.captures(bytes)?[1])).flatten();
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    let (text, ..) = declared.map_or(encoding_rs::UTF_8, Encoding::output_encoding).decode(bytes);
    let text = text.trim();
    match text.chars().next() {
        None => Err(ReadError::Empty),
        Some('<') => match vector::svg::Svg::parse(text, &vector::svg::Font::default()) {
            // A sheet of symbols for other files to use.
            Err(ReadError::NoSize) => Ok(()),
            parsed => parsed.and_then(|svg| visit(svg.origin(), Content::Drawing(&svg))),
        },
        Some('{') if notebook::is_one(text) => notebook::pictures(text, visit),
        Some('{') if text.contains("//vega.github.io/schema/") && text.contains("\"mark") => {
            visit(Origin::default(), Content::unread(foreign::INTERACTIVE))
        }
        Some('{' | '[' | '/') => tables::read(text, visit),
        Some(_) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => Ok(()),
        Some(_) => Err(ReadError::UnknownFormat),
    }
}
