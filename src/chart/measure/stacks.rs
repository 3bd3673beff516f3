//! Measures bars as series: the segments of each stack, and their printed values.

use kurbo::Rect;

use super::grouping::{add_unseen, by_colour};
use super::values::Values;
use super::{Measurer, SAME_FILL, clipping};
use crate::chart::frame::Span;
use crate::chart::marks::{Bars, EDGE_SLACK};
use crate::chart::plots::Plot;
use crate::model::{ChartType, DataPoint, Label, Series, Total};
use crate::scene::{Colour, Form, Scene, Text};
use crate::stats::between;

/// The cap on the confidence of a value label that may belong to a neighbouring bar.
const CONTESTED: f64 = 0.85;

/// One segment of a stack, with its ends as distances from the baseline.
struct Part {
    colour: Colour,
    reach: Span,
}

/// The segments of a stack, from the baseline outward. `blocks` are in the bars' frame, sorted by `x0`.
fn parts(scene: &Scene, bars: &Bars, stack: Rect, blocks: &[(Rect, Colour)], height: f64) -> Vec<Part> {
    let slack = (0.3 * height).max(0.12 * stack.width());
    let inside = between(blocks, |it| it.0.x0, stack.x0 - slack, stack.x0 + slack).iter().filter(|(block, _)| {
        (block.x1 - stack.x1).abs() <= slack && block.y0 > stack.y0 - slack && block.y1 < stack.y1 + slack
    });
    let part = |&(block, colour): &(Rect, Colour)| {
        let [a, b] = [block.y0, block.y1].map(|y| (y - bars.baseline).abs());
        Part { colour, reach: Span::joining(a, b) }
    };
    let mut parts: Vec<Part> = inside.map(part).collect();
    let first_colour = parts.first().map(|part| part.colour);
    parts.retain(|part| part.reach.length() > 0.2 * height);
    parts.sort_by(|a, b| a.reach.end.total_cmp(&b.reach.end));
    parts.dedup_by(|next, kept| {
        // A shadow lies under its bar, and a gridline cuts one fill in two.
        let is_twin = next.reach.matches(kept.reach, slack.min(0.5 * next.reach.length()));
        let same = is_twin || next.colour.distance(kept.colour) <= SAME_FILL;
        kept.colour = if is_twin { next.colour } else { kept.colour };
        kept.reach.end = if same { next.reach.end } else { kept.reach.end };
        same
    });
    let length = (bars.end(stack) - bars.baseline).abs();
    parts.retain(|part| part.reach.start < length - 0.3 * height);
    // Pieces that cover too little of the bar come from shading or crossing lines, and are not segments.
    if parts.iter().map(|part| part.reach.length() + 0.5 * height).sum::<f64>() < 0.85 * length {
        parts.clear();
    }
    if parts.is_empty() {
        let colour = scene.probe.fill(bars.direction.on_page(stack)).or(first_colour).unwrap_or(Colour([128; 3]));
        parts.push(Part { colour, reach: Span { start: 0.0, end: length } });
    }
    let joints = parts.windows(2).map(|pair| pair[0].reach.end.midpoint(pair[1].reach.start.max(pair[0].reach.end)));
    let joints: Vec<f64> = [0.0].into_iter().chain(joints).chain([length]).collect();
    // In a vector file, overlaid bars differ from stacked ones in that each reaches the baseline.
    let are_overlaid = parts.iter().all(|part| part.reach.start < EDGE_SLACK * height);
    for (part, ends) in parts.iter_mut().zip(joints.windows(2)) {
        part.reach = Span { start: if are_overlaid { 0.0 } else { ends[0] }, end: ends[1] };
    }
    parts
}

