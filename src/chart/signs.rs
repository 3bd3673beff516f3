//! Signs that a scene is a chart, for when none of it could be read.

use super::run::Run;
use super::strokes::Strokes;
use crate::label;
use crate::scene::{Scene, Text};

pub fn looks_like_a_chart(scene: &Scene, strokes: &Strokes, runs: &[Run]) -> bool {
    let is_axis = |run: &Run| {
        (run.fits || run.is_even())
            && run.spine.is_some()
            && run.ticked() == 1.0
            && run.labelled().length() > 20.0 * run.height
    };
    runs.iter().any(is_axis)
        || strokes.has_graduated_line()
        || has_slanted_scale(scene)
        || is_mosaic(scene)
        || is_named_a_chart(scene)
}

/// Whether numbers step evenly along slanted lines, as on the axes of a plot in three dimensions.
fn has_slanted_scale(scene: &Scene) -> bool {
    let numbers: Vec<(f64, &Text)> =
        scene.texts.iter().filter_map(|text| Some((label::value_of(&text.string)?, text))).take(80).collect();
    // The diagonals of a table can step evenly too.
    let in_row =
        |text: &Text| numbers.iter().filter(|it| (it.1.centre.y - text.centre.y).abs() < 0.1 * text.height).count() > 3;
    let numbers: Vec<_> = numbers.iter().filter(|it| !in_row(it.1)).copied().collect();
    let is_between = |middle: &(f64, &Text), low: &(f64, &Text), high: &(f64, &Text)| {
        let (apart, height) = (high.1.centre - low.1.centre, middle.1.height);
        (low.0.midpoint(high.0) - middle.0).abs() < 1e-9 * (high.0 - low.0)
            && apart.x.abs().min(apart.y.abs()) > height
            && low.1.centre.midpoint(high.1.centre).distance(middle.1.centre) < 0.5 * height
    };
    let stepped = numbers
        .iter()
        .filter(|middle| numbers.iter().any(|low| numbers.iter().any(|high| is_between(middle, low, high))));
    stepped.count() >= 3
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
