//! How the panels of a picture look, once it is known where they are: their text, their keys and their colour bars.

mod colour_bar;
mod keys;
mod labels;
mod text;

use kurbo::Rect;

use crate::model::Panel;
use crate::read::UprightFigure;
use crate::scene::Scene;

/// Fills in the appearance of a scene's panels. `points` is the number of typographic points per scene unit, if the
/// file states its size.
pub fn describe(scene: &Scene, figure: &UprightFigure, points: Option<f64>, panels: &mut [Panel]) {
    let extents: Vec<Rect> = panels.iter().map(Panel::extent).collect();
    for (index, scale) in colour_bar::find(scene, figure, panels) {
        colour_bar::take_labels(&scale, &mut panels[index]);
        panels[index].appearance.colour_scale.get_or_insert(scale);
    }
    keys::number_styles(figure, panels);
    for (panel, texts) in panels.iter_mut().zip(text::by_panel(scene, &extents)) {
        labels::find_flaws(figure.bounds(), &texts, panel);
        text::describe(scene, &texts, points, panel);
    }
}

/// The index of the box that is nearest to another, with the distance between them.
fn nearest(boxes: &[Rect], to: Rect) -> Option<(usize, f64)> {
    let gap =
        |it: &Rect| (it.x0 - to.x1).max(to.x0 - it.x1).max(0.0).hypot((it.y0 - to.y1).max(to.y0 - it.y1).max(0.0));
    boxes.iter().map(gap).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
}
