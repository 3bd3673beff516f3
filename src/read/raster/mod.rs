//! Pixels to a scene: two small networks find and read the text, and plain geometry finds the shapes.

mod bitmap;
mod closer;
mod decode;
pub(super) mod discs;
pub mod kind;
mod paint;
mod paper;
mod picture;
pub(super) mod runs;
pub(crate) mod runtime;
mod shapes;
mod text;

use image::RgbImage;
use kurbo::TranslateScale;

pub use bitmap::resized;
pub use decode::{decode, pixel_count};
pub use paper::flatten;
pub use runtime::runtime_name;

use super::ReadError;
use crate::scene::{Closer, Form, Looks, Scene, Shape, Text};
use closer::Pixels;
use picture::Picture;

/// A patch that covers this share of the picture may be a wedge.
const SMALLEST_WEDGE: f64 = 0.002;

/// Reads a decoded image. The scene is measured in its pixels, and has no looks if it is a plain plot.
pub fn scene(image: &RgbImage) -> Result<Scene, ReadError> {
    let picture = Picture::new(image);
    let mut texts = text::read(&picture)?;
    let (mut sheet, lettered) = picture.without_text(&texts);
    let shapes = shapes::find(&mut sheet);
    let seen = (!is_plain_plot(&shapes, &texts, sheet.grey.len())).then(|| kind::looks(image)).transpose()?;
    let looks = seen.unwrap_or_default();
    let is_wedge =
        |it: &&Shape| matches!(it.form, Form::Patch(_)) && it.area() > SMALLEST_WEDGE * sheet.grey.len() as f64;
    let may_have_discs = looks.pie > Looks::POSSIBLE || shapes.iter().filter(is_wedge).count() >= 2;
    let mut scene = Scene {
        discs: if may_have_discs { discs::find(&sheet.colour, sheet.paper, &looks) } else { Vec::new() },
        shapes,
        is_negative: picture.is_negative != sheet.paper.is_dark(),
        closer: Closer::new(Pixels { image: lettered, paper: sheet.paper }),
        ..Scene::default()
    };
    scene.transform(TranslateScale::scale(sheet.scale.recip()));
    for disc in scene.discs.iter().filter(|disc| disc.aspect == 1.0) {
        text::add_on_disc(&picture.colour, disc, &mut texts)?;
    }
    Ok(Scene { bounds: picture.bounds(), texts, looks: seen.map(|it| (picture.bounds(), it)), ..scene })
}

/// Whether a picture of so many pixels has the numbers of an axis, and only lines and dots beside them. Solids, maps
/// and pies have fills, so the kind model need not see it.
fn is_plain_plot(shapes: &[Shape], texts: &[Text], pixels: usize) -> bool {
    let filled: f64 = shapes.iter().filter(|it| it.form == Form::Image || !it.colour.is_pale()).map(Shape::area).sum();
    let numbers = texts.iter().filter(|it| it.confidence > 0.9 && it.string.parse::<f64>().is_ok());
    filled < 0.004 * pixels as f64 && numbers.count() >= 5
}
