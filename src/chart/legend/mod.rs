//! Legends: labels with swatches, and stepped colour bars.

mod keyed;
mod stepped;

use kurbo::Rect;

use super::frame::Span;
use crate::label::is_range;
use crate::model::{Entry, Label};
use crate::scene::{Colour, Scene, Shape};

/// A thin line can be paler than its swatch by up to this `Colour::distance`.
const SAME_COLOUR: u8 = 48;

/// One legend entry: a label and its swatch.
#[derive(Debug, Clone)]
pub struct LegendKey {
    pub label: Label,
    pub shape: Shape,
    /// Index into the scene's texts.
    pub text: Option<usize>,
}

impl LegendKey {
    /// The series name that `key` gives, or an empty string.
    pub fn name(key: Option<&Self>) -> String {
        key.map(|key| key.label.text.clone()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Legend {
    pub keys: Vec<LegendKey>,
    pub bounds: Rect,
}

impl Legend {
    /// The entries for a panel. Empty if there is just one, which could be any mark beside any word.
    pub fn entries(&self, scene: &Scene) -> Vec<Entry> {
        let entry = |key: &LegendKey| Entry {
            key: Some(key.shape.bounds),
            ..Entry::new(key.label.clone(), scene.true_colour(key.shape.colour))
        };
        self.keys.iter().filter(|_| self.keys.len() > 1).map(entry).collect()
    }

    /// The scene indices of its label texts, if it has several entries.
    pub fn texts(&self) -> impl Iterator<Item = usize> {
        self.keys.iter().filter(|_| self.keys.len() > 1).filter_map(|key| key.text)
    }

    /// Matches each colour to an entry, closest pairs first. No entry is used twice.
    pub fn keys_of(&self, colours: &[Colour]) -> Vec<Option<&LegendKey>> {
        let mut pairs: Vec<(u8, usize, usize)> = (0..colours.len())
            .flat_map(|mark| {
                self.keys.iter().enumerate().map(move |(at, key)| (key.shape.colour.distance(colours[mark]), mark, at))
            })
            .collect();
        pairs.sort_unstable();
        let (mut found, mut taken) = (vec![None; colours.len()], vec![false; self.keys.len()]);
        // Marks are often translucent while swatches are not, so be more tolerant if their counts are equal.
        let tolerance =
            if colours.len() == self.keys.len() && colours.len() > 1 { 2 * SAME_COLOUR } else { SAME_COLOUR };
        for (_, mark, at) in pairs.into_iter().take_while(|pair| pair.0 <= tolerance) {
            if found[mark].is_none() && !taken[at] {
                (found[mark], taken[at]) = (Some(&self.keys[at]), true);
            }
        }
        found
    }

    fn distance(&self, area: Rect) -> f64 {
        Span::along(self.bounds).gap(Span::along(area)).hypot(Span::across(self.bounds).gap(Span::across(area)))
    }

    /// Whether it mostly lists ranges of numbers.
    pub fn has_ranges(&self) -> bool {
        let ranges = self.keys.iter().filter(|key| is_range(&key.label.text)).count();
        ranges >= 3 && 2 * ranges > self.keys.len()
    }

    fn colour_count(&self) -> usize {
        let is_new =
            |at: &usize| self.keys[..*at].iter().all(|it| it.shape.colour.distance(self.keys[*at].shape.colour) > 8);
        (0..self.keys.len()).filter(is_new).count()
    }
}

/// The legends among the texts that are `free`.
pub fn find(scene: &Scene, free: &dyn Fn(usize) -> bool) -> Vec<Legend> {
    let mut legends = keyed::find(scene, free);
    legends.extend(stepped::bar(scene, free));
    legends
}

/// The nearest legend to `area`, preferring those with several entries. Ties go to the one with more entries.
pub fn nearest(legends: &[Legend], area: Rect) -> &Legend {
    static NONE: Legend = Legend { keys: Vec::new(), bounds: Rect::ZERO };
    let cost =
        |legend: &&Legend| (legend.keys.len() < 2, legend.distance(area) as u64, std::cmp::Reverse(legend.keys.len()));
    legends.iter().min_by_key(cost).unwrap_or(&NONE)
}
