//! What only the picture as a whole shows: depth, and maps.

use super::legend::Legend;
use super::model::{ChartType, Entry, Panel};
use crate::label::is_range;
use crate::looks::Looks;
use crate::scene::{Colour, Scene, Text};

/// The kind model is calibrated so that fewer than one in a hundred other pictures score this much.
const SURE: f64 = 0.5;

pub fn entries(scene: &Scene, legend: &Legend) -> Vec<Entry> {
    let entry = |key: &super::legend::Key| Entry {
        label: key.label.clone(),
        colour: scene.true_colour(key.shape.colour),
        confidence: (key.confidence * 1e3).floor() / 1e3,
    };
    legend.keys.iter().filter(|_| legend.keys.len() > 1).map(entry).collect()
}

/// The ranges of numbers on a map. They are its legend, wherever their keys are and however they run together.
fn loose_ranges(scene: &Scene) -> Vec<Entry> {
    let is_span_of_years = |label: &str| {
        label.len() > 4 && ["19", "20"].iter().any(|it| label.starts_with(it)) && label.as_bytes()[4] == b'-'
    };
    let of_text = |text: &Text| {
        let labels: Vec<&str> =
            if is_range(&text.string) { vec![&text.string] } else { text.string.split(' ').collect() };
        let ranges = labels.into_iter().filter(|label| is_range(label) && !is_span_of_years(label));
        ranges
            .map(|label| Entry {
                label: label.into(),
                colour: Colour::default(),
                confidence: rounded(text.digit_confidence),
            })
            .collect::<Vec<_>>()
    };
    scene.texts.iter().filter(|text| text.confidence > 0.1).flat_map(of_text).collect()
}

/// The boxes of a diagram can look solid too, but bear no values.
pub fn has_numbers(scene: &Scene) -> bool {
    scene.texts.iter().filter(|text| text.string.contains(|it: char| it.is_ascii_digit())).count() >= 2
}

/// Whether the kind model is sure of a chart, and the picture has the numbers that a diagram or a logo lacks.
pub fn looks_like_a_chart(scene: &Scene) -> bool {
    let Some((_, looks)) = scene.looks else { return false };
    looks.bars.max(looks.pie).max(looks.line) > 0.9
        && looks.no_chart < 0.1
        && (has_numbers(scene) || !scene.discs.is_empty())
}

fn is_solid(scene: &Scene, looks: &Looks, panels: &[Panel]) -> bool {
    /// What will do for bars that the model sees and that flat geometry could not measure.
    const LIKELY: f64 = 0.35;
    /// What a picture with no numbers and no axes needs, since the boxes of a diagram score up to 0.7.
    const CERTAIN: f64 = 0.8;
    let defies_geometry = looks.bars > 0.75
        && panels.iter().all(|panel| panel.series.is_empty() || panel.chart_type == Some(ChartType::Line));
    let is_chart = !panels.is_empty() || looks.pie > SURE || has_numbers(scene);
    looks.depth
        > if !is_chart {
            CERTAIN
        } else if defies_geometry {
            LIKELY
        } else {
            SURE
        }
}

/// Marks the panel that is drawn with depth, and adds one for a map or a solid chart that has no axes to find.
pub fn apply(scene: &Scene, legends: &[Legend], panels: &mut Vec<Panel>) {
    let (region, looks) = scene.looks.unwrap_or((scene.bounds, Default::default()));
    let legend =
        legends.iter().max_by_key(|legend| (legend.has_ranges(), legend.keys.len())).cloned().unwrap_or_default();
    let blank =
        |chart_type| Panel { chart_type, region: Some(region), legend: entries(scene, &legend), ..Panel::default() };
    if looks.map > SURE || panels.iter().all(|panel| panel.chart_type.is_none()) && legend.has_ranges() {
        // A map's colour bar, and the names on it, can pass for the axes of a plot that holds nothing.
        panels.retain(|panel| panel.axes.len() > 1 && panel.chart_type.is_some() && !panel.series.is_empty());
        if panels.is_empty() {
            let listed = Some(loose_ranges(scene)).filter(|it| it.len() >= 2 && !legend.has_ranges());
            let legend = listed.unwrap_or_else(|| entries(scene, &legend));
            panels.push(Panel { stepped: rounded(looks.stepped), legend, ..blank(Some(ChartType::Map)) });
        }
    } else if is_solid(scene, &looks, panels) {
        if panels.is_empty() {
            panels.push(blank((looks.pie > looks.bars.max(looks.line)).then_some(ChartType::Pie)));
        }
        let shared = |panel: &Panel| panel.region.map_or(0.0, |own| own.intersect(region).area());
        let largest = panels.iter_mut().max_by(|a, b| shared(a).total_cmp(&shared(b))).expect("not empty");
        largest.depth = rounded(looks.depth);
    }
}

fn rounded(share: f64) -> f64 {
    (share * 100.0).round() / 100.0
}
