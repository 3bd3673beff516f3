//! Bytes to scenes, with one reader per format. A file's content decides its format, never its name.

mod error;
pub mod limits;
mod notebook;
mod origin;
pub mod raster;
mod tables;
pub mod vector;

use std::io::Read;

use kurbo::Rect;

pub use error::ReadError;
pub use origin::{Origin, Place, Tool};

use crate::chart::Panel;
use crate::scene::Scene;

/// The extensions of the files that are looked at in a folder.
pub const EXTENSIONS: [&str; 14] =
    ["png", "jpg", "jpeg", "webp", "gif", "tif", "tiff", "bmp", "svg", "svgz", "pdf", "ipynb", "json", "jsonl"];

/// What one picture, page or notebook output holds.
pub enum Content<'a> {
    /// A decoded image.
    Pixels(&'a image::RgbImage),
    /// Exact text and shapes, whose parts can be looked at again as pixels.
    Drawing(&'a dyn vector::Drawing),
    /// Panels that the file states outright. With none, it states that there is a chart and nothing about it.
    Tables(Vec<Panel>),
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
    if let Ok(format) = image::guess_format(bytes) {
        let (picture, metadata) = raster::decode(bytes, format)?;
        return visit(Origin::from_metadata(&metadata), Content::Pixels(&raster::flatten(picture)));
    }
    if memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_some() {
        return vector::pdf::pages(bytes, visit);
    }
    text(bytes, visit)
}

/// The formats that are text: SVG, notebooks and axis tables.
fn text(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim();
    match text.chars().next() {
        None => Err(ReadError::Empty),
        Some('<') => {
            let svg = vector::svg::Svg::parse(text, &vector::svg::Font::default())?;
            visit(svg.origin(), Content::Drawing(&svg))
        }
        Some('{') if notebook::is_one(text) => notebook::outputs(text, visit),
        Some('{' | '[' | '/') => tables::read(text, visit),
        Some(_) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => Ok(()),
        Some(_) => Err(ReadError::UnknownFormat),
    }
}

/// Looks at the irregular fills of a drawing as pixels, unless they lie in the plots that `explain` them. Only so do
/// pies, maps and depth show for what they are, however they were drawn. Says whether any did.
pub fn glance(drawing: &dyn vector::Drawing, scene: &mut Scene, explained: &[Rect]) -> Result<bool, ReadError> {
    const PIXELS: f64 = 120_000.0;
    let Some(region) = vector::irregular_part(scene, explained) else { return Ok(false) };
    let scale = (PIXELS / region.area()).sqrt();
    let image = raster::flatten(drawing.render(region, scale).into());
    let looks = raster::kind::looks(&image)?;
    let discs = raster::discs::find(&image, crate::scene::Colour(image.get_pixel(0, 0).0), &looks);
    let mut seen = Scene { discs, ..Scene::default() };
    seen.transform(kurbo::TranslateScale::new(region.origin().to_vec2(), scale.recip()));
    (scene.discs, scene.looks) = (seen.discs, Some((region, looks)));
    Ok(!scene.discs.is_empty() || looks.is_solid() || looks.is_map())
}

/// Reads part of a drawing from its pixels, for text that is only outlines and for wrapped bitmaps.
pub fn look_again(drawing: &dyn vector::Drawing, region: Rect) -> Result<Scene, ReadError> {
    const PIXELS: f64 = 1.6e6;
    const LONGEST_SIDE: f64 = 6000.0;
    let scale = (PIXELS / region.area()).sqrt().min(LONGEST_SIDE / region.width().max(region.height()));
    let mut scene = raster::scene(&raster::flatten(drawing.render(region, scale).into()))?;
    scene.transform(kurbo::TranslateScale::new(region.origin().to_vec2(), scale.recip()));
    Ok(scene)
}
