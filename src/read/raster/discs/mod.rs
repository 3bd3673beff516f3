//! Pies and rings: a round outline, and the colours that take turns around it.

mod outline;
mod reread;
mod wedges;

use image::RgbImage;

pub use reread::reread;

use crate::scene::{Colour, Disc};

/// The discs of a picture, in its pixels.
pub fn find(image: &RgbImage, paper: Colour) -> Vec<Disc> {
    let mut discs: Vec<Disc> = Vec::new();
    for rough in outline::circles(image) {
        if discs.iter().all(|disc| disc.centre.distance(rough.center) > disc.radius.max(rough.radius)) {
            discs.extend(outline::Outline::near(image, rough).and_then(|it| wedges::within(image, &it, paper)));
        }
    }
    discs
}
