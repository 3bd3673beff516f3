//! Pixels to a scene: two small networks find and read the text, and plain geometry finds the shapes.

mod crop;
mod ctc;
mod decode;
mod detect;
mod edges;
mod ink;
pub mod kind;
mod missed;
mod orient;
mod picture;
mod recognise;
mod regions;
pub(super) mod runs;
mod runtime;

use image::RgbImage;
use kurbo::TranslateScale;

pub use decode::{decode, pixel_count};
pub use picture::{flatten, resized};
pub use runtime::runtime_name;

use super::ReadError;
use crate::scene::{Scene, Shape};
use picture::Picture;

/// Reads a decoded image. The scene is measured in its pixels.
pub fn scene(image: &RgbImage) -> Result<Scene, ReadError> {
    let picture = Picture::new(image);
    let mut texts = orient::read(&picture.grey, detect::lines(&picture.grey)?)?;
    missed::find(&picture.grey, &mut texts)?;
    let mut scene = Scene { bounds: picture.bounds(), texts, shapes: Vec::new() };

    let mut sheet = picture.without_text(&scene.texts);
    let mut shapes: Vec<Shape> = regions::find(&sheet);
    shapes.extend(edges::find(&sheet.grey));
    shapes.extend(ink::find(&mut sheet, &shapes));
    shapes.iter_mut().for_each(|shape| shape.transform(TranslateScale::scale(sheet.scale.recip())));
    scene.shapes = shapes;
    Ok(scene)
}
