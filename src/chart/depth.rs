//! Whether the depth that the layout network sees in a plot is that of a chart's marks.

use super::free_text::FreeText;
use super::legend::Legend;
use super::marks::Bars;
use super::plots::Plot;
use crate::label::Stated;
use crate::scene::{Form, PlotKind, Role, Scene, Shape, Text};
use crate::stats::in_hundredths;

/// Above this score it is believed of lines, and though geometry finds only flat bars, if those are few.
const BEYOND_DOUBT: f64 = 0.8;
const FEW_BARS: usize = 5;
/// Text that is less sure may be a part of a logo.
const LEGIBLE: f64 = 0.7;
/// The side of a solid bar is narrower than this share of its front.
const SIDE: f64 = 0.8;

/// Its score, or 0 for flat marks and for the solids of a diagram.
pub fn of(scene: &Scene, plot: &Plot, legends: &[Legend], free_text: &FreeText) -> f64 {
    let Some(seen) = plot.seen.filter(|seen| seen.is_solid()) else { return 0.0 };
    let is_chart = match plot.kind() {
        Some(PlotKind::Pie) => {
            let is_label = |it: &&Text| it.role == Some(Role::Legend) || it.role == Some(Role::Value);
            legends.iter().any(|legend| legend.keys.len() > 1)
                || free_text.free().filter(is_label).filter(|it| it.confidence > LEGIBLE).nth(1).is_some()
                || free_text.free().any(|it| it.string.contains('%'))
        }
        // A dense cloud of shaded dots can look solid.
        Some(PlotKind::Points) if plot.marks.bars.is_none() => false,
        _ => {
            let values = plot.labels_near(free_text).filter(|text| Stated::find(&text.string).is_some());
            plot.candidates().any(|candidate| candidate.is_numeric() || candidate.is_ticked()) || values.count() > 1
        }
    };
    // Ribbons are rare, and thick or shaded lines are not.
    let are_lines = matches!(plot.kind(), Some(PlotKind::Lines | PlotKind::Areas));
    let has_flat_bars = || plot.marks.bars.as_ref().is_some_and(|bars| are_flat(scene, bars));
    let are_many = plot.marks.bars.as_ref().is_some_and(|bars| bars.stacks.len() > FEW_BARS);
    let is_flat = seen.depth < BEYOND_DOUBT && are_lines || (seen.depth < BEYOND_DOUBT || are_many) && has_flat_bars();
    let has_text = scene.texts.iter().filter(|text| text.confidence > LEGIBLE).nth(1).is_some();
    if is_chart && has_text && !is_flat { in_hundredths(seen.depth) } else { 0.0 }
}

/// Whether bars are rectangles of one width, with nothing on them that could be a top or a side.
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
