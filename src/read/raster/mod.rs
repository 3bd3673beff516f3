//! Pixels to a scene: two small networks find and read the text, and plain geometry finds the shapes.

mod crop;
mod ctc;
mod decode;
mod detect;
pub(super) mod discs;
mod edges;
mod ink;
pub mod kind;
mod missed;
mod orient;
mod picture;
mod pixels;
mod recognise;
mod regions;
mod retry;
pub(super) mod runs;
pub(crate) mod runtime;
mod skyline;
mod swatches;
mod trace;

use image::RgbImage;
use kurbo::{Rect, TranslateScale};

pub use decode::{decode, pixel_count};
pub use picture::{flatten, resized};
pub use runtime::runtime_name;

use super::ReadError;
use crate::scene::{Closer, Form, Scene, Shape};
use picture::Picture;
use pixels::Pixels;

/// Reads a decoded image. The scene is measured in its pixels.
pub fn scene(image: &RgbImage) -> Result<Scene, ReadError> {
    let picture = Picture::new(image);
    let lines = swatches::cut_out(&picture.colour, detect::lines(&picture.grey)?);
    let mut texts = orient::read(&picture.grey, lines)?;
    retry::large(&picture.grey, &mut texts)?;
    retry::doubtful(&picture.grey, &mut texts)?;
    missed::find(&picture.grey, &mut texts)?;

    let (mut sheet, whole) = picture.without_text(&texts);
    let mut shapes: Vec<Shape> = regions::find(&sheet);
    // Text that touches a line is painted out in the line's colour, which leaves a block.
    let painted: Vec<_> = texts
        .iter()
        .map(|it| it.bounds().inflate(0.3 * it.height, 0.4 * it.height).scale_from_origin(sheet.scale))
        .collect();
    let is_paint = |block: Rect| painted.iter().any(|it| it.contains_rect(block) && block.area() > 0.5 * it.area());
    shapes.retain(|shape| shape.form != Form::Block || !is_paint(shape.bounds));
    shapes.extend(edges::find(&sheet.grey));
    shapes.extend(ink::find(&mut sheet, &shapes));
    let looks = kind::looks(image)?;
    let is_wedge = |it: &&Shape| matches!(it.form, Form::Patch(_)) && it.area() * 500.0 > sheet.grey.len() as f64;
    let may_have_discs = looks.pie > 0.1 || shapes.iter().filter(is_wedge).count() >= 2;
    let mut scene = Scene {
        discs: if may_have_discs { discs::find(&sheet.colour, sheet.paper, &looks) } else { Vec::new() },
        shapes,
        is_negative: picture.is_negative != sheet.paper.is_dark(),
        closer: Closer::new(Pixels { image: whole, paper: sheet.paper }, 1.0),
        ..Scene::default()
    };
    scene.transform(TranslateScale::scale(sheet.scale.recip()));
    for disc in scene.discs.iter().filter(|disc| disc.aspect == 1.0) {
        discs::reread(&picture.colour, disc, &mut texts)?;
    }
    Ok(Scene { bounds: picture.bounds(), texts, looks: Some((picture.bounds(), looks)), ..scene })
}
