//! Repeats OCR on a pie with the wedges' colours subtracted.

use image::{GrayImage, Luma, RgbImage};
use kurbo::{Point, Size, TranslateScale};

use super::{detect, orient, supersede};
use crate::read::ReadError;
use crate::read::raster::bitmap::{blended, bounds, nearest};
use crate::scene::{Colour, Disc, Text, Wedge};

/// The disc is read at no more than this many pixels across.
const WIDEST: f64 = 1400.0;
/// The size of the lookup table from angle to fill, which saves a search of the wedges for each pixel.
const ANGLES: u32 = 2048;

/// Adds text on a disc that the first OCR pass missed, unless there are already as many confident numbers as wedges.
pub fn add(image: &RgbImage, disc: &Disc, texts: &mut Vec<Text>) -> Result<(), ReadError> {
    let near = texts.iter().filter(|text| text.centre.distance(disc.centre) < 2.0 * disc.radius);
    let sure = near.filter(|text| text.digit_confidence > 0.97 && text.string.contains(|it: char| it.is_ascii_digit()));
    if sure.count() >= disc.wedges.len() {
        return Ok(());
    }
    let region = disc.bounds().round().intersect(bounds(image));
    let to_image = TranslateScale::new(region.origin().to_vec2(), (region.width() / WIDEST).ceil().max(1.0));
    let grey = lettering(image, disc, region.size() / to_image.scale, to_image);
    for mut text in orient::read(&grey, detect::lines(&grey)?)?.into_iter().filter(|text| text.confidence > 0.5) {
        text.transform(to_image);
        supersede(texts, text, |old, new| {
            old.confidence > new.confidence && old.length > 0.8 * new.length || old.length > 1.3 * new.length
        });
    }
    Ok(())
}

/// A wedge's colour in `image`: the median of five radii at each of five angles.
fn fill(image: &RgbImage, disc: &Disc, wedge: &Wedge) -> Colour {
    let sample = |at: i32| {
        let turn = wedge.start + wedge.share * (f64::from(at / 5) + 1.0) / 6.0;
        let share = 0.92 - (0.92 - disc.hole.max(0.3)) * f64::from(at % 5) / 5.0;
        blended(image, disc.centre + Disc::ray(turn) * share * disc.radius)
    };
    Colour::middle(&mut (0..25).map(sample).collect::<Vec<_>>())
}

/// The disc as black text on white: each pixel's difference from the fill of its wedge.
fn lettering(image: &RgbImage, disc: &Disc, size: Size, to_image: TranslateScale) -> GrayImage {
    let fills: Vec<u8> = disc.wedges.iter().map(|wedge| fill(image, disc, wedge).grey()).collect();
    let wedge_at = |turn: f64| disc.wedges.iter().position(|it| it.distance(turn) == 0.0).unwrap_or(0);
    let around: Vec<u8> = (0..=ANGLES).map(|step| fills[wedge_at(f64::from(step) / f64::from(ANGLES))]).collect();
    GrayImage::from_fn(size.width as u32, size.height as u32, |x, y| {
        let point = to_image * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        if !(disc.hole..0.98).contains(&(point.distance(disc.centre) / disc.radius)) {
            return Luma([255]);
        }
        let grey = nearest(image, point.x, point.y).grey();
        let fill = around[(disc.turn_of(point) * f64::from(ANGLES)) as usize];
        // Text is white or black, so normalise by the fill's distance to that extreme.
        let most = if grey > fill { 255 - fill } else { fill };
        Luma([255 - (u32::from(grey.abs_diff(fill)) * 255 / u32::from(most.max(32))) as u8])
    })
}
