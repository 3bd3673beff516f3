//! How large an input may be. `docs/limits.md` lists these for users.

use super::ReadError;

/// The size of a file.
pub const FILE_BYTES: u64 = 512 << 20;
/// The size of an SVGZ file once unpacked, and of all that is needed of an Office file.
pub const UNPACKED_BYTES: u64 = 200 << 20;
/// How many more each byte of an Office file buys.
pub const UNPACKED_BYTES_PER_BYTE: u64 = 50;
/// The members of an Office file.
pub const MEMBERS: u64 = 50_000;
/// The size of a chart, a slide, a document's text or a picture in it, once unpacked.
pub const MEMBER_BYTES: u64 = 64 << 20;
/// The size of a specification.
pub const SPEC_BYTES: u64 = 64 << 20;
/// The panels of a specification, and the charts of a script.
pub const PANELS: u64 = 1000;
/// The views and layers of a specification, with each facet's and each repetition's counted.
pub const VIEWS: u64 = 10_000;
/// The pixels of an image.
pub const PIXELS: u64 = 200_000_000;
/// The pixels of all frames of an animation. Past this, only the first frame is read.
pub const ANIMATED_PIXELS: u64 = 500_000_000;
/// The pages of a PDF or a TIFF.
pub const PAGES: u64 = 5000;
/// The paths, runs of text and forms that one page of a PDF draws.
/// Forms that call each other can draw without end from a few bytes.
pub const PDF_STEPS: u64 = 300_000;
/// How many more each byte of the file buys.
pub const PDF_STEPS_PER_BYTE: u64 = 20;
/// How deep the elements of an SVG nest.
pub const NESTING: u64 = 512;
/// The elements of an SVG.
pub const ELEMENTS: u64 = 3_000_000;
/// The lines of text in one figure.
pub const TEXTS: u64 = 50_000;

/// An error if `amount` is past `limit`.
pub fn require(amount: u64, limit: u64, what: &'static str) -> Result<(), ReadError> {
    if amount > limit { Err(ReadError::PastLimit { limit, what }) } else { Ok(()) }
}

/// Refuses a figure with too many lines of text.
pub fn require_few_texts(texts: &[crate::scene::Text]) -> Result<(), ReadError> {
    require(texts.len() as u64, TEXTS, "lines of text in one figure")
}
