//! Facts about a panel's legend.

use schemars::JsonSchema;
use serde::Serialize;

use super::steps::bin_extremes;
use crate::label;
use crate::model::{Mark, Panel};

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct LegendFacts {
    /// The labels of its legend, or the names on a pie. A colour bar that goes in steps gives one for each, as in `10 to 20`.
    pub legend: Vec<String>,
    /// How many of them are ranges of numbers, open or closed.
    legend_ranges: u32,
    /// The lowest confidence of any of them.
    legend_confidence: f64,
    /// How many times as wide the widest closed range is as the narrowest, or 0 if they do not adjoin as bins do.
    legend_bin_ratio: f64,
    /// The label of the widest.
    legend_widest_bin: String,
    /// The label of the narrowest.
    legend_narrowest_bin: String,
}

pub fn measure(panel: &Panel) -> LegendFacts {
    let slices = panel.series.iter().filter(|it| it.mark == Mark::Slice && panel.legend.is_empty()).map(|it| &it.name);
    let legend: Vec<String> = panel.legend.iter().map(|entry| &entry.label.text).chain(slices).cloned().collect();
    let bins = label::readings(&legend, legend.len() / 4).into_iter().find(|it| it.kind == label::Kind::Bins);
    let confidence = |at: usize| panel.legend.get(at).map_or(0.9, |entry| entry.label.confidence);
    let legend_confidence = bins.iter().flat_map(|it| &it.bins).map(|bin| confidence(bin.index)).fold(1.0, f64::min);
    let (legend_narrowest_bin, legend_widest_bin, legend_bin_ratio) =
        bins.map(|reading| bin_extremes(&reading, &legend)).unwrap_or_default();
    LegendFacts {
        legend_ranges: legend.iter().filter(|it| label::is_range(it)).count() as u32,
        legend,
        legend_confidence,
        legend_bin_ratio,
        legend_widest_bin,
        legend_narrowest_bin,
    }
}
