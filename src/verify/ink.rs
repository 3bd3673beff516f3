//! A plot's pixels, with queries for which series colour each pixel shows.

use image::RgbImage;
use kurbo::{Point, Rect, TranslateScale};

use crate::read::UprightFigure;
use crate::read::raster::bitmap::nearest;
use crate::read::raster::{blend, unlikeness};
use crate::scene::{Colour, Scene};

/// The plot is resampled so that its text is at most this many pixels high.
const TEXT_PIXELS: f64 = 14.0;
/// Marks may stick out of the plot that was found by this share of it.
const OVERHANG: f64 = 0.15;
/// Colours that differ by less are the same but for noise.
pub const NOISE: u8 = 28;
/// A pixel shows a colour if its coverage is above the first number and its `unlikeness` below the second.
const SHOWS: (f32, f32) = (0.4, 0.35);

pub struct InkMap {
    image: RgbImage,
    to_pixels: TranslateScale,
    /// The background: the plot's median colour.
    pub ground: Colour,
    /// The height of the text, in pixels.
    pub height: f64,
    /// For each pixel, whether text stands on it.
    lettered: Vec<bool>,
}

impl InkMap {
    pub fn new(scene: &Scene, figure: &UprightFigure, plot: Rect, height: f64) -> Self {
        let room = plot.inflate(OVERHANG * plot.width(), OVERHANG * plot.height()).intersect(figure.bounds());
        let (image, back) = figure.pixels(room, (TEXT_PIXELS / height).min(figure.finest_scale()));
        let lettered = vec![false; image.len() / 3];
        let mut ink =
            Self { image, to_pixels: back.inverse(), ground: Colour::WHITE, height: height / back.scale, lettered };
        let sample = |at: u32| {
            plot.origin() + (plot.width() * f64::from(at % 31) / 31.0, plot.height() * f64::from(at / 31) / 31.0)
        };
        ink.ground = Colour::middle(&mut Vec::from_iter((0..31 * 31).map(|at| ink.at(ink.pixel_of(sample(at))))));
        for text in scene.texts.iter().filter(|it| it.string.chars().filter(|it| it.is_alphanumeric()).count() > 1) {
            let bounds =
                (ink.to_pixels * text.bounds().inflate(0.1 * text.height, 0.25 * text.height)).intersect(ink.bounds());
            for y in (bounds.y0 as usize..bounds.y1 as usize).filter(|_| bounds.width() > 0.0) {
                let row = y * ink.image.width() as usize;
                ink.lettered[row + bounds.x0 as usize..row + bounds.x1 as usize].fill(true);
            }
        }
        ink
    }

    pub fn bounds(&self) -> Rect {
        crate::read::raster::bitmap::bounds(&self.image)
    }

    /// Converts figure coordinates to this map's pixels.
    pub fn pixel_of(&self, place: Point) -> Point {
        self.to_pixels * place
    }

    /// Converts this map's pixels to figure coordinates.
    pub fn place_of(&self, pixel: Point) -> Point {
        self.to_pixels.inverse() * pixel
    }

    pub fn at(&self, pixel: Point) -> Colour {
        nearest(&self.image, pixel.x, pixel.y)
    }

    /// A pixel's row-major index, if it is inside the map.
    pub fn index(&self, pixel: Point) -> Option<usize> {
        self.bounds().contains(pixel).then(|| pixel.y as usize * self.image.width() as usize + pixel.x as usize)
    }

    pub fn is_lettered(&self, pixel: Point) -> bool {
        self.index(pixel).is_some_and(|at| self.lettered[at])
    }

    /// Whether the colour changes within a few pixels of `pixel`.
    pub fn has_edge_near(&self, pixel: Point) -> bool {
        let reach = (0.4 * self.height).max(3.0);
        let around = [(0.0, -reach), (0.0, reach), (-reach, 0.0), (reach, 0.0), (0.0, -1.0), (0.0, 1.0)];
        around.into_iter().any(|aside| self.at(pixel + aside).distance(self.at(pixel)) > NOISE)
    }

    fn less_ground(&self, colour: Colour) -> [f32; 3] {
        [0, 1, 2].map(|channel| f32::from(colour.0[channel]) - f32::from(self.ground.0[channel]))
    }

    /// How much of a pixel a stroke of this colour covers, from 0 to 1.
    pub fn cover(&self, pixel: Point, colour: Colour) -> f64 {
        let (cover, hue) = blend(self.less_ground(self.at(pixel)), self.less_ground(colour));
        if hue < SHOWS.1 { cover.clamp(0.0, 1.0).into() } else { 0.0 }
    }

    /// For each pixel in row-major order, the index of the one of `colours` that it shows, if any.
    pub fn owners(&self, colours: &[Colour]) -> Vec<Option<u8>> {
        let inks: Vec<[f32; 3]> = colours.iter().map(|it| self.less_ground(*it)).collect();
        let owner = |pixel: &image::Rgb<u8>| {
            let own =
                Some(Colour(pixel.0)).filter(|it| it.distance(self.ground) > NOISE).map(|it| self.less_ground(it))?;
            let (index, ink) =
                (0..).zip(&inks).min_by(|a, b| unlikeness(own, *a.1).total_cmp(&unlikeness(own, *b.1)))?;
            (blend(own, *ink).0 > SHOWS.0 && unlikeness(own, *ink) < SHOWS.1).then_some(index)
        };
        self.image.pixels().map(owner).collect()
    }
}
