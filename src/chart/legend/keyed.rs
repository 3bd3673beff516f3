//! Legends made of labels in a row or a column, each with a swatch beside it.

use kurbo::Rect;

use super::{Legend, LegendKey};
use crate::label::{Stated, value_of};
use crate::model::Label;
use crate::scene::{Role, Scene, Shape, Text, hull};
use crate::stats::disparity;

/// Limits the search on pages of prose, since each text costs a `SceneProbe` query.
const MOST_TEXTS: usize = 1500;
/// A lone entry with this many characters is a notice with an icon, not a series name.
const LONGEST_LONE_NAME: usize = 50;

pub fn find(scene: &Scene, free: &dyn Fn(usize) -> bool) -> Vec<Legend> {
    let texts = &scene.texts[..scene.texts.len().min(MOST_TEXTS)];
    // OCR can read a swatch as one character of low confidence.
    let is_lettering = |text: &&Text| {
        text.confidence > 0.7
            && text.string.chars().filter(|it| it.is_alphanumeric()).count() > usize::from(text.confidence < 0.95)
    };
    let lettering: Vec<Rect> = texts.iter().filter(is_lettering).map(Text::bounds).collect();
    // The border between two pie slices would be taken for a swatch.
    let is_on_disc =
        |text: &Text| scene.discs.iter().any(|disc| (disc.hole..1.0).contains(&disc.offset(text.centre).hypot()));
    let labels = texts.iter().enumerate().filter(|(index, text)| {
        free(*index)
            && text.angle == 0.0
            && !(text.role == Some(Role::Value) && Stated::find(&text.string).is_some_and(|it| it.words.is_empty()))
            && !is_on_disc(text)
    });
    let mut legends: Vec<Legend> = Vec::new();
    for way in [-1.0, 1.0] {
        let keyed = |(index, text): (usize, &Text)| {
            let (label, shape) = key_of(scene, text, way)?;
            let is_letter = lettering.iter().any(|it| *it != text.bounds() && it.contains(shape.bounds.center()));
            let label = if way < 0.0 && !text.is_exact() { continued(text, texts).unwrap_or(label) } else { label };
            (!is_letter).then_some(LegendKey {
                label: Label { text: label, ..text.as_value() },
                shape,
                text: Some(index),
            })
        };
        for legend in grouped(labels.clone().filter_map(keyed).collect(), texts, way) {
            // In a row, labels also have a neighbour's swatch on their other side. Keep the version with more entries.
            let overlaps = |other: &Legend| other.bounds.overlaps(legend.bounds);
            if !legends.iter().any(|other| overlaps(other) && other.keys.len() >= legend.keys.len()) {
                legends.retain(|other| !overlaps(other));
                legends.push(legend);
            }
        }
    }
    legends
}

/// Rejoins a range such as `10 - 20` that OCR split at the spaces, possibly losing the dash.
fn continued(text: &Text, texts: &[Text]) -> Option<String> {
    let end =
        |text: &Text| Some(text.string.trim_matches(['-', '−', ' ']).to_owned()).filter(|it| value_of(it).is_some());
    let follows = |other: &&Text| {
        let gap = (other.ends()[0] - text.ends()[1]) / text.height;
        (0.0..2.0).contains(&gap.x) && gap.y.abs() < 0.4 && other.angle == 0.0
    };
    let low = end(text).filter(|_| text.string.starts_with(|it: char| it.is_ascii_digit()))?;
    Some(format!("{low} - {}", end(texts.iter().find(follows)?)?))
}

/// A label's text and its swatch on the left (`way` -1) or right (1). OCR may read the swatch as leading punctuation.
fn key_of(scene: &Scene, text: &Text, way: f64) -> Option<(String, Shape)> {
    let end = text.ends()[usize::from(way > 0.0)];
    let apart = || Some((text.string.clone(), scene.probe.beside(end, way, text.height)?));
    let first = text.string.chars().next()?;
    let rest = text.string.trim_start_matches(['-', '−', '=', '*', '+', '•', '.', '_', '~', ' ']);
    let is_swallowed = way < 0.0 && !text.is_exact() && rest.len() < text.string.len() && first != '.';
    if is_swallowed && rest.starts_with(char::is_alphabetic) {
        let mut starts = (2..14).map(|step| end + (f64::from(step) * 0.3 * text.height, 0.0));
        let is_whole = |it: &Shape| it.bounds.x0 < end.x + 0.3 * text.height && it.bounds.width() > 0.5 * text.height;
        let shape = starts.find_map(|start| scene.probe.beside(start, way, text.height).filter(is_whole));
        return shape.map(|shape| (rest.to_owned(), shape)).or_else(apart);
    }
    apart()
}

/// Groups entries into legends: connected components of entries that share a column or a row.
fn grouped(mut keys: Vec<LegendKey>, texts: &[Text], way: f64) -> Vec<Legend> {
    let text_of = |key: &LegendKey| &texts[key.text.expect("found beside a text")];
    let goes_with = |a: &LegendKey, b: &LegendKey| {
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
        (in_column || in_row) && alike && disparity(text_of(a).height, text_of(b).height) < 0.45
    };
    let mut legends = Vec::new();
    while let Some(first) = keys.pop() {
        let (mut members, mut next) = (vec![first], 0);
        while let Some(member) = members.get(next).cloned() {
            members.extend(keys.extract_if(.., |other| goes_with(&member, other)));
            next += 1;
        }
        let row = |key: &LegendKey| text_of(key).centre.y;
        members.sort_by(|a, b| a.shape.bounds.x0.total_cmp(&b.shape.bounds.x0));
        let height = text_of(&members[0]).height;
        let top = members.iter().map(row).fold(f64::MAX, f64::min);
        members.sort_by_key(|key| ((row(key) - top) / height).round() as i64);
        let boxes = members.iter().map(|key| key.shape.bounds.union(text_of(key).bounds()));
        let legend = Legend { bounds: hull(boxes), keys: members };
        // List bullets and labelled scatter points are all one colour, so require mostly distinct colours.
        let is_worded = |key: &LegendKey| key.label.text.chars().filter(|it| it.is_alphabetic()).count() > 2;
        let is_name = |key: &LegendKey| is_worded(key) && key.label.text.chars().count() < LONGEST_LONE_NAME;
        let are_markers = legend.keys.iter().all(|key| text_of(key).may_be_marker());
        if legend.keys.iter().all(is_name) && legend.keys.len() == 1
            || legend.keys.len() > 1 && 2 * legend.colour_count() > legend.keys.len() && !are_markers
        {
            legends.push(legend);
        }
    }
    legends
}
