//! Reads the text on a disc again, with the wedges' own colours taken away.

use image::{GrayImage, Luma, RgbImage};
use kurbo::Point;

use crate::read::ReadError;
use crate::read::raster::{detect, orient};
use crate::scene::{Colour, Disc, Text};

/// The disc is read at no more than this many pixels across.
const WIDEST: f64 = 1400.0;

/// Adds the text on a disc that is too small or too faint for the first look.
pub fn reread(image: &RgbImage, disc: &Disc, texts: &mut Vec<Text>) -> Result<(), ReadError> {
    let near = texts.iter().filter(|text| text.centre.distance(disc.centre) < 2.0 * disc.radius);
    let sure = near.filter(|text| text.digit_confidence > 0.97 && text.string.contains(|it: char| it.is_ascii_digit()));
    if sure.count() >= disc.wedges.len() {
        return Ok(());
    }
    let page = crate::read::raster::picture::bounds(image);
    let region = disc.bounds().round().intersect(page);
    let step = (region.width() / WIDEST).ceil().max(1.0);
    let colour_at = |point: Point| super::outline::sample(image, point);
    let fill_of = |wedge: &crate::scene::Wedge| {
        let mut inside: Vec<Colour> = (0..25)
            .map(|at| {
                let turn = wedge.start + wedge.share * (f64::from(at / 5) + 1.0) / 6.0;
                let share = 0.92 - (0.92 - disc.hole.max(0.3)) * f64::from(at % 5) / 5.0;
                colour_at(
                    disc.centre + kurbo::Vec2::from_angle((turn - 0.25) * std::f64::consts::TAU) * share * disc.radius,
                )
            })
            .collect();
        crate::read::raster::pixels::middle(&mut inside)
    };
    let fills: Vec<Colour> = disc.wedges.iter().map(fill_of).collect();
    let fill_at: Vec<Colour> = (0..2048)
        .map(|step| fills[disc.wedges.iter().position(|it| it.distance(f64::from(step) / 2048.0) == 0.0).unwrap_or(0)])
        .collect();
    let place = |x: f64, y: f64| region.origin() + (x * step, y * step);
    let grey = GrayImage::from_fn((region.width() / step) as u32, (region.height() / step) as u32, |x, y| {
        let point = place(f64::from(x) + 0.5, f64::from(y) + 0.5);
        if !(disc.hole..0.98).contains(&(point.distance(disc.centre) / disc.radius)) {
            return Luma([255]);
        }
        let (colour, fill) = (
            Colour(image.get_pixel(point.x as u32, point.y as u32).0),
            fill_at[(disc.turn_of(point) * 2047.9) as usize],
        );
        // Text is white or black, so each fill has its own most that it can differ by.
        let most = if colour.grey() > fill.grey() { 255 - fill.grey() } else { fill.grey() };
        Luma([255 - (u32::from(colour.grey().abs_diff(fill.grey())) * 255 / u32::from(most.max(32))) as u8])
    });
    for mut text in orient::read(&grey, detect::lines(&grey)?)? {
        (text.centre, text.length, text.height) =
            (place(text.centre.x, text.centre.y), text.length * step, text.height * step);
        let overlaps = |other: &Text| other.bounds().inflate(0.0, -0.25 * other.height).overlaps(text.bounds());
        let is_better = |other: &Text| {
            other.confidence > text.confidence && other.length > 0.8 * text.length || other.length > 1.3 * text.length
        };
        if text.confidence > 0.5 && !texts.iter().any(|other| overlaps(other) && is_better(other)) {
            texts.retain(|other| !overlaps(other));
            texts.push(text);
        }
    }
    Ok(())
}
