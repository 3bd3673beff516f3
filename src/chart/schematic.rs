//! Tells a schematic plot, which has no scale to read, from a plot whose labels OCR missed.

use kurbo::Rect;

use super::frame::Direction;
use super::free_text::FreeText;
use super::plots::Plot;
use crate::model::ChartType;
use crate::scene::{Form, Role, Scene, Shape, Text};

/// Tick labels lie in this range of text heights outside the plot. Markers at its edge reach less far.
const MARGIN: (f64, f64) = (0.5, 4.0);
/// The minimum text height, as a fraction of the plot's shorter side, in case no text was found.
const SMALLEST_TEXT: f64 = 0.03;
/// A word that OCR missed leaves shapes thinner than this many text heights.
const TALLEST: f64 = 2.5;
/// Below this OCR confidence, a lone digit is more likely an arrowhead.
const SURE: f64 = 0.7;
/// An axis has at least this many labels.
const FEWEST_LABELS: usize = 2;

/// Whether a plot's margins show no sign of unread labels. False for bars other than histograms, since their values may
/// be printed anywhere on them.
pub fn is_schematic(scene: &Scene, plot: &Plot, free_text: &FreeText) -> bool {
    if plot.marks.chart_type.is_none_or(|it| it.is_bars() && it != ChartType::Histogram) {
        return false;
    }
    let height = plot.height.max(SMALLEST_TEXT * plot.area.size().min_side());
    let [inner, outer] = [MARGIN.0, MARGIN.1].map(|it| plot.area.inflate(it * height, it * height));
    let is_beside = |bounds: Rect| {
        let is_below = plot.along(Direction::Horizontal).is_some() && bounds.center().y > plot.area.y1;
        outer.overlaps(bounds) && !inner.contains(bounds.center()) && !is_below
    };
    let axis_lines = || {
        scene
            .shapes
            .iter()
            .filter(|it| it.form == Form::Rule && it.bounds.size().max_side() > plot.area.size().min_side() / 2.0)
    };
    let is_arrowhead = |shape: &Shape| {
        axis_lines()
            .any(|line| line.bounds.inflate(MARGIN.0 * height, MARGIN.0 * height).contains(shape.bounds.center()))
    };
    let is_lettering = |shape: &&Shape| {
        let may_be_word = !matches!(shape.form, Form::Rule | Form::Frame) && !shape.colour.is_pale();
        may_be_word
            && shape.bounds.size().min_side() < TALLEST * height
            && is_beside(shape.bounds)
            && !is_arrowhead(shape)
    };
    let is_label = |text: &&Text| {
        let has_digit = text.string.contains(|it: char| it.is_ascii_digit());
        // Markers and arrowheads are read as lone characters, and a lone letter or `x1` names an axis.
        let is_symbol = match text.string.as_bytes() {
            [_] => !has_digit || text.confidence < SURE || plot.area.contains(text.centre),
            [letter, index] => letter.eq_ignore_ascii_case(&b'x') && index.is_ascii_digit(),
            _ => false,
        };
        !is_symbol
            && outer.overlaps(text.bounds())
            && (matches!(text.role, None | Some(Role::Value)) && has_digit || matches!(text.role, Some(Role::Tick(_))))
    };
    let unread = scene.shapes.iter().filter(is_lettering).count() + free_text.free().filter(is_label).count();
    unread < FEWEST_LABELS
}
