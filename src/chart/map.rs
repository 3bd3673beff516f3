//! Maps, of which only the legend is read.

use super::legend::Legend;
use super::plots::Plot;
use crate::label::{is_range, is_year};
use crate::model::{ChartType, Entry, Label, Panel};
use crate::scene::{Colour, Scene, Text};
use crate::stats::in_hundredths;

/// OCR text with lower confidence is noise.
const SPECK: f64 = 0.1;
/// A legend or a colour bar has at least this many entries or numbers.
const FEWEST_ENTRIES: usize = 2;

/// All numeric ranges in the text, as legend entries without swatches. OCR may have merged several into one line.
fn loose_ranges(scene: &Scene) -> Vec<Entry> {
    let is_span_of_years = |label: &str| label.split_once('-').is_some_and(|(first, _)| is_year(first));
    let of_text = |text: &Text| {
        let labels: Vec<&str> =
            if is_range(&text.string) { vec![&text.string] } else { text.string.split(' ').collect() };
        let entry = |label: &str| {
            Entry::new(Label::drawn(label.into(), text.digit_confidence, text.bounds(), text.height), Colour::default())
        };
        labels.into_iter().filter(|label| is_range(label) && !is_span_of_years(label)).map(entry).collect::<Vec<_>>()
    };
    scene.texts.iter().filter(|text| text.confidence > SPECK).flat_map(of_text).collect()
}

/// The panel of a map, or `None` if it has neither a legend nor numbers that could label a colour bar.
pub fn panel(scene: &Scene, plot: &Plot, legends: &[Legend]) -> Option<Panel> {
    let keyed = legends.iter().max_by_key(|legend| (legend.has_ranges(), legend.keys.len()));
    let loose =
        Some(loose_ranges(scene)).filter(|it| it.len() >= FEWEST_ENTRIES && !keyed.is_some_and(Legend::has_ranges));
    let legend = loose.or_else(|| Some(keyed?.entries(scene))).unwrap_or_default();
    let numbers = scene.texts.iter().filter(|text| text.string.contains(|it: char| it.is_ascii_digit()));
    (!legend.is_empty() || numbers.count() >= FEWEST_ENTRIES).then(|| Panel {
        chart_type: Some(ChartType::Map),
        region: Some(plot.area),
        stepped: plot.seen.map_or(0.0, |seen| in_hundredths(seen.stepped)),
        legend,
        ..Panel::default()
    })
}
