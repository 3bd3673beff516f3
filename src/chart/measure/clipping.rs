//! Bars that the end of their axis cuts short.

use kurbo::Rect;

use super::Measurer;
use crate::chart::frame::Span;
use crate::chart::marks::{Bars, EDGE_SLACK};
use crate::label::Stated;
use crate::model::Clipping;
use crate::scene::{Form, Text};

/// A bar is flush with the end of its axis if within this fraction of the text height, which allows for a frame line.
const FLUSH: f64 = 0.28;
/// An annotation that marks a clipped bar is within this many text heights of the bar's end.
const REMARK_REACH: f64 = 4.0;

/// Whether and how each stack is clipped. A vector file shows it directly; otherwise two bars must end flush with the
/// axis.
pub fn of(&Measurer { scene, plot, free_text, .. }: &Measurer, bars: &Bars, stacks: &[Rect]) -> Vec<Option<Clipping>> {
    let (frame, slack) = (bars.direction, EDGE_SLACK * plot.height);
    let Some(axis) = plot.across(frame).filter(|candidate| candidate.is_numeric()) else {
        return vec![None; stacks.len()];
    };
    let along_axis = |y: f64| y * frame.usual_inward();
    // With no axis line, the plot is known to end only where its last label stands.
    let area = Span::along(axis.direction.rect(plot.area));
    let is_outermost = |end: &f64| (end - area.start).min(area.end - end) < slack;
    let ends = axis.spine.map_or_else(|| axis.labelled(), Span::along);
    let ends: Vec<f64> = [ends.start, ends.end].into_iter().filter(is_outermost).collect();
    let is_flush =
        |stack: &&Rect| ends.iter().any(|end| (along_axis(bars.end(**stack)) - end).abs() < FLUSH * plot.height);

    let overflowing: Vec<Rect> = scene.overflowing.iter().map(|it| frame.rect(*it)).collect();
    let overflows = |stack: Rect| {
        let beyond = bars.end(stack) + slack.copysign(bars.end(stack) - bars.baseline);
        overflowing
            .iter()
            .any(|it| Span::along(*it).matches(Span::along(stack), slack) && Span::across(*it).distance(beyond) == 0.0)
    };
    // If the plot has a clip rectangle, a flush bar that does not overflow it really ends there.
    let is_exact = scene.clips.iter().any(|clip| crate::scene::overlap(*clip, plot.area) > 0.9);
    // A bar of almost no length is flush with the end of the axis that it stands on.
    let is_long = |stack: &&Rect| stack.height() > plot.height;
    let are_several = !is_exact && stacks.iter().filter(is_long).filter(is_flush).count() > 1;
    // Rows of turned data labels above a plot can pass for the axis of another panel, and are then no longer free.
    let values_beyond = || {
        scene
            .texts
            .iter()
            .filter(|it| it.angle != 0.0 && !plot.area.contains(it.centre) && Stated::find(&it.string).is_some())
    };
    let clipping = |stack: &Rect| {
        let (end, reach) = (bars.end(*stack), REMARK_REACH * plot.height);
        let tip = frame.on_page(Rect::new(stack.x0, end - reach, stack.x1, end + reach));
        let is_remark = |text: &Text| text.length < 3.0 * tip.size().max_side() && tip.overlaps(text.bounds());
        let mut signs = scene.shapes.iter().filter(|it| matches!(it.form, Form::Line | Form::Dot | Form::Patch(_)));
        let is_marked = || {
            free_text.free().chain(values_beyond()).any(is_remark)
                || signs.any(|it| tip.inflate(slack, slack).contains_rect(it.bounds))
        };
        (overflows(*stack) || are_several && is_flush(&stack))
            .then(is_marked)
            .map(|is_marked| if is_marked { Clipping::Marked } else { Clipping::Unmarked })
    };
    stacks.iter().map(|stack| Some(stack).filter(is_long).and_then(clipping)).collect()
}