/// The stacks without the narrower blocks among them: the sides of 3D bars, shadows and the axis line.
fn fronts(plot: &Plot, bars: &Bars) -> Vec<Rect> {
    let widest = bars.stacks.iter().map(Rect::width).fold(0.0, f64::max);
    let is_binned =
        plot.marks.chart_type == Some(ChartType::Histogram) && !plot.seen.is_some_and(|seen| seen.is_solid());
    let is_uniform = 3 * bars.stacks.iter().filter(|stack| stack.width() > 0.8 * widest).count() >= bars.stacks.len();
    let is_wide = |stack: &&Rect| is_binned || !is_uniform || stack.width() > 0.5 * widest;
    // Split a stack that extends both ways from the baseline.
    let halves = |stack: &Rect| {
        let halves = [Rect { y1: bars.baseline, ..*stack }, Rect { y0: bars.baseline, ..*stack }];
        if halves.iter().all(|it| it.height() > 0.5 * plot.height) { halves.to_vec() } else { vec![*stack] }
    };
    bars.stacks.iter().filter(is_wide).flat_map(halves).collect()
}

/// The series that the segments make, and the totals printed for whole stacks.
pub fn measure(measurer: &Measurer, bars: &Bars) -> (Vec<Series>, Vec<Total>) {
    let Measurer { scene, plot, legend, free_text, units } = measurer;
    let filled = scene.shapes.iter().filter(|it| it.form == Form::Block && plot.owns(it.bounds));
    let mut blocks: Vec<(Rect, Colour)> = filled.map(|it| (bars.direction.rect(it.bounds), it.colour)).collect();
    blocks.sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
    let values = Values::new(bars, free_text);
    let position = |reach: f64| units.value((bars.baseline + reach) * bars.direction.usual_inward());

    let (mut totals, mut points, stacks) = (Vec::new(), Vec::new(), fronts(plot, bars));
    let are_abreast =
        stacks.windows(2).any(|pair| (0.0..0.3 * pair[0].width()).contains(&(pair[1].x0 - pair[0].x1).abs()));
    for (&stack, clipping) in stacks.iter().zip(clipping::of(measurer, bars, &stacks)) {
        let (parts, near) = (parts(scene, bars, stack, &blocks, plot.height), values.in_line(stack));
        let (at, reach) = (units.category(stack.center().x), bars.end(stack) - bars.baseline);
        // A number inside a stack belongs to one of its parts.
        let has_parts = parts.len() > 1 || near.are_of_parts(reach.abs());
        let deepest = if has_parts { reach.abs() - EDGE_SLACK * plot.height } else { f64::MIN };
        let whole = near.at_end(reach.abs(), deepest).or_else(|| near.underneath().filter(|_| !units.has_value_axis));
        let has_rival = parts.len() == 1 && near.has_two_values(reach.abs());
        let is_crowded = |label: &Label| label.drawn.is_some_and(|it| 1.3 * it.1 > stack.width()) && are_abreast;
        for part in &parts {
            let [from, to] = [part.reach.start, part.reach.end].map(|it| position(it.copysign(reach)));
            let label = if parts.len() == 1 { whole.filter(|_| !has_rival) } else { near.inside(part.reach) }
                .map(Text::as_value);
            let label = label
                .map(|it| if is_crowded(&it) { Label { confidence: it.confidence.min(CONTESTED), ..it } } else { it });
            let span = Some([stack.x0, stack.x1].map(|side| units.category(side)));
            let clipping = clipping.filter(|_| part.reach.end >= reach.abs());
            points.push((part.colour, DataPoint { span, label, clipping, ..DataPoint::new(at, from, to) }));
        }
        totals.extend(whole.filter(|_| parts.len() > 1).map(|text| Total { at, label: text.as_value() }));
    }
    let is_stacked = points.len() > stacks.len() || stacks.windows(2).any(|pair| pair[0].x0 == pair[1].x0);
    let mut series = by_colour(scene, points, is_stacked, legend);
    if let Some((candidate, bar)) = plot.along(bars.direction).zip(stacks.first()).filter(|_| !is_stacked) {
        let ticks: Vec<f64> = candidate.labels.iter().map(|label| units.category(label.place)).collect();
        for (place, text) in values.without_bars() {
            let unseen = DataPoint::new(units.category(place), position(0.0), position(0.0));
            let slack = units.category(bar.center().x) - units.category(bar.x0);
            add_unseen(&mut series, &ticks, slack, DataPoint { label: Some(text.as_value()), ..unseen });
        }
    }
    (series, totals)
}
