//! What a language model or a report shows of a document's page: its figures, and not its text.

use kurbo::{Affine, Rect};

use crate::read::vector::Drawing;
use crate::scene::usual_height;

/// A page with fewer characters than this outside its panels is one figure, and they are its titles and notes.
const PROSE: usize = 200;
/// The titles of a panel and of its axes lie within this many heights of the text from its labels.
const TITLES: f64 = 3.0;

/// The parts of a page that some charts take with their titles, or all of it if it has no prose beside them.
pub fn figures(page: &dyn Drawing, charts: &[Rect]) -> Vec<Rect> {
    let texts = page.scene(Affine::IDENTITY).texts;
    let margin = TITLES * usual_height(&texts);
    let kept: Vec<Rect> = charts.iter().map(|it| it.inflate(margin, margin).intersect(page.bounds())).collect();
    let outside = texts.iter().filter(|text| !kept.iter().any(|it| it.contains(text.centre)));
    let has_prose = outside.map(|text| text.string.chars().count()).sum::<usize>() >= PROSE;
    if has_prose { kept } else { vec![page.bounds()] }
}

/// The page with its longer side at `side` pixels, or only its charts if it also has prose. With no chart, nothing.
#[cfg(any(feature = "deplot", feature = "mllm"))]
pub fn of_page(page: &dyn Drawing, chart: &crate::model::Chart, side: f64) -> Option<(image::RgbImage, Rect)> {
    use crate::{model::Panel, read::raster, scene::hull};
    let charts =
        chart.panels.iter().filter_map(Panel::extent_in_file).chain(chart.unread.iter().filter_map(|it| it.region));
    let kept = figures(page, &Vec::from_iter(charts));
    let bounds = Some(hull(kept.iter().copied())).filter(|it| it.area() > 0.0)?;
    let scale = side / bounds.size().max_side();
    let mut image = raster::flatten(page.render(bounds, scale).into());
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let place = bounds.origin() + (f64::from(x) / scale, f64::from(y) / scale);
        *pixel = if kept.iter().any(|it| it.contains(place)) { *pixel } else { image::Rgb([u8::MAX; 3]) };
    }
    Some((image, bounds))
}
