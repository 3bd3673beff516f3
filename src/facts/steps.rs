//! Facts about the steps between consecutive tick labels, and about the widths of bins.

use schemars::JsonSchema;
use serde::Serialize;

use crate::label::Reading;
use crate::scale::Explanation;
use crate::stats::usual_gap;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct StepFacts {
    /// Whether the tick labels are drawn at even intervals, whatever their values. Always false for an axis of `names`.
    evenly_spaced: bool,
    /// The highest change in value per unit of length between two neighbouring ticks, divided by the lowest: 1 on a
    /// linear axis. Gaps between equal labels are ignored.
    step_ratio: f64,
    /// The largest difference between neighbouring tick values divided by the smallest, regardless of where they are
    /// drawn. Steps between equal labels are ignored.
    value_step_ratio: f64,
    /// The two neighbouring tick labels with the highest change in value per unit of length, as in `20 to 80`.
    densest_step: String,
    /// The two neighbouring tick labels with the lowest change in value per unit of length, as in `0 to 10`.
    thinnest_step: String,
    /// A tick label whose value appears twice in a row, or an empty string.
    repeated_label: String,
    /// How often the step between tick values is larger than the one before, or 0 if it ever shrinks by more than a
    /// fifth. Parameter settings such as 1, 2, 4, 8, 12, 16, 32 climb like this.
    step_rises: u32,
    /// The width of the widest closed bin divided by that of the narrowest, or 0 if the tick labels are not bins.
    bin_ratio: f64,
    /// The label of the widest closed bin.
    widest_bin: String,
    /// The label of the narrowest closed bin.
    narrowest_bin: String,
}

/// The labels of the smallest and the largest measure, and the ratio of largest to smallest.
fn extremes(measures: impl Iterator<Item = (f64, String)> + Clone) -> (String, String, f64) {
    let least = measures.clone().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let most = measures.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    (least.1, most.1, if least.0 > 0.0 { most.0 / least.0 } else { 0.0 })
}

/// The labels of the narrowest and the widest closed bin, and the ratio of their widths.
pub fn bin_extremes(reading: &Reading, labels: &[String]) -> (String, String, f64) {
    extremes(reading.bins.iter().filter_map(|bin| Some((bin.width?, labels[bin.index].clone()))))
}

pub fn measure(explanation: &Explanation, labels: &[String], positions: &[f64]) -> StepFacts {
    let Explanation { reading, ticks, .. } = explanation;
    let names: Vec<&String> = labels.iter().zip(&reading.values).filter(|it| it.1.is_some()).map(|it| it.0).collect();
    let gap = usual_gap(positions.iter().copied());
    let steps: Vec<f64> = ticks.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs()).collect();
    let densities = steps
        .iter()
        .enumerate()
        .filter(|it| *it.1 > 0.0)
        .map(|(at, step)| (step / (ticks[at + 1].1 - ticks[at].1), format!("{} to {}", names[at], names[at + 1])));
    let (thinnest_step, densest_step, step_ratio) = extremes(densities);
    let (narrowest_bin, widest_bin, bin_ratio) = bin_extremes(reading, labels);
    let climbs = steps.windows(2).all(|pair| pair[1] >= 0.79 * pair[0]);
    StepFacts {
        evenly_spaced: positions.windows(2).all(|pair| (pair[1] - pair[0] - gap).abs() < 0.12 * gap),
        step_ratio,
        value_step_ratio: extremes(steps.iter().filter(|step| **step > 0.0).map(|step| (*step, String::new()))).2,
        repeated_label: steps.iter().position(|step| *step == 0.0).map(|at| names[at].clone()).unwrap_or_default(),
        densest_step,
        thinnest_step,
        step_rises: steps.windows(2).filter(|pair| climbs && pair[1] > 1.05 * pair[0]).count() as u32,
        bin_ratio,
        widest_bin,
        narrowest_bin,
    }
}
