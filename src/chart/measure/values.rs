//! The numbers that are printed on bars, and which bar each belongs to.

use kurbo::Rect;

use crate::chart::frame::Span;
use crate::chart::free_text::FreeText;
use crate::chart::marks::Bars;
use crate::label::Stated;
use crate::scene::Text;
use crate::stats::{between, range};

/// A value label is within this many text heights of the end of its bar.
const BEYOND: f64 = 3.0;

/// The unclaimed texts that state a value, each with its box in the bars' frame, sorted along the category axis.
pub struct Values<'a> {
    bars: &'a Bars,
    numbers: Vec<(Rect, &'a Text)>,
}

/// The values centred on one stack, each with its near and far distance from the baseline.
pub struct InLine<'a>(Vec<(Span, &'a Text)>);

impl<'a> Values<'a> {
    pub fn new(bars: &'a Bars, free_text: &FreeText<'a>) -> Self {
        let numbers = free_text.free().filter(|text| Stated::find(&text.string).is_some());
        let mut numbers: Vec<_> = numbers.map(|text| (bars.direction.rect(text.bounds()), text)).collect();
        numbers.sort_by(|a, b| a.0.center().x.total_cmp(&b.0.center().x));
        Self { bars, numbers }
    }

    pub fn in_line(&self, stack: Rect) -> InLine<'a> {
        let (baseline, outward) = (self.bars.baseline, (self.bars.end(stack) - self.bars.baseline).signum());
        let reach = |text: &Text| 0.35 * stack.width().max(text.height);
        let near =
            between(&self.numbers, |it| it.0.center().x, stack.x0 - stack.width(), stack.x1 + stack.width()).iter();
        let centred = near.filter(|it| (it.0.center().x - stack.center().x).abs() < reach(it.1));
        let placed = centred
            .map(|&(bounds, text)| (Span::joining(bounds.y0 - baseline, bounds.y1 - baseline).facing(outward), text));
        InLine(placed.collect())
    }

    /// The values next to the baseline where there is no bar, each with its position along the category axis.
    pub fn without_bars(&self) -> impl Iterator<Item = (f64, &'a Text)> {
        let Bars { direction, baseline, stacks } = self.bars;
        let is_alone = move |(bounds, text): &&(Rect, &Text)| {
            let beyond = (bounds.center().y - baseline) * direction.usual_inward() / text.height;
            (0.0..BEYOND + 1.0).contains(&beyond)
                && stacks.iter().all(|it| Span::along(*it).distance(bounds.center().x) > 0.0)
        };
        self.numbers.iter().filter(is_alone).map(|it| (it.0.center().x, it.1))
    }
}

impl<'a> InLine<'a> {
    /// The value nearest to the end of a bar of `length`, among those at least `deepest` from the baseline.
    pub fn at_end(&self, length: f64, deepest: f64) -> Option<&'a Text> {
        let reaches = |(span, text): &&(Span, &Text)| {
            span.middle() > 0.0 && (deepest..length + BEYOND * text.height).contains(&span.start)
        };
        self.0
            .iter()
            .filter(reaches)
            .min_by(|a, b| a.0.distance(length).total_cmp(&b.0.distance(length)))
            .map(|it| it.1)
    }

    /// A percentage or a price just under the bar. A plain number there is a category label.
    pub fn underneath(&self) -> Option<&'a Text> {
        let is_under = |(span, text): &&(Span, &Text)| {
            (-2.0 * text.height..0.0).contains(&span.end) && text.string.contains(['%', '$', '€', '£'])
        };
        self.0.iter().find(is_under).map(|it| it.1)
    }

    /// Whether values lie far apart inside a bar of `length`, as they do in the segments of a stack.
    pub fn are_of_parts(&self, length: f64) -> bool {
        let inside = || self.0.iter().filter(|it| it.0.start > 0.0 && it.0.end < length);
        let (nearest, farthest) = range(inside().map(|it| it.0.middle()));
        inside().any(|it| farthest - nearest > BEYOND * it.1.height)
    }

    /// Whether a bar of `length` has a value in the same unit both inside it and beyond its end. The outer one may then
    /// belong to a segment that is too pale to have been found.
    pub fn has_two_values(&self, length: f64) -> bool {
        let unit = |text: &Text| Stated::find(&text.string).map(|it| (it.is_percent(), it.suffix));
        let outer = self.at_end(length, length);
        outer
            .zip(self.inside(Span { start: 0.0, end: length }))
            .is_some_and(|(outer, inner)| unit(outer) == unit(inner))
    }

    /// The value inside a segment, if there is exactly one.
    pub fn inside(&self, reach: Span) -> Option<&'a Text> {
        let mut inside = self.0.iter().filter(|it| reach.distance(it.0.middle()) == 0.0);
        inside.next().filter(|_| inside.next().is_none()).map(|it| it.1)
    }
}
