//! How large an input may be. `docs/limits.md` lists these for users.

use super::ReadError;

/// The size of a file.
pub const FILE_BYTES: u64 = 512 << 20;
/// The size of an SVGZ file once unpacked, and the total size of the members unpacked from an Office file.
pub const UNPACKED_BYTES: u64 = 200 << 20;
/// Each byte of an Office file raises its `UNPACKED_BYTES` limit by this many.
pub const UNPACKED_BYTES_PER_BYTE: u64 = 50;
/// The members of an Office file's ZIP archive.
pub const MEMBERS: u64 = 50_000;
/// The unpacked size of one member that is loaded whole: a chart, a slide, a document's text or a picture.
pub const MEMBER_BYTES: u64 = 64 << 20;
/// The size of a Plotly or Vega-Lite specification.
pub const SPEC_BYTES: u64 = 64 << 20;
/// The panels of a specification, and the charts of a script.
pub const PANELS: u64 = 1000;
/// The views and layers of a Vega-Lite specification, counted again for each facet and each repetition.
pub const VIEWS: u64 = 10_000;
/// The pixels of an image.
pub const PIXELS: u64 = 200_000_000;
/// The pixels of all frames of an animation. Past this, only the first frame is read.
pub const ANIMATED_PIXELS: u64 = 500_000_000;
/// The pages of a PDF or a TIFF.
pub const PAGES: u64 = 5000;
/// The paths, glyph runs, images and clip paths that one page of a PDF draws. Form XObjects that call each other can
/// draw without end from a few bytes.
pub const PDF_STEPS: u64 = 300_000;
/// Each byte of a PDF raises its `PDF_STEPS` limit by this many.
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
