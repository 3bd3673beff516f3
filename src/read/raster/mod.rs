//! Pixels to a scene: small networks read the text and find the plots, and plain geometry finds the shapes.

pub(crate) mod bitmap;
pub(super) mod components;
mod decode;
pub(super) mod discs;
pub(super) mod jpeg;
mod paint;
mod paper;
mod picture;
mod probe;
pub(crate) mod runtime;
mod shapes;
mod text;
mod tiff;

use image::RgbImage;
use kurbo::TranslateScale;

pub use bitmap::resized;
pub use decode::{format_of, pictures, pixel_count};
pub use paper::flatten;
pub(crate) use probe::{blend, unlikeness};
pub use runtime::{LibraryError, runtime_name};
pub use text::script::shapes as letter_shapes;

use super::{ReadError, layout, limits};
use crate::scene::{Scene, SceneProbe, Text};
use picture::Picture;
use probe::PixelProbe;

/// A picture whose text has been read.
pub struct OcrResult<'a> {
    image: &'a RgbImage,
    picture: Picture<'a>,
    /// In the image's pixel coordinates.
    pub texts: Vec<Text>,
}

impl<'a> OcrResult<'a> {
    /// Runs OCR, with rescaling and all retries.
    pub fn new(image: &'a RgbImage) -> Result<Self, ReadError> {
        let picture = Picture::new(image);
        let texts = text::read(&picture)?;
        limits::require_few_texts(&texts)?;
        Ok(Self { image, picture, texts })
    }

    /// Runs OCR with a single detection pass at the image's own scale.
    pub fn plainly(image: &'a RgbImage) -> Result<Self, ReadError> {
        let picture = Picture::new(image);
        Ok(Self { image, texts: text::read_plainly(&picture)?, picture })
    }

    /// Recognises the text in the given boxes, bypassing the detector.
    pub fn read_boxes(&self, boxes: Vec<Text>) -> Result<Vec<Text>, ReadError> {
        text::read_boxes(&self.picture, boxes)
    }

    /// Builds the scene: finds the plots, the shapes and the role of each text.
    pub fn scene(self) -> Result<Scene, ReadError> {
        let Self { image, picture, mut texts } = self;
        let look = layout::Prediction::at(image, &texts)?;
        let (mut copy, lettered) = picture.without_text(&texts);
        let mut scene = Scene {
            shapes: shapes::find(&mut copy),
            discs: discs::find(&copy.colour, copy.paper, &look.layout.plots),
            is_negative: picture.is_negative != copy.paper.is_dark(),
            probe: SceneProbe::new(PixelProbe { image: lettered, paper: copy.paper }),
            ..Scene::default()
        };
        scene.transform(TranslateScale::scale(copy.scale.recip()));
        for disc in scene.discs.iter().filter(|disc| disc.aspect == 1.0) {
            text::add_on_disc(&picture.colour, disc, &mut texts)?;
        }
        let mut texts = text::regroup(&texts);
        text::script::restore(&mut texts);
        texts.iter_mut().for_each(|text| text.role = Some(look.role_of(text)));
        Ok(Scene { bounds: picture.bounds(), texts, layout: Some(look.layout), ..scene })
    }
}
