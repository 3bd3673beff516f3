//! Readers of files that hold text and geometry exactly.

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

    /// The text and shapes that it draws, after a turn by some quarters.
    fn scene(&self, turn: Affine) -> Scene;

    /// Why a part of it does not show in its scene, if so.
    fn omission(&self) -> Option<&'static str>;

    /// Its file, if a browser would show it better than `render` does, since it has letters that the built-in font lacks.
    fn for_browser(&self) -> Option<&str> {
        None
    }

    /// A region of it as pixels, `scale` of them to a unit.
    fn render(&self, region: Rect, scale: f64) -> image::RgbaImage;
}

/// The pixels that a region takes.
fn pixel_size(region: Rect, scale: f64) -> (u16, u16) {
    let size = (region.size() * scale).ceil();
    (size.width.max(1.0) as u16, size.height.max(1.0) as u16)
}
