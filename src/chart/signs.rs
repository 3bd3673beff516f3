//! Signs that a scene is a chart, for when none of it could be read.

use super::run::Run;
use super::strokes::Strokes;
use crate::scene::Scene;

pub fn looks_like_a_chart(scene: &Scene, strokes: &Strokes, runs: &[Run]) -> bool {
    let is_axis = |run: &Run| {
        (run.fits || run.is_even())
            && run.spine.is_some()
            && run.ticked() == 1.0
            && run.labelled().length() > 20.0 * run.height
    };
    runs.iter().any(is_axis) || strokes.has_graduated_line() || is_mosaic(scene) || is_named_a_chart(scene)
}

/// Whether a scene has the many coloured cells and the labels of a large heatmap.
fn is_mosaic(scene: &Scene) -> bool {
    let cells = scene.shapes.iter().filter(|shape| shape.is_coloured_block());
    let (count, painted) = cells.fold((0, 0.0), |(count, painted), cell| (count + 1, painted + cell.area()));
    count >= 300 && painted > 0.03 * scene.bounds.area() && scene.texts.len() >= 20
}

/// Whether it bears the values that a diagram lacks.
pub fn has_numbers(scene: &Scene) -> bool {
    scene.texts.iter().filter(|text| text.string.contains(|it: char| it.is_ascii_digit())).count() >= 2
}

/// Whether the kind model is sure of a chart, and the picture has the numbers that a diagram or a logo lacks.
fn is_named_a_chart(scene: &Scene) -> bool {
    let looks = scene.looks();
    looks.bars.max(looks.pie).max(looks.line) > 0.9
        && looks.no_chart < 0.1
        && (has_numbers(scene) || !scene.discs.is_empty())
}
