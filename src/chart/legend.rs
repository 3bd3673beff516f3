//! Legends: labels that each have a key beside them, and colour bars that go in steps.

use kurbo::Rect;

use super::frame::Span;
use super::run::Run;
use crate::label::{is_range, value_of};
use crate::scene::{Colour, Form, Scene, Shape, Text};

/// A page of prose has more lines than this, and each would have to be looked at.
const MOST_TEXTS: usize = 1500;
/// A thin line in a plot is paler than its key by up to this much.
const SAME_COLOUR: u8 = 48;

/// One entry.
#[derive(Debug, Clone)]
pub struct Key {
    pub label: String,
    pub shape: Shape,
    /// Index into the scene's texts.
    pub text: Option<usize>,
    pub confidence: f64,
}

#[derive(Debug, Clone, Default)]
pub struct Legend {
    pub keys: Vec<Key>,
    pub bounds: Rect,
}

impl Legend {
    /// The entry for each colour. No entry is given twice.
    pub fn keys_of(&self, colours: &[Colour]) -> Vec<Option<&Key>> {
        let mut pairs: Vec<(u8, usize, usize)> = (0..colours.len())
            .flat_map(|mark| {
                self.keys.iter().enumerate().map(move |(at, key)| (key.shape.colour.distance(colours[mark]), mark, at))
            })
            .collect();
        pairs.sort_unstable();
        let (mut found, mut taken) = (vec![None; colours.len()], vec![false; self.keys.len()]);
        // Marks are often translucent where their keys are not, so equal numbers of both go together more readily.
        let tolerance =
            if colours.len() == self.keys.len() && colours.len() > 1 { 2 * SAME_COLOUR } else { SAME_COLOUR };
        for (_, mark, at) in pairs.into_iter().take_while(|pair| pair.0 <= tolerance) {
            if found[mark].is_none() && !taken[at] {
                (found[mark], taken[at]) = (Some(&self.keys[at]), true);
            }
        }
        found
    }

    pub fn distance(&self, area: Rect) -> f64 {
        let apart = |a: Span, b: Span| (a.start - b.end).max(b.start - a.end).max(0.0);
        let upright = |it: Rect| Span { start: it.y0, end: it.y1 };
        apart(Span::along(self.bounds), Span::along(area)).hypot(apart(upright(self.bounds), upright(area)))
    }

    /// Whether it mostly lists ranges of numbers.
    pub fn has_ranges(&self) -> bool {
        let ranges = self.keys.iter().filter(|key| is_range(&key.label)).count();
        ranges >= 3 && 2 * ranges > self.keys.len()
    }

    fn colour_count(&self) -> usize {
        let is_new =
            |at: &usize| self.keys[..*at].iter().all(|it| it.shape.colour.distance(self.keys[*at].shape.colour) > 8);
        (0..self.keys.len()).filter(is_new).count()
    }
}

/// The legends among the texts that are `free`.
pub fn find(scene: &Scene, runs: &[Run], free: &dyn Fn(usize) -> bool) -> Vec<Legend> {
    let texts = || scene.texts.iter().enumerate().take(MOST_TEXTS);
    let lettering: Vec<Rect> = texts()
        .filter(|(_, text)| {
            text.confidence > 0.7
                && text.string.chars().filter(|it| it.is_alphanumeric()).count() > usize::from(text.confidence < 0.95)
        })
        .map(|(_, text)| text.bounds())
        .collect();
    // The border between two slices would pass for a key.
    let is_on_disc =
        |text: &Text| scene.discs.iter().any(|disc| (disc.hole..1.0).contains(&disc.offset(text.centre).hypot()));
    let mut legends: Vec<Legend> = Vec::new();
    for way in [-1.0, 1.0] {
        let keyed = texts().filter(|(index, text)| free(*index) && text.angle == 0.0 && !is_on_disc(text)).filter_map(
            |(index, text)| {
                let (label, shape) = key_of(scene, text, way)?;
                let is_lettering =
                    lettering.iter().any(|it| *it != text.bounds() && it.contains(shape.bounds.center()));
                let label = if way < 0.0 { continued(label, text, &scene.texts) } else { label };
                (!is_lettering).then_some(Key { label, shape, text: Some(index), confidence: text.digit_confidence })
            },
        );
        for legend in grouped(keyed.collect(), &scene.texts, way) {
            // In a row, each label but one also has its neighbour's key on its other side.
            let is_beaten =
                |other: &Legend| other.bounds.overlaps(legend.bounds) && other.keys.len() >= legend.keys.len();
            if !legends.iter().any(is_beaten) {
                legends.retain(|other| !other.bounds.overlaps(legend.bounds));
                legends.push(legend);
            }
        }
    }
    legends.extend(runs.iter().filter(|run| run.texts().all(free)).find_map(|run| stepped_bar(scene, run)));
    legends
}

/// A range with its other end. The spaces around its dash can part it, and the dash can be lost.
fn continued(label: String, text: &Text, texts: &[Text]) -> String {
    let follows = |other: &&Text| {
        let gap = (other.ends()[0] - text.ends()[1]) / text.height;
        (0.0..2.0).contains(&gap.x) && gap.y.abs() < 0.4 && other.angle == 0.0
    };
    let ends = |other: &Text| [&label, &other.string].map(|it| it.trim_matches(['-', '−', ' ']).to_owned());
    let is_open = text.confidence < 1.0 && label.starts_with(|it: char| it.is_ascii_digit());
    let range = texts
        .iter()
        .filter(|_| is_open)
        .find(follows)
        .map(ends)
        .filter(|it| it.iter().all(|end| value_of(end).is_some()));
    range.map_or(label.clone(), |ends| ends.join(" - "))
}

