//! Readers of SVG and PDF, which give text and geometry exactly, without OCR.

mod browser;
mod canvas;
mod covers;
mod css;
mod damage;
mod markup;
mod matplotlib;
pub(super) mod pdf;
mod probe;
mod roles;
pub mod svg;
mod typeset;

use kurbo::{Affine, Rect};

use crate::scene::Scene;

/// An SVG file or a page of a PDF.
pub trait Drawing {
    /// The viewport or the page.
    fn bounds(&self) -> Rect;

    /// The text and shapes, transformed by `turn`, a rotation by a multiple of 90°.
    fn scene(&self, turn: Affine) -> Scene;

    /// Why part of the drawing is missing from its scene, if any is.
    fn omission(&self) -> Option<&'static str>;

    /// The SVG source, if it has glyphs that the built-in font lacks, so that a browser shows it better than `render`.
    fn for_browser(&self) -> Option<&str> {
        None
    }

    /// Renders a region at `scale` pixels per unit.
    fn render(&self, region: Rect, scale: f64) -> image::RgbaImage;
}

/// The width and height in pixels of a region rendered at `scale`.
fn pixel_size(region: Rect, scale: f64) -> (u16, u16) {
    let size = (region.size() * scale).ceil();
    (size.width.max(1.0) as u16, size.height.max(1.0) as u16)
}
