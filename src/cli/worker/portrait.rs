//! Crops a document's page to its figures, so that neither a language model nor a report gets the body text.

use kurbo::{Affine, Rect};

use crate::read::vector::Drawing;
use crate::scene::usual_height;

/// With fewer characters than this outside its charts, a page is taken to be one figure with titles and notes.
const PROSE_CHARACTERS: usize = 200;
/// The margin kept around a chart to include its title and axis titles, in multiples of the median text height.
const TITLE_MARGIN: f64 = 3.0;

/// The regions of a page to show: each chart with its titles, or the whole page if it has no body text.
pub fn figures(page: &dyn Drawing, charts: &[Rect]) -> Vec<Rect> {
    let texts = page.scene(Affine::IDENTITY).texts;
    let margin = TITLE_MARGIN * usual_height(&texts);
    let kept: Vec<Rect> = charts.iter().map(|it| it.inflate(margin, margin).intersect(page.bounds())).collect();
    let outside = texts.iter().filter(|text| !kept.iter().any(|it| it.contains(text.centre)));
    let has_prose = outside.map(|text| text.string.chars().count()).sum::<usize>() >= PROSE_CHARACTERS;
    if has_prose { kept } else { vec![page.bounds()] }
}

/// Renders the regions that `figures` selects, with the rest whited out and the longer side at `side` pixels. `None`
/// for a page of body text without a chart.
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
