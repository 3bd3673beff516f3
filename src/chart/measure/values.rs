//! The numbers that are printed on bars, and which bar each belongs to.

use kurbo::Rect;

use crate::chart::frame::Span;
use crate::chart::free_text::FreeText;
use crate::chart::marks::Bars;
use crate::label::Stated;
use crate::scene::Text;
use crate::stats::{between, range};

/// A value stands within this many of its own heights beyond the end of its bar.
const BEYOND: f64 = 3.0;

/// The free texts that state a value, each with its box in the bars' frame, in order along the category axis.
pub struct Values<'a> {
    bars: &'a Bars,
    numbers: Vec<(Rect, &'a Text)>,
}

/// Those that stand in line with one stack, each with its near and far distance from the baseline.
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

    /// Those that stand on the baseline where no bar does, each with its place along the category axis.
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
    /// The one nearest to the end of a bar of that length, of those that start past `deepest`.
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

    /// A share or a price just under the bar. A plain number there is its category.
    pub fn underneath(&self) -> Option<&'a Text> {
        let is_under = |(span, text): &&(Span, &Text)| {
            (-2.0 * text.height..0.0).contains(&span.end) && text.string.contains(['%', '$', '€', '£'])
        };
        self.0.iter().find(is_under).map(|it| it.1)
    }

    /// Whether numbers stand far apart inside a bar of that length, as they do in the parts of a stack.
    pub fn are_of_parts(&self, length: f64) -> bool {
        let inside = || self.0.iter().filter(|it| it.0.start > 0.0 && it.0.end < length);
        let (nearest, farthest) = range(inside().map(|it| it.0.middle()));
        inside().any(|it| farthest - nearest > BEYOND * it.1.height)
    }

    /// The only one that lies within a stretch of the stack.
    pub fn inside(&self, reach: Span) -> Option<&'a Text> {
        let mut inside = self.0.iter().filter(|it| reach.distance(it.0.middle()) == 0.0);
        inside.next().filter(|_| inside.next().is_none()).map(|it| it.1)
    }
}
