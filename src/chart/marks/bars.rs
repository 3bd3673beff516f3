//! Finds the bars of a plot from its fills, its outlines or a `SceneProbe::skyline` query.

use kurbo::Rect;

use super::standing::standing;
use crate::chart::candidate::{AxisCandidate, TickLabel};
use crate::chart::frame::{Direction, Span};
use crate::chart::plots::Plot;
use crate::scene::{Colour, Form, Scene, Shape};
use crate::stats::median;

/// The palest bars differ from white by more than this `Colour::distance`.
const FAINTEST: u8 = 6;
/// Fewer strokes than this are gridlines, ticks or error bars, and not bars.
const FEWEST_THIN: usize = 40;

/// A row of bars, in the frame of its category axis.
#[derive(Debug, Clone)]
pub struct Bars {
    /// The way that the category axis runs.
    pub direction: Direction,
    /// The y at which the bars start.
    pub baseline: f64,
    /// The bounding box of each bar or stack of bars, in order along the category axis.
    pub stacks: Vec<Rect>,
}

impl Bars {
    /// The total width of the bars.
    pub fn breadth(&self) -> f64 {
        self.stacks.iter().map(Rect::width).sum()
    }

    pub fn longest(&self) -> f64 {
        self.stacks.iter().map(Rect::height).fold(0.0, f64::max)
    }

    /// Whether most gaps between bars are no wider than an outline. `height` is the text height.
    pub fn touch(&self, height: f64) -> bool {
        let gaps: Vec<f64> = self.stacks.windows(2).map(|pair| pair[1].x0 - pair[0].x1).collect();
        let width = median(self.stacks.iter().map(Rect::width));
        4 * gaps.iter().filter(|gap| **gap < 0.06 * width + 0.2 * height).count() > 3 * gaps.len()
    }

    /// Whether the baseline is at one end of the plot, whose `area` is in the bars' frame.
    pub fn stand_at_edge(&self, area: Rect, height: f64) -> bool {
        (self.baseline - area.y0).min(area.y1 - self.baseline) < 1.5 * height + 0.05 * area.height()
    }

    /// Whether most of the candidate's labels are at a bar or a group of bars.
    pub fn stand_at(&self, candidate: &AxisCandidate) -> bool {
        4 * candidate.labels.iter().filter(|label| self.reach(label.place, candidate.height)).count()
            > 3 * candidate.labels.len()
    }

    /// Whether each bar has a label of its own under its middle.
    pub fn are_named_by(&self, candidate: &AxisCandidate) -> bool {
        let is_under =
            |(stack, label): (&Rect, &TickLabel)| (stack.center().x - label.place).abs() < stack.width() / 4.0;
        self.stacks.len() == candidate.labels.len() && self.stacks.iter().zip(&candidate.labels).all(is_under)
    }

    fn reach(&self, place: f64, slack: f64) -> bool {
        self.stacks.iter().any(|stack| Span::along(*stack).distance(place) <= slack)
    }

    /// Whether the bars are at the labels, with a gap midway between each two labels.
    fn are_grouped_by(&self, candidate: &AxisCandidate) -> bool {
        self.stand_at(candidate)
            && candidate
                .labels
                .windows(2)
                .all(|pair| !self.reach(pair[0].place.midpoint(pair[1].place), 0.02 * candidate.gap))
    }

    /// A 100% stacked chart is flat at both ends. Moves the baseline to the end where the value axis has its zero.
    pub fn on_zero_of(self, values: Option<&AxisCandidate>) -> Self {
        let Some((candidate, zero)) =
            values.and_then(|candidate| Some((candidate, candidate.labels.iter().find(|it| it.value == Some(0.0))?)))
        else {
            return self;
        };
        let is_zero = |y: &f64| (y * self.direction.usual_inward() - zero.place).abs() < candidate.height;
        let ends: Vec<f64> = self.stacks.iter().map(|stack| self.end(*stack)).filter(is_zero).collect();
        let is_upside_down = !is_zero(&self.baseline) && 4 * ends.len() > 3 * self.stacks.len();
        if is_upside_down { Self { baseline: median(ends.into_iter()), ..self } } else { self }
    }

    /// The y of a stack's end that is further from the baseline.
    pub fn end(&self, stack: Rect) -> f64 {
        if self.baseline - stack.y0 > stack.y1 - self.baseline { stack.y0 } else { stack.y1 }
    }
}

/// Finds bars so numerous that each is drawn as a coloured stroke.
fn thin(scene: &Scene, plot: &Plot, direction: Direction) -> Option<Bars> {
    let is_stroke =
        |it: &&Shape| it.form == Form::Rule && it.colour.has_hue() && plot.area.contains(it.bounds.center());
    let strokes = scene.shapes.iter().filter(is_stroke).map(|it| direction.rect(it.bounds));
    let upright =
        Some(Vec::from_iter(strokes.filter(|it| it.height() > it.width()))).filter(|it| it.len() >= FEWEST_THIN)?;
    let slack = median(upright.iter().map(Rect::width));
    standing(upright, direction.rect(plot.area), direction, slack).filter(|bars| bars.stacks.len() >= FEWEST_THIN)
}

/// The bars among a plot's shapes. `direction` is that of the category axis.
pub fn find(scene: &Scene, shapes: &[&Shape], plot: &Plot, direction: Direction) -> Option<Bars> {
    let (area, height) = (direction.rect(plot.area), plot.height);
    let of = |is_wanted: fn(&Shape) -> bool| {
        let blocks = shapes.iter().filter(|shape| is_wanted(shape)).map(|shape| direction.rect(shape.bounds));
        standing(blocks.filter(|it| it.width() < 0.6 * area.width()).collect(), area, direction, height)
    };
    let filled = of(|shape| shape.is_coloured_block());
    // Grid cells and the pulses of a step line have such outlines too, so these bars must also match the labels.
    let categories = plot.along(direction);
    let is_sure = |bars: &Bars| {
        bars.stand_at_edge(area, height) && categories.is_some_and(|candidate| bars.are_grouped_by(candidate))
    };
    let outlined = of(|shape| shape.form == Form::Frame).filter(is_sure);
    let is_better = |outlined: &Bars| filled.as_ref().is_none_or(|filled| outlined.breadth() > 1.3 * filled.breadth());
    let pale = || of(|it| it.form == Form::Block && it.colour.distance(Colour::WHITE) > FAINTEST).filter(is_sure);
    let found = outlined.filter(is_better).or(filled).or_else(pale).or_else(|| thin(scene, plot, direction));
    let is_whole = |bars: &Bars| {
        categories.is_some_and(|candidate| candidate.labels.iter().all(|it| bars.reach(it.place, 0.3 * candidate.gap)))
    };
    if plot.seen.is_none() || categories.is_none() || found.as_ref().is_some_and(is_whole) {
        return found;
    }
    let solids = scene.probe.skyline(plot.area, direction == Direction::Horizontal, height);
    let solid = standing(solids.iter().map(|shape| direction.rect(shape.bounds)).collect(), area, direction, height);
    let is_named = |bars: &Bars| {
        categories.is_some_and(|candidate| bars.stacks.len() == candidate.labels.len() && !bars.touch(height))
    };
    solid
        .filter(|it| is_sure(it) || is_named(it) && is_whole(it) && it.stand_at_edge(area, height))
        .filter(|solid| found.as_ref().is_none_or(|it| solid.breadth() > 1.05 * it.breadth()))
        .or(found)
}
