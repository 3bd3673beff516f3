//! A picture or a drawing the right way up, whose parts can be looked at as pixels.

use image::{RgbImage, imageops};
use kurbo::{Affine, Rect, TranslateScale};

use super::raster::bitmap::{bounds, stretched};
use super::raster::{self, OcrResult};
use super::{Content, ReadError, layout, limits};
use crate::label::value_of;
use crate::scene::{Colour, Scene, Text};

/// A region whose text is to be recognised gets about this many pixels.
const READING_PIXELS: f64 = 1.6e6;
/// Bounds the sides of a thin strip.
const LONGEST_SIDE: f64 = 6000.0;
/// A figure on its side has at least this many lines that run one way up or down, and so many times the level ones.
const FEWEST_TURNED: usize = 5;
const TURNED_TO_LEVEL: usize = 3;
/// It has no more level numbers than a page's header. A chart whose long row of labels is turned has its other axis.
const MOST_LEVEL_NUMBERS: usize = 2;
/// Text from pixels that is less sure says nothing of its direction.
const SURE: f64 = 0.8;

/// A figure, turned if its file has it on its side, as LaTeX's `sidewaysfigure` does.
#[derive(Clone, Copy)]
pub struct UprightFigure<'a> {
    content: &'a Content<'a>,
    /// The way from the upright figure to the file, if they differ.
    pub turn: Option<Affine>,
}

/// The way from the upright figure to a page of these bounds, if its text shows it to lie on its side.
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
    /// A figure whose turn is known.
    pub fn new(content: &'a Content<'a>, turn: Option<Affine>) -> Self {
        Self { content, turn }
    }

    /// Finds which way up a figure is, and reads its scene. Tables have none.
    pub fn read(content: &'a Content<'a>) -> Result<(Self, Scene), ReadError> {
        let lying = Self::new(content, None);
        if let Content::Pixels(image) = content {
            let lettered = OcrResult::new(image)?;
            let upright = Self::new(content, turn_of(&lettered.texts, bounds(image)));
            let turned = upright.turn.map(|_| upright.turned(image));
            return Ok((upright, turned.as_ref().map_or(Ok(lettered), OcrResult::new)?.scene()?));
        }
        let scene = lying.exact_scene();
        limits::require_few_texts(&scene.texts)?;
        let upright = Self::new(content, turn_of(&scene.texts, scene.bounds));
        Ok((upright, if upright.turn.is_some() { upright.exact_scene() } else { scene }))
    }

    /// The pixels to a unit past which it shows no more detail.
    pub fn finest_scale(&self) -> f64 {
        if matches!(self.content, Content::Pixels(_)) { 1.0 } else { f64::INFINITY }
    }

    /// The whole figure.
    pub fn bounds(&self) -> Rect {
        let lying = match self.content {
            Content::Pixels(image) => bounds(image),
            Content::Drawing(drawing) => drawing.bounds(),
            Content::Tables(_) => Rect::ZERO,
        };
        self.turn.unwrap_or_default().inverse().transform_rect_bbox(lying)
    }

    /// The text and the shapes that the file spells out.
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

    /// As much of a region as there is, at `scale` pixels to a unit, and the way from those back to the figure.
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

    /// Has the layout network look at a region of a scene with exact text. That gives the region's plots, its pies,
    /// and a role to each text that has none.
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

    /// Reads a region whose text is only outlines, or that is a wrapped bitmap.
    pub fn ocr_region(&self, region: Rect) -> Result<Scene, ReadError> {
        let (image, back) = self.pixels(region, (READING_PIXELS / region.area()).sqrt());
        let mut scene = OcrResult::new(&image)?.scene()?;
        scene.transform(back);
        Ok(scene)
    }
}
