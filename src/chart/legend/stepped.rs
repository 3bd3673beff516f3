//! Colour bars that go in steps.

use std::ops::RangeInclusive;

use kurbo::Rect;

use super::{Legend, LegendKey};
use crate::chart::frame::{Direction, Span};
use crate::label::value_of;
use crate::model::Label;
use crate::scene::{Form, Scene, Shape, Text, hull};

/// How many numbers a stepped colour bar has.
const NUMBERS: RangeInclusive<usize> = 4..=12;
/// In text heights: the bar's greatest thickness, and its greatest distance from its numbers.
const WIDEST: f64 = 4.5;
const FARTHEST: f64 = 2.0;
/// Each end of a step is within this fraction of its length from a number.
const JOINT_SLACK: f64 = 0.2;
/// Fewer colours are a scale bar or a border.
const FEWEST_COLOURS: usize = 3;
/// A picture with this many unclaimed numbers is a table or an annotated heatmap.
const MOST_NUMBERS: usize = 200;

/// The legend entry for the block between two consecutive numbers.
fn step(blocks: &[&Shape], [low, high]: [&Text; 2], direction: Direction) -> Option<LegendKey> {
    let [from, to] = [low, high].map(|text| direction.rect(text.bounds()));
    let span = Span::joining(from.center().x, to.center().x);
    let is_between = |it: Rect| {
        Span::along(it).matches(span, JOINT_SLACK * span.length())
            && it.height() < WIDEST * low.height
            && [from, to].iter().all(|label| Span::across(it).gap(Span::across(*label)) < FARTHEST * low.height)
    };
    let shape = blocks.iter().find(|it| is_between(direction.rect(it.bounds)))?;
    let text = [low, high].map(|it| it.string.trim_start_matches(['<', '>', '≤', '≥'])).join(" to ");
    let label = Label { text, confidence: low.confidence.min(high.confidence), drawn: None };
    Some(LegendKey { label, shape: (*shape).clone(), text: None })
}

/// Reads a strip of flat colours with numbers at its joints as a legend of ranges.
pub fn bar(scene: &Scene, free: &dyn Fn(usize) -> bool) -> Option<Legend> {
    let is_number = |text: &&Text| value_of(text.string.trim_start_matches(['<', '>', '≤', '≥'])).is_some();
    let texts = scene.texts.iter().enumerate().filter(|it| free(it.0)).map(|it| it.1);
    let numbers = Some(Vec::from_iter(texts.filter(is_number)))
        .filter(|it| (*NUMBERS.start()..MOST_NUMBERS).contains(&it.len()))?;
    let near = hull(numbers.iter().map(|text| text.bounds().inflate(WIDEST * text.height, WIDEST * text.height)));
    let blocks: Vec<&Shape> =
        scene.shapes.iter().filter(|it| it.form == Form::Block && near.overlaps(it.bounds)).collect();
    let of_line = |(direction, seed): (Direction, &Text)| {
        let across = |text: &Text| Span::across(direction.rect(text.bounds()));
        let mut line: Vec<&Text> =
            numbers.iter().copied().filter(|it| across(it).overlap(across(seed)) > 0.0).collect();
        line.sort_by(|a, b| direction.rect(a.bounds()).center().x.total_cmp(&direction.rect(b.bounds()).center().x));
        let line = Some(line).filter(|it| NUMBERS.contains(&it.len()) && std::ptr::eq(it[0], seed))?;
        let keys: Vec<LegendKey> =
            line.windows(2).filter_map(|pair| step(&blocks, [pair[0], pair[1]], direction)).collect();
        let legend = Legend { bounds: hull(keys.iter().map(|key| key.shape.bounds)), keys };
        // One step may be missing because it matches the background.
        (legend.colour_count() >= FEWEST_COLOURS && legend.keys.len() + 1 >= line.len() - 1).then_some(legend)
    };
    Direction::BOTH
        .into_iter()
        .flat_map(|direction| numbers.iter().map(move |seed| (direction, *seed)))
        .find_map(of_line)
}
