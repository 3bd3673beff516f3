//! A figure rotated upright, with the means to render any region of it and to run OCR or the layout network there.

use image::{RgbImage, imageops};
use kurbo::{Affine, Rect, TranslateScale};

use super::raster::bitmap::{bounds, stretched};
use super::raster::{self, OcrResult};
use super::{Content, ReadError, layout, limits};
use crate::label::value_of;
use crate::scene::{Colour, Scene, Text};

/// A region is rendered at about this many pixels in all for OCR.
const READING_PIXELS: f64 = 1.6e6;
/// The longest side of a rendered region, in pixels. It bounds the scale of a thin strip.
const LONGEST_SIDE: f64 = 6000.0;
/// A sideways figure has at least `FEWEST_TURNED` lines of text that all read upward or all downward, and at least
/// `TURNED_TO_LEVEL` times as many of those as horizontal lines.
const FEWEST_TURNED: usize = 5;
const TURNED_TO_LEVEL: usize = 3;
/// A sideways figure has no more horizontal numbers than a page header. An upright chart with rotated x labels has
/// more, on its y axis.
const MOST_LEVEL_NUMBERS: usize = 2;
/// Text whose OCR confidence is no higher does not count towards the figure's orientation.
const SURE: f64 = 0.8;

/// A figure, rotated upright if its file has it on its side, as LaTeX's `sidewaysfigure` does.
#[derive(Clone, Copy)]
pub struct UprightFigure<'a> {
    content: &'a Content<'a>,
    /// The transform from upright coordinates to the file's, or `None` if the figure is upright already.
    pub turn: Option<Affine>,
}

/// The transform from upright coordinates to the page's, if the direction of the text shows a sideways figure.
fn turn_of(texts: &[Text], page: Rect) -> Option<Affine> {
    let sure = || texts.iter().filter(|text| text.confidence > SURE && !text.is_slanted());
    let level = || sure().filter(|text| text.direction().x > 0.5);
    let [upward, downward] = [-1.0, 1.0].map(|way| sure().filter(|text| way * text.direction().y > 0.5).count());
    let is_turned = upward.max(downward) >= FEWEST_TURNED.max(TURNED_TO_LEVEL * level().count())
        && level().filter(|text| value_of(&text.string).is_some()).count() <= MOST_LEVEL_NUMBERS;
    let turn =
        if upward > downward { [0.0, -1.0, 1.0, 0.0, 0.0, page.y1] } else { [0.0, 1.0, -1.0, 0.0, page.x1, 0.0] };
    is_turned.then(|| Affine::new(turn))
}

impl<'a> UprightFigure<'a> {
    /// A figure whose rotation is already known.
    pub fn new(content: &'a Content<'a>, turn: Option<Affine>) -> Self {
        Self { content, turn }
    }

    /// Detects the figure's orientation and reads its scene. `Content::Tables` gives an empty scene.
    pub fn read(content: &'a Content<'a>) -> Result<(Self, Scene), ReadError> {
        let lying = Self::new(content, None);
        if let Content::Pixels(image) = content {
            let ocr = OcrResult::new(image)?;
            let upright = Self::new(content, turn_of(&ocr.texts, bounds(image)));
            let turned = upright.turn.map(|_| upright.turned(image));
            return Ok((upright, turned.as_ref().map_or(Ok(ocr), OcrResult::new)?.scene()?));
        }
        let scene = lying.exact_scene();
        limits::require_few_texts(&scene.texts)?;
        let upright = Self::new(content, turn_of(&scene.texts, scene.bounds));
        Ok((upright, if upright.turn.is_some() { upright.exact_scene() } else { scene }))
    }

    /// The scale, in pixels per unit, beyond which rendering shows no more detail.
    pub fn finest_scale(&self) -> f64 {
        if matches!(self.content, Content::Pixels(_)) { 1.0 } else { f64::INFINITY }
    }

    /// The bounding box of the whole figure, in upright coordinates.
    pub fn bounds(&self) -> Rect {
        let lying = match self.content {
            Content::Pixels(image) => bounds(image),
            Content::Drawing(drawing) => drawing.bounds(),
            Content::Tables(_) => Rect::ZERO,
        };
        self.turn.unwrap_or_default().inverse().transform_rect_bbox(lying)
    }

    /// The text and shapes of a vector file, without OCR. Other content gives an empty scene.
    pub fn exact_scene(&self) -> Scene {
        match self.content {
            Content::Drawing(drawing) => drawing.scene(self.turn.unwrap_or_default().inverse()),
            Content::Pixels(_) | Content::Tables(_) => Scene::default(),
        }
    }

    fn turned(&self, image: &RgbImage) -> RgbImage {
        let is_upward = self.turn.is_some_and(|turn| turn.as_coeffs()[1] < 0.0);
        if is_upward { imageops::rotate90(image) } else { imageops::rotate270(image) }
    }

    /// Renders a region at up to `scale` pixels per unit, cropped to the image if the figure is one. Also returns the
    /// transform from those pixels to upright coordinates.
    pub fn pixels(&self, region: Rect, scale: f64) -> (RgbImage, TranslateScale) {
        let (turn, scale) = (self.turn.unwrap_or_default(), scale.min(LONGEST_SIDE / region.size().max_side()));
        let mut part = turn.transform_rect_bbox(region);
        let image = match self.content {
            Content::Pixels(image) => {
                part = part.expand().intersect(bounds(image));
                if part.area() > 0.0 { stretched(image, part, scale, scale) } else { RgbImage::new(1, 1) }
            }
            Content::Drawing(drawing) => raster::flatten(drawing.render(part, scale).into()),
            Content::Tables(_) => RgbImage::new(1, 1),
        };
        let back = TranslateScale::new(turn.inverse().transform_rect_bbox(part).origin().to_vec2(), scale.recip());
        (if self.turn.is_some() { self.turned(&image) } else { image }, back)
    }

    /// Runs the layout network on a rendered region of a scene with exact text. Sets the scene's layout and pie discs,
    /// and gives a role to each text in the region that has none.
    pub fn add_layout(&self, scene: &mut Scene, region: Rect) -> Result<(), ReadError> {
        let mut own: Vec<&mut Text> = scene.texts.iter_mut().filter(|text| region.contains(text.centre)).collect();
        let mut texts: Vec<Text> = own.iter().map(|text| (**text).clone()).collect();
        let (image, back) = self.pixels(region, layout::scale(region, &texts));
        texts.iter_mut().for_each(|text| text.transform(back.inverse()));
        let look = layout::Prediction::at(&image, &texts)?;
        own.iter_mut().zip(&texts).for_each(|(own, text)| own.role = own.role.or(Some(look.role_of(text))));
        let discs = raster::discs::find(&image, Colour(image.get_pixel(0, 0).0), &look.layout.plots);
        let mut seen = Scene { discs, layout: Some(look.layout), ..Scene::default() };
        seen.transform(back);
        (scene.discs, scene.layout) = (seen.discs, seen.layout);
        Ok(())
    }

    /// Renders a region and reads it with OCR, for text that is drawn as outlines or lies in an embedded bitmap.
    pub fn ocr_region(&self, region: Rect) -> Result<Scene, ReadError> {
        let (image, back) = self.pixels(region, (READING_PIXELS / region.area()).sqrt());
        let mut scene = OcrResult::new(&image)?.scene()?;
        scene.transform(back);
        Ok(scene)
    }
}
