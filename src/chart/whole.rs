//! What only the picture as a whole shows: depth, and maps.

use super::depth;
use super::legend::Legend;
use super::panel::{ChartType, Entry, Panel};
use crate::label::is_range;
use crate::scene::{Colour, Scene, Text};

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
                confidence: in_hundredths(text.digit_confidence),
            })
            .collect::<Vec<_>>()
    };
    scene.texts.iter().filter(|text| text.confidence > 0.1).flat_map(of_text).collect()
}

/// Marks the panel that is drawn with depth, and adds one for a map or a solid chart that has no axes to find.
pub fn apply(scene: &Scene, legends: &[Legend], panels: &mut Vec<Panel>) {
    let (region, looks) = scene.looks.unwrap_or((scene.bounds, Default::default()));
    let legend =
        legends.iter().max_by_key(|legend| (legend.has_ranges(), legend.keys.len())).cloned().unwrap_or_default();
    let blank =
        |chart_type| Panel { chart_type, region: Some(region), legend: legend.entries(scene), ..Panel::default() };
    if looks.is_map() || panels.iter().all(|panel| panel.chart_type.is_none()) && legend.has_ranges() {
        // A map's colour bar, and the names on it, can pass for the axes of a plot that holds nothing.
        panels.retain(|panel| panel.axes.len() > 1 && panel.chart_type.is_some() && !panel.series.is_empty());
        if panels.is_empty() {
            let listed = Some(loose_ranges(scene)).filter(|it| it.len() >= 2 && !legend.has_ranges());
            let legend = listed.unwrap_or_else(|| legend.entries(scene));
            panels.push(Panel { stepped: in_hundredths(looks.stepped), legend, ..blank(Some(ChartType::Map)) });
        }
    } else if depth::is_solid(scene, panels) {
        if panels.is_empty() {
            panels.push(blank((looks.pie > looks.bars.max(looks.line)).then_some(ChartType::Pie)));
        }
        let shared = |panel: &Panel| panel.region.map_or(0.0, |own| own.intersect(region).area());
        let largest = panels.iter_mut().max_by(|a, b| shared(a).total_cmp(&shared(b))).expect("not empty");
        largest.depth = in_hundredths(looks.depth);
    }
}

/// A score to two decimals, as a finding quotes it.
fn in_hundredths(share: f64) -> f64 {
    (share * 100.0).round() / 100.0
}