/// The label and the key on one side of it. In pixels, a key can pass for the label's first character.
fn key_of(scene: &Scene, text: &Text, way: f64) -> Option<(String, Shape)> {
    let end = text.ends()[usize::from(way > 0.0)];
    let apart = || Some((text.string.clone(), scene.closer.beside(end, way, text.height)?));
    let first = text.string.chars().next()?;
    let rest = text.string.trim_start_matches(['-', '−', '=', '*', '+', '•', '.', '_', '~', ' ']);
    let is_swallowed = way < 0.0 && text.confidence < 1.0 && rest.len() < text.string.len() && first != '.';
    if is_swallowed && rest.starts_with(char::is_alphabetic) {
        let mut starts = (2..14).map(|step| end + (f64::from(step) * 0.3 * text.height, 0.0));
        let is_whole = |it: &Shape| it.bounds.x0 < end.x + 0.3 * text.height && it.bounds.width() > 0.5 * text.height;
        let shape = starts.find_map(|start| scene.closer.beside(start, way, text.height).filter(is_whole));
        return shape.map(|shape| (rest.to_owned(), shape)).or_else(apart);
    }
    apart()
}

/// Gathers the keys that stand in one column or one row.
fn grouped(mut keys: Vec<Key>, texts: &[Text], way: f64) -> Vec<Legend> {
    let text_of = |key: &Key| &texts[key.text.expect("found beside a text")];
    let goes_with = |a: &Key, b: &Key| {
        let (height, one, other) = (text_of(a).height.max(text_of(b).height), a.shape.bounds, b.shape.bounds);
        let offset = text_of(b).centre - text_of(a).centre;
        let side = |it: Rect| if way < 0.0 { it.x1 } else { it.x0 };
        let in_column = offset.y.abs() < 5.5 * height
            && ((one.center().x - other.center().x).abs() < 0.5 * height
                || (side(one) - side(other)).abs() < 0.3 * height);
        let between = offset.x.abs() - text_of(a).length.midpoint(text_of(b).length);
        let in_row = offset.y.abs() < 0.5 * height && between < 16.0 * height;
        let alike =
            a.shape.form != b.shape.form || (one.width() - other.width()).abs() < 0.3 * one.width() + 0.7 * height;
        (in_column || in_row) && alike && (text_of(a).height / text_of(b).height).ln().abs() < 0.45
    };
    let mut legends = Vec::new();
    while let Some(first) = keys.pop() {
        let (mut members, mut next) = (vec![first], 0);
        while let Some(member) = members.get(next).cloned() {
            members.extend(keys.extract_if(.., |other| goes_with(&member, other)));
            next += 1;
        }
        let row = |key: &Key| text_of(key).centre.y;
        members.sort_by(|a, b| a.shape.bounds.x0.total_cmp(&b.shape.bounds.x0));
        let height = text_of(&members[0]).height;
        let top = members.iter().map(row).fold(f64::MAX, f64::min);
        members.sort_by_key(|key| ((row(key) - top) / height).round() as i64);
        let boxes = members.iter().map(|key| key.shape.bounds.union(text_of(key).bounds()));
        let legend = Legend { bounds: boxes.reduce(|a, b| a.union(b)).expect("not empty"), keys: members };
        // The bullets of a list, and the points of a scatter plot with their names, are all of one colour.
        let is_worded = |key: &Key| key.label.chars().filter(|it| it.is_alphabetic()).count() > 2;
        if legend.keys.iter().all(is_worded) && legend.keys.len() == 1
            || legend.keys.len() > 1 && 2 * legend.colour_count() > legend.keys.len()
        {
            legends.push(legend);
        }
    }
    legends
}

/// A strip of flat colours whose joints bear the numbers of a run, as a legend of ranges.
fn stepped_bar(scene: &Scene, run: &Run) -> Option<Legend> {
    if !(4..=12).contains(&run.labels.len()) || !run.is_numeric() {
        return None;
    }
    let is_near = |it: &Rect| {
        it.height() < 4.5 * run.height && (it.y0 - run.edge).abs().min((it.y1 - run.edge).abs()) < 2.0 * run.height
    };
    let blocks = scene.shapes.iter().filter(|it| it.form == Form::Block && is_near(&run.direction.rect(it.bounds)));
    let blocks: Vec<&Shape> = blocks.collect();
    let step = |pair: &[super::run::Label]| {
        let span = Span { start: pair[0].place, end: pair[1].place };
        let shape =
            blocks.iter().find(|it| Span::along(run.direction.rect(it.bounds)).matches(span, 0.2 * span.length()))?;
        let [low, high] = [0, 1].map(|end| &scene.texts[pair[end].lines[0]]);
        let label = [low, high].map(|it| it.string.trim_start_matches(['<', '>', '≤', '≥'])).join(" to ");
        Some(Key { label, shape: (*shape).clone(), text: None, confidence: low.confidence.min(high.confidence) })
    };
    let keys: Vec<Key> = run.labels.windows(2).filter_map(step).collect();
    let legend = Legend { bounds: keys.iter().map(|key| key.shape.bounds).reduce(|a, b| a.union(b))?, keys };
    (legend.colour_count() >= 3 && legend.keys.len() + 2 >= run.labels.len()).then_some(legend)
}
