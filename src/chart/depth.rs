//! Checks the layout network's prediction that a plot's marks have a 3D effect.

use super::free_text::FreeText;
use super::legend::Legend;
use super::marks::Bars;
use super::plots::Plot;
use crate::label::Stated;
use crate::scene::{Form, PlotKind, Role, Scene, Shape, Text};
use crate::stats::in_hundredths;

/// From this probability up, 3D is accepted even for lines, areas, and up to `FEW_BARS` bars that look flat.
const BEYOND_DOUBT: f64 = 0.8;
const FEW_BARS: usize = 5;
/// Above this probability of 3D, weaker evidence suffices that the picture is a chart.
const CERTAIN: f64 = 0.95;
/// OCR text with lower confidence may be part of a logo.
const LEGIBLE: f64 = 0.7;
/// Text that is higher than this fraction of the plot's longer side is the lettering of a logo.
const LARGEST_LABEL: f64 = 0.1;
/// The side face of a 3D bar is narrower than this fraction of its front.
const SIDE: f64 = 0.8;

/// The probability of a 3D effect, or 0 if the marks are flat or the picture is a diagram and not a chart.
pub fn of(scene: &Scene, plot: &Plot, legends: &[Legend], free_text: &FreeText) -> f64 {
    let Some(seen) = plot.seen.filter(|seen| seen.is_solid()) else { return 0.0 };
    let is_chart = match plot.kind() {
        Some(PlotKind::Pie) => {
            let is_label = |it: &&Text| it.role == Some(Role::Legend) || it.role == Some(Role::Value);
            // A swatch or a hand-drawn font lowers the confidence of a whole word, but specks do not make long ones.
            let is_wording = |it: &&Text| {
                it.confidence > LEGIBLE
                    || seen.depth > CERTAIN && it.string.chars().filter(|it| it.is_alphanumeric()).count() > 3
            };
            legends.iter().any(|legend| legend.keys.len() > 1)
                || free_text.free().filter(is_label).filter(is_wording).nth(1).is_some()
                || free_text.free().any(|it| it.string.contains('%'))
        }
        // A dense cloud of shaded dots can look 3D.
        Some(PlotKind::Points) if plot.marks.bars.is_none() => false,
        _ => {
            let values = plot.labels_near(free_text).filter(|text| Stated::find(&text.string).is_some());
            plot.candidates().any(|candidate| candidate.is_numeric() || candidate.is_ticked())
                || values.count() > 1
                || seen.depth > CERTAIN
                    && plot.candidates().next().is_some()
                    && legends.iter().any(|it| it.keys.len() > 1)
        }
    };
    // 3D ribbons are rare, while thick or shaded lines that resemble them are common.
    let are_lines = matches!(plot.kind(), Some(PlotKind::Lines | PlotKind::Areas));
    let has_flat_bars = || plot.marks.bars.as_ref().is_some_and(|bars| are_flat(scene, bars));
    let are_many = plot.marks.bars.as_ref().is_some_and(|bars| bars.stacks.len() > FEW_BARS);
    let is_flat = seen.depth < BEYOND_DOUBT && are_lines || (seen.depth < BEYOND_DOUBT || are_many) && has_flat_bars();
    let is_label =
        |text: &&Text| text.confidence > LEGIBLE && text.height < LARGEST_LABEL * plot.area.size().max_side();
    let has_text = scene.texts.iter().filter(is_label).nth(1).is_some();
    if is_chart && has_text && !is_flat { in_hundredths(seen.depth) } else { 0.0 }
}

/// Whether bars are rectangles of one width, touching nothing that could be a top or side face.
fn are_flat(scene: &Scene, bars: &Bars) -> bool {
    let widest = bars.stacks.iter().map(|stack| stack.width()).fold(0.0, f64::max);
    let is_face = |shape: &Shape| {
        let own = bars.direction.rect(shape.bounds);
        matches!(shape.form, Form::Patch(_) | Form::Image)
            && !shape.colour.is_pale()
            && own.size().max_side() > widest / 2.0
            && own.width() < 2.0 * widest
            && bars.stacks.iter().any(|stack| stack.inflate(1.0, 1.0).overlaps(own))
    };
    bars.stacks.iter().all(|stack| stack.width() > SIDE * widest) && !scene.shapes.iter().any(is_face)
}
