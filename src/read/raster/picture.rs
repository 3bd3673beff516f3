//! A decoded image as dark ink on light paper, at the sizes that the stages work at.

use std::borrow::Cow;

use image::{GrayImage, RgbImage};
use kurbo::Rect;

use super::bitmap::{bounds, nearest, resized, to_grey};
use super::paper;
use crate::scene::{Colour, Text};

/// Shapes are found in a copy in which text is at most about this high, which keeps tick marks distinct.
const WORKING_TEXT_HEIGHT: f64 = 11.0;
/// And which has at most this many pixels.
const WORKING_PIXELS: f64 = 4e6;

/// Paper differs by this much through noise.
const SAME_PAPER: u8 = 16;

/// An opaque image with a light background.
pub struct Picture<'a> {
    pub colour: Cow<'a, RgbImage>,
    pub grey: GrayImage,
    paper: Colour,
    /// Whether it is the negative of the file.
    pub is_negative: bool,
}

/// A smaller copy with the text painted out.
pub struct Sheet {
    pub colour: RgbImage,
    pub grey: GrayImage,
    pub paper: Colour,
    /// Its pixels to one of the picture's.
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

    /// The sheet, and the same pixels with their text.
    pub fn without_text(&self, texts: &[Text]) -> (Sheet, RgbImage) {
        let height = crate::scene::usual_height(texts);
        let wanted = if texts.len() < 3 { (0.3e6 / self.bounds().area()).sqrt() } else { WORKING_TEXT_HEIGHT / height };
        let wanted = wanted.min((WORKING_PIXELS / self.bounds().area()).sqrt());
        let scale = if wanted > 0.75 { 1.0 } else { wanted };
        let whole = if scale == 1.0 { (*self.colour).clone() } else { resized(&self.colour, scale) };
        let mut colour = whole.clone();
        // Most text stands on the paper, even in a screenshot whose margins are something else.
        let painted = texts.iter().map(|text| (paint_out(&mut colour, text, scale), text));
        let mut behind: Vec<Colour> =
            painted.filter(|it| it.1.confidence > 0.9 && it.1.string.len() > 1).map(|it| it.0).collect();
        behind.sort_by_key(|colour| colour.grey());
        let on_margin = behind.iter().filter(|it| it.distance(self.paper) < SAME_PAPER).count();
        let paper = if 4 * on_margin >= behind.len() { self.paper } else { behind[behind.len() / 2] };
        (Sheet { grey: to_grey(&colour), colour, paper, scale }, whole)
    }
}

/// Fills a line's box with the colour of its rim, and gives that colour.
fn paint_out(image: &mut RgbImage, text: &Text, scale: f64) -> Colour {
    let (centre, direction) = (text.centre.to_vec2() * scale, text.direction());
    let (along, across) = ((text.length + 0.1 * text.height) * scale / 2.0, 0.72 * text.height * scale);
    let (width, height) = image.dimensions();
    let clamped = |x: f64, y: f64| ((x as u32).min(width - 1), (y as u32).min(height - 1));
    let rim = (-3..=3).flat_map(|step| {
        [-1.0, 1.0].map(|side| centre + direction * along * f64::from(step) / 3.0 + direction.turn_90() * across * side)
    });
    let mut rim: Vec<Colour> = rim.map(|point| nearest(image, point.x, point.y)).collect();
    rim.sort_by_key(|colour| colour.grey());
    let ground = rim[rim.len() / 2];
    let bounds = text.bounds().scale_from_origin(scale).inflate(across, across);
    let ((left, top), (right, bottom)) = (clamped(bounds.x0, bounds.y0), clamped(bounds.x1, bounds.y1));
    for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
        let offset = kurbo::Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - centre;
        if offset.dot(direction).abs() <= along && offset.cross(direction).abs() <= across {
            image.put_pixel(x, y, ground.0.into());
        }
    }
    ground
}
