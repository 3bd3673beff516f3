//! A decoded image as dark ink on light paper, at the sizes that the stages work at.

use std::borrow::Cow;

use image::{GrayImage, RgbImage};
use kurbo::Rect;

use super::bitmap::{bounds, resized, to_grey};
use super::paint::{SAME_GROUND, paint_out};
use super::paper;
use crate::scene::{Colour, Text};

/// Shapes are found in a copy shrunk until text is about this many pixels high, which keeps tick marks distinct.
const WORKING_TEXT_HEIGHT: f64 = 11.0;
/// The target limit on that copy's pixel count.
const WORKING_PIXELS: f64 = 4e6;

/// An opaque image with a light background.
pub struct Picture<'a> {
    pub colour: Cow<'a, RgbImage>,
    pub grey: GrayImage,
    paper: Colour,
    /// Whether the file's colours were inverted to make the background light.
    pub is_negative: bool,
}

/// A copy of a picture, possibly shrunk, with the text painted out.
pub struct TextFreeCopy {
    pub colour: RgbImage,
    pub grey: GrayImage,
    pub paper: Colour,
    /// The copy's size over the picture's.
    pub scale: f64,
}

impl<'a> Picture<'a> {
    pub fn new(image: &'a RgbImage) -> Self {
        let mut colour = Cow::Borrowed(image);
        let mut paper = paper::colour(image);
        let is_negative = paper::is_dark(image);
        if is_negative {
            colour.to_mut().iter_mut().for_each(|channel| *channel = 255 - *channel);
            paper = paper.opposite();
        }
        Self { grey: to_grey(&colour), colour, paper, is_negative }
    }

    pub fn bounds(&self) -> Rect {
        bounds(&self.grey)
    }

    /// The text-free copy, and an image at the same scale that keeps its text.
    pub fn without_text(&self, texts: &[Text]) -> (TextFreeCopy, RgbImage) {
        let height = crate::scene::usual_height(texts);
        let wanted = if texts.len() < 3 { (0.3e6 / self.bounds().area()).sqrt() } else { WORKING_TEXT_HEIGHT / height };
        let scale = if wanted > 0.75 { 1.0 } else { wanted }.min((WORKING_PIXELS / self.bounds().area()).sqrt());
        let whole = if scale == 1.0 { (*self.colour).clone() } else { resized(&self.colour, scale) };
        let mut colour = whole.clone();
        // If little text stands on the margins' colour, as in a screenshot, use the colour behind the text as paper.
        let painted = texts.iter().map(|text| (paint_out(&mut colour, text, scale), text));
        let mut behind: Vec<Colour> =
            painted.filter(|it| it.1.confidence > 0.9 && it.1.string.len() > 1).map(|it| it.0).collect();
        behind.sort_by_key(|colour| colour.grey());
        let on_margin = behind.iter().filter(|it| it.distance(self.paper) < SAME_GROUND).count();
        let paper = if 4 * on_margin >= behind.len() { self.paper } else { behind[behind.len() / 2] };
        (TextFreeCopy { grey: to_grey(&colour), colour, paper, scale }, whole)
    }
}
