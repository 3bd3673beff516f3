//! Finds pies and doughnuts: a Hough transform proposes circles, each is fitted to the pixels, and the colours around
//! it give the wedges.

mod outline;
mod votes;
mod wedges;

use image::RgbImage;

use super::bitmap::{bounds, stretched};
use crate::scene::{Colour, Disc, PlotArea, PlotKind};

/// The height-to-width ratios tried for a tilted pie. The steps can be coarse, as an outline may be 12% off a circle.
const ASPECTS: [f64; 6] = [0.8, 0.65, 0.53, 0.43, 0.35, 0.28];

/// A disc with a smaller radius, in pixels, is a marker or an icon.
const SMALLEST: usize = 11;
/// The least `Colour::distance` across an edge: about that between a pale slice and the background.
const CONTRAST: f64 = 12.0;
/// The share of an outline that must show as an edge. The rest may be a pale or an exploded slice.
const SHOWN: f64 = 0.55;
/// Discs are searched for only if the layout network gives some plot more than this probability of being a pie.
const POSSIBLE: f64 = 0.1;

/// The discs of a picture, in its pixels, if any of its plots may be a pie.
pub fn find(image: &RgbImage, paper: Colour, plots: &[PlotArea]) -> Vec<Disc> {
    let mut pies = plots.iter().filter(|plot| plot.chance(PlotKind::Pie) > POSSIBLE).peekable();
    if pies.peek().is_none() {
        return Vec::new();
    }
    let discs = round(image, paper);
    if !discs.is_empty() || !pies.any(PlotArea::is_solid) {
        return discs;
    }
    let scale = (500.0 / f64::from(image.width().max(image.height()))).min(1.0);
    let stretched = ASPECTS.into_iter().flat_map(|aspect| {
        let back = move |disc: Disc| {
            let centre = kurbo::Point::new(disc.centre.x / scale, disc.centre.y * aspect / scale);
            Disc { centre, radius: disc.radius / scale, aspect, ..disc }
        };
        round(&stretched(image, bounds(image), scale, scale / aspect), paper).into_iter().map(back)
    });
    stretched.min_by(|a, b| a.elongation.total_cmp(&b.elongation)).into_iter().collect()
}

fn round(image: &RgbImage, paper: Colour) -> Vec<Disc> {
    let mut discs: Vec<Disc> = Vec::new();
    for rough in votes::circles(image) {
        if discs.iter().all(|disc| disc.centre.distance(rough.center) > disc.radius.max(rough.radius)) {
            discs.extend(outline::Outline::near(image, rough).and_then(|it| wedges::within(image, &it, paper)));
        }
    }
    discs
}
