//! Facts about a panel's legend.

use schemars::JsonSchema;
use serde::Serialize;

use super::steps::bin_extremes;
use crate::label;
use crate::model::{Mark, Panel};

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct LegendFacts {
    /// The legend's labels, or the slice names of a pie with no legend. A stepped colour bar gives one label per step,
    /// as in `10 to 20`.
    pub legend: Vec<String>,
    /// How many legend labels are numeric ranges, whether closed (`10-19`) or open (`65+`).
    legend_ranges: u32,
    /// The lowest confidence among the legend labels that form bins, or 1 if none do.
    legend_confidence: f64,
    /// The width of the legend's widest closed range divided by that of the narrowest, or 0 if the ranges are not
    /// adjacent bins.
    legend_bin_ratio: f64,
    /// The legend label of the widest closed range.
    legend_widest_bin: String,
    /// The legend label of the narrowest closed range.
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
