//! Facts about the steps from one label to the next, and about the widths of bins.

use schemars::JsonSchema;
use serde::Serialize;

use crate::label::Reading;
use crate::scale::Explanation;
use crate::stats::usual_gap;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct StepFacts {
    /// Whether the labels are evenly spaced, as categories are.
    evenly_spaced: bool,
    /// How many times more value the densest gap between two labels holds than the thinnest, for its length.
    /// Gaps between equal labels are left out.
    step_ratio: f64,
    /// How many times as large the largest step from one value to the next is as the smallest, wherever they are drawn.
    /// Steps between equal labels are left out.
    value_step_ratio: f64,
    /// The two labels around the densest gap, as in `20 to 80`.
    densest_step: String,
    /// The two labels around the thinnest gap.
    thinnest_step: String,
    /// A label that stands twice in a row, or nothing.
    repeated_label: String,
    /// How many times the step grows from one gap to the next, if it never shrinks by more than a fifth, or else 0.
    /// Settings such as 1, 2, 4, 8, 12, 16, 32 climb like this.
    step_rises: u32,
    /// How many times as wide the widest closed bin is as the narrowest, or 0 if there are no bins.
    bin_ratio: f64,
    /// The label of the widest closed bin.
    widest_bin: String,
    /// The label of the narrowest closed bin.
    narrowest_bin: String,
}

/// The labels of the least and the greatest measure, and the ratio of the two.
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
