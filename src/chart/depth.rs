//! Whether marks are drawn with depth: the kind model's word, weighed against what geometry shows.

use kurbo::Rect;

use super::frame::{Direction, Span};
use super::panel::{ChartType, Panel};
use super::signs::has_numbers;
use crate::scene::{Colour, Form, Looks, Scene, Shape, usual_height};

/// The score that will do for bars that the model sees and that flat geometry could not measure.
const LIKELY: f64 = 0.35;
/// The score that a picture with no numbers and no axes needs, since the boxes of a diagram get up to 0.7.
const CERTAIN: f64 = 0.8;

pub fn is_solid(scene: &Scene, panels: &[Panel]) -> bool {
    let looks = scene.looks();
    let is_chart = !panels.is_empty() || looks.pie > Looks::SURE || has_numbers(scene);
    let defies_geometry = looks.bars > 0.75
        && panels.iter().all(|panel| panel.series.is_empty() || panel.chart_type == Some(ChartType::Line));
    let least = match (is_chart, defies_geometry) {
        (false, _) => CERTAIN,
        (true, true) => LIKELY,
        (true, false) => Looks::SURE,
    };
    looks.depth > least && !has_flat_bars(scene)
}

/// Whether outlined bars with square ends cover much of the picture. The model takes the slant of their hatching for
/// depth.
fn has_flat_bars(scene: &Scene) -> bool {
    let (page, height) = (scene.drawn().area(), usual_height(&scene.texts));
    let is_bar = |it: &&Shape| it.form == Form::Frame && (0.004 * page..0.25 * page).contains(&it.bounds.area());
    let mut flat: Vec<Rect> = Vec::new();
    for frame in scene.shapes.iter().filter(is_bar).map(|it| it.bounds) {
        if flat.iter().all(|known| !known.contains(frame.center())) && ends_square(scene, frame, height) {
            flat.push(frame);
        }
    }
    flat.len() >= 2 && flat.iter().map(Rect::area).sum::<f64>() > 0.11 * page
}

/// Whether a bar is filled to the corners of its end, with bare ground beyond. A box has a face there, and a cylinder
/// has no corners. `height` is that of the text.
fn ends_square(scene: &Scene, bar: Rect, height: f64) -> bool {
    let direction = if bar.height() >= bar.width() { Direction::Horizontal } else { Direction::Vertical };
    let (Rect { x0, x1, .. }, outward) = (direction.rect(bar), direction.usual_inward());
    let end = Span::across(direction.rect(bar)).facing(outward).end * outward;
    // Between two places across the bar, and two distances past its end.
    let is_bare = |x0: f64, x1: f64, from: f64, to: f64| {
        let part = Rect::new(x0, end + outward * from * height, x1, end + outward * to * height).abs();
        scene.closer.fill(direction.on_page(part)).is_none_or(Colour::is_pale)
    };
    let corner = 0.4 * height;
    is_bare(x0, x1, 0.2, 0.6) && !is_bare(x0, x0 + corner, -0.4, 0.0) && !is_bare(x1 - corner, x1, -0.4, 0.0)
}
