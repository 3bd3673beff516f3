//! The text in and around a panel: what it says, how large it is, and whether a title went unread.

use kurbo::Rect;

use super::nearest;
use crate::model::{Axis, AxisName, Panel, SizedText};
use crate::scene::{CAPITAL, Form, Role, Scene, Shape, Text};
use crate::stats::median;

/// Text belongs to the nearest panel if it is within this share of that panel's longer side.
const REACH: f64 = 0.35;
/// A panel keeps at most this many lines.
const MOST_TEXTS: usize = 200;
/// OCR text with less confidence is ignored as noise.
const SPECK: f64 = 0.5;
/// In text heights: how far beyond the tick labels a title may be, and the range of sizes of its letters.
const TITLE_REACH: f64 = 4.0;
const LETTERS: std::ops::Range<f64> = 0.4..3.0;
/// The most that a subtitle's centre lies below its title's, in heights of the title.
const SUBTITLE_REACH: f64 = 3.0;

/// The texts that belong to each of the panels with these extents, from the top down.
pub fn by_panel<'a>(scene: &'a Scene, extents: &[Rect]) -> Vec<Vec<&'a Text>> {
    let mut all = vec![Vec::new(); extents.len()];
    for text in &scene.texts {
        let near = nearest(extents, text.bounds()).filter(|(at, gap)| *gap < REACH * extents[*at].size().max_side());
        near.into_iter().for_each(|(at, _)| all[at].push(text));
    }
    all.iter_mut().for_each(|texts| texts.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y)));
    all
}

/// Whether `place` holds a letter-sized shape, which may be text that was not read.
fn holds_letters(scene: &Scene, place: Rect, height: f64) -> bool {
    let is_letter = |it: &&Shape| it.form != Form::Rule && LETTERS.contains(&(it.bounds.size().max_side() / height));
    scene.shapes.iter().filter(|it| place.contains(it.bounds.center())).any(|it| !it.colour.is_pale() && is_letter(&it))
}

/// Where the title of an axis would stand: beyond its labels.
fn title_place(axis: &Axis, plot: Rect, height: f64) -> Option<Rect> {
    let (labels, reach) = (axis.placement.as_ref()?.region, TITLE_REACH * height);
    Some(match (axis.name, labels.center() - plot.center()) {
        (AxisName::X, way) if way.y > 0.0 => Rect { y0: labels.y1, y1: labels.y1 + reach, ..plot },
        (AxisName::X, _) => Rect { y0: labels.y0 - reach, y1: labels.y0, ..plot },
        (_, way) if way.x > 0.0 => Rect { x0: labels.x1, x1: labels.x1 + reach, ..plot },
        _ => Rect { x0: labels.x0 - reach, x1: labels.x0, ..plot },
    })
}

pub fn describe(scene: &Scene, texts: &[&Text], points: Option<f64>, panel: &mut Panel) {
    let (plot, extent, height) = (panel.region.unwrap_or_default(), panel.extent(), panel.text_height(scene));
    let labels: Vec<Rect> = panel.labels_mut().filter_map(|label| Some(label.drawn?.0)).collect();
    let legible = || texts.iter().filter(|text| text.confidence > SPECK);
    let is_free = |text: &&&Text| labels.iter().all(|label| !label.contains(text.centre));
    let title = texts
        .iter()
        .find(|text| text.string.len() > 1 && text.centre.y < plot.y0 && panel.title.ends_with(&text.string));
    let is_subtitle = |title: &Text, text: &Text| {
        (1.0..SUBTITLE_REACH).contains(&((text.centre.y - title.centre.y) / title.height))
            && text.centre.y < plot.y0
            && text.height < title.height
            && (title.bounds().x0..title.bounds().x1).contains(&text.centre.x)
            && !matches!(text.role, Some(Role::Legend | Role::AxisTitle))
    };
    let is_untitled = |axis: &&Axis| {
        axis.title.is_empty() && title_place(axis, plot, height).is_some_and(|it| holds_letters(scene, it, height))
    };
    let above = Rect { y0: extent.y0 - TITLE_REACH * height, y1: extent.y0, ..plot };

    let looks = &mut panel.appearance;
    looks.texts = legible().filter(is_free).take(MOST_TEXTS).map(|text| text.string.clone()).collect();
    let subtitle = title.and_then(|title| legible().filter(is_free).find(|text| is_subtitle(title, text)));
    looks.subtitle = subtitle.map(|text| text.string.clone()).unwrap_or_default();
    looks.has_unread_title = panel.title.is_empty() && holds_letters(scene, above, height);
    looks.unread_titles = panel.axes.iter().filter(is_untitled).map(|axis| axis.name).collect();

    let Some(points) = points else { return };
    let size = |height: f64| (10.0 * height * points / CAPITAL).round() / 10.0;
    let heights = |axis: &Axis| median(axis.ticks.iter().filter_map(|tick| Some(tick.label.drawn?.1)));
    looks.title_size = title.map(|text| size(text.height));
    looks.label_sizes = panel.axes.iter().map(|axis| (axis.name, size(heights(axis)))).collect();
    // Ignore lone characters (indices, exponents, markers) and the prose around the figure.
    let room = extent.inflate(TITLE_REACH * height, TITLE_REACH * height);
    let is_own =
        |text: &&&Text| room.contains(text.centre) && text.string.chars().filter(|it| it.is_alphanumeric()).count() > 1;
    let mut own: Vec<&&Text> = legible().filter(is_own).collect();
    own.sort_by(|a, b| a.height.total_cmp(&b.height));
    // An OCR height may be off by a fifth, so take the third smallest.
    let smallest = own.first().filter(|text| text.is_exact()).or(own.get(2));
    looks.smallest_text =
        smallest.map(|it| SizedText { text: it.string.clone(), size: size(it.height), region: Some(it.bounds()) });
}
