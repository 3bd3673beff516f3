//! Which keys of a legend are drawn in the same style: with the same dashes, markers and hatching.
//!
//! Keys are compared as pixels, so that this works alike for every format and every tool's way to draw a pattern.

use image::RgbImage;
use image::imageops::fast_blur;
use kurbo::{Point, Rect, TranslateScale, Vec2};

use crate::model::{Entry, Panel};
use crate::read::UprightFigure;
use crate::read::raster::bitmap::blended;
use crate::scene::{Colour, hull};
use crate::stats::{disparity, median};

/// Keys are scaled so that their labels are this many pixels high, then blurred by `BLUR` pixels to hide aliasing.
const TEXT_PIXELS: f64 = 14.0;
const BLUR: f32 = 1.2;
/// Keys are alike if they nowhere differ by this share of their contrast.
const ALIKE: f64 = 0.22;
/// The offsets tried in x and y to align two keys, in pixels.
const SHIFTS: [f64; 5] = [0.0, -0.75, 0.75, -1.5, 1.5];
/// The keys of one legend differ in width by less than this share.
const SAME_WIDTH: f64 = 0.35;
/// The keys of a longer legend cannot be told apart anyway.
const MOST_KEYS: usize = 40;

/// The colours of a box, row by row.
fn patch(image: &RgbImage, bounds: Rect) -> Vec<Colour> {
    let row = |y: u32| (0..bounds.width() as u32).map(move |x| bounds.origin() + Vec2::new(x.into(), y.into()));
    (0..bounds.height() as u32).flat_map(row).map(|point| blended(image, point)).collect()
}

/// How far each pixel is from a colour, as a share of the farthest.
fn contrasts(patch: &[Colour], from: Colour) -> impl Iterator<Item = f64> {
    let most = patch.iter().map(|it| it.distance(from)).max().unwrap_or(0).max(1);
    patch.iter().map(move |it| f64::from(it.distance(from)) / f64::from(most))
}

/// The largest difference between two keys. Their colours count only if they are meant to be the same.
fn difference(a: &[Colour], b: &[Colour], are_of_one_colour: bool) -> f64 {
    let largest = |from: [Colour; 2]| {
        contrasts(a, from[0]).zip(contrasts(b, from[1])).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    };
    // The first pixel is background. Dark hatching on a dark fill barely shows in RGB distance, so compare in grey too.
    let greys = |patch: &[Colour]| Vec::from_iter(patch.iter().map(|it| Colour([it.grey(); 3])));
    let (grey_a, grey_b) = (greys(a), greys(b));
    let in_grey = contrasts(&grey_a, grey_a[0]).zip(contrasts(&grey_b, grey_b[0])).map(|(a, b)| (a - b).abs());
    let contrast = f64::from(a.iter().map(|it| it.distance(a[0])).max().unwrap_or(0).max(1));
    let in_colour = a.iter().zip(b).map(|(a, b)| f64::from(a.distance(*b)) / contrast).filter(|_| are_of_one_colour);
    in_grey.chain(in_colour).fold(largest([a[0], b[0]]), f64::max)
}

fn are_alike(image: &RgbImage, to_pixels: TranslateScale, a: &Entry, b: &Entry) -> bool {
    let Some([own, other]) = a.key.zip(b.key).map(|keys| <[Rect; 2]>::from(keys).map(|it| to_pixels * it)) else {
        return false;
    };
    let size = own.size().max(other.size()) + kurbo::Size::new(2.0, 2.0) * f64::from(2.0 * BLUR);
    let around = |centre: Point| patch(image, Rect::from_center_size(centre, size));
    let first = around(own.center());
    let mut shifts = SHIFTS.into_iter().flat_map(|x| SHIFTS.map(|y| Vec2::new(x, y)));
    shifts.any(|by| difference(&first, &around(other.center() + by), a.colour.is_same(b.colour)) < ALIKE)
}

/// A style id for each entry whose colour could be confused with another's. Keys that look alike share an id.
fn styles(figure: &UprightFigure, legend: &[Entry]) -> Vec<Option<u32>> {
    let is_near = |a: usize, b: usize| a != b && legend[a].colour.may_pass_for(legend[b].colour);
    // Part of a formula, or an icon, can be mistaken for a key, so require about the median width.
    let width = median(legend.iter().filter_map(|it| Some(it.key?.width())));
    let is_key = |it: &Entry| {
        it.key.is_some_and(|key| disparity(key.width(), width) < SAME_WIDTH)
            && !it.colour.is_pale()
            && it.label.text.contains(char::is_alphanumeric)
    };
    let count = if legend.len() > MOST_KEYS { 0 } else { legend.len() };
    let open: Vec<usize> =
        (0..count).filter(|&at| is_key(&legend[at]) && (0..count).any(|it| is_near(at, it))).collect();
    let (mut styles, height) =
        (vec![None; legend.len()], median(legend.iter().filter_map(|it| Some(it.label.drawn?.1))));
    if open.is_empty() || height == 0.0 {
        return styles;
    }
    let keys = hull(open.iter().filter_map(|&at| legend[at].key)).inflate(height, height);
    let (image, back) = figure.pixels(keys, TEXT_PIXELS / height);
    let image = fast_blur(&image, BLUR);
    for (rank, &at) in open.iter().enumerate() {
        let is_twin = |it: &&usize| is_near(at, **it) && are_alike(&image, back.inverse(), &legend[at], &legend[**it]);
        styles[at] = open[..rank].iter().find(is_twin).map_or(Some(at as u32), |twin| styles[*twin]);
    }
    styles
}

/// Assigns style ids to each panel's legend entries. A shared legend is analysed once.
pub fn number_styles(figure: &UprightFigure, panels: &mut [Panel]) {
    let mut known: Vec<(Vec<Entry>, Vec<Option<u32>>)> = Vec::new();
    let plots: Vec<Rect> = panels.iter().filter_map(|panel| panel.region).collect();
    // A panel with no legend borrows the nearest. Skip one inside another plot, so that it is reported only there.
    let is_foreign = |panel: &Panel| {
        let place = panel.legend.first().and_then(|it| it.key).map(|key| key.center());
        place.is_some_and(|it| {
            plots.iter().any(|plot| plot.contains(it)) && panel.region.is_none_or(|own| !own.contains(it))
        })
    };
    for panel in panels.iter_mut().filter(|panel| !is_foreign(panel)) {
        let at = known.iter().position(|it| it.0 == panel.legend).unwrap_or_else(|| {
            known.push((panel.legend.clone(), styles(figure, &panel.legend)));
            known.len() - 1
        });
        panel.legend.iter_mut().zip(&known[at].1).for_each(|(entry, style)| entry.style = *style);
    }
}
