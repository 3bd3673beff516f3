//! Parts of a drawing, read as pixels.

use image::RgbImage;
use kurbo::{Rect, TranslateScale};

use super::vector::Drawing;
use super::{ReadError, raster, suspects};
use crate::scene::{Colour, Scene};

/// A glance has a few more pixels than the kind model sees. Text needs many more.
const GLANCE_PIXELS: f64 = 120_000.0;
const READING_PIXELS: f64 = 1.6e6;
/// Bounds the sides of a thin strip.
const LONGEST_SIDE: f64 = 6000.0;

/// A region in about so many pixels, and the way from them back to the drawing.
fn render(drawing: &dyn Drawing, region: Rect, pixels: f64) -> (RgbImage, TranslateScale) {
    let scale = (pixels / region.area()).sqrt().min(LONGEST_SIDE / region.size().max_side());
    (
        raster::flatten(drawing.render(region, scale).into()),
        TranslateScale::new(region.origin().to_vec2(), scale.recip()),
    )
}

/// Looks at the irregular fills of a drawing, unless they lie in plots that have `explained` them. Only so do pies, maps
/// and depth show for what they are, however they were drawn. Says whether any did.
pub fn glance(drawing: &dyn Drawing, scene: &mut Scene, explained: &[Rect]) -> Result<bool, ReadError> {
    let Some(region) = suspects::irregular_part(scene, explained) else { return Ok(false) };
    let (image, back) = render(drawing, region, GLANCE_PIXELS);
    let looks = raster::kind::looks(&image)?;
    let mut seen =
        Scene { discs: raster::discs::find(&image, Colour(image.get_pixel(0, 0).0), &looks), ..Scene::default() };
    seen.transform(back);
    (scene.discs, scene.looks) = (seen.discs, Some((region, looks)));
    Ok(!scene.discs.is_empty() || looks.is_solid() || looks.is_map())
}

/// Reads a region whose text is only outlines, or that is a wrapped bitmap.
pub fn look_again(drawing: &dyn Drawing, region: Rect) -> Result<Scene, ReadError> {
    let (image, back) = render(drawing, region, READING_PIXELS);
    let mut scene = raster::scene(&image)?;
    scene.transform(back);
    Ok(scene)
}
