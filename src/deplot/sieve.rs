//! Selects the patches that hold text. Axes are read from those alone, which cuts the encoder's time to a tenth.

use super::patches::{PatchGrid, SIDE, grey};
use crate::read::ReadError;
use crate::read::raster::runtime::{Network, Planes};

thread_local! {
    static NETWORK: Network = Network::new(chartlint_deplot_data::SIEVE);
}

/// A patch's score is P(tick label) plus this times P(text), so that a tick label mistaken for other text is kept.
const TEXT_WEIGHT: f32 = 0.1;
/// A patch is kept if it is likely to be text, or has a small chance of being a tick label.
const LEAST_SCORE: f32 = 0.06;
/// The most patches to keep, by score, which favours tick labels.
const MOST: usize = 512;

/// The patches that are kept.
pub struct TextPatches {
    /// Their indices in the grid, ascending.
    pub numbers: Vec<usize>,
    /// `[patches, channels]`: the sieve network's two logits and its features, which the finder takes as input.
    pub features: Vec<f32>,
}

pub fn sift(grid: &PatchGrid) -> Result<TextPatches, ReadError> {
    let input = Planes { rows: grid.rows * SIDE, columns: grid.columns * SIDE, values: grey(&grid.values) };
    let [output] = NETWORK.with(|network| network.run(input))?;
    let chance = |logit: &f32| (1.0 + (-logit).exp()).recip();
    let score = |(text, label)| TEXT_WEIGHT * chance(text) + chance(label);
    let scores: Vec<f32> = output.plane(0).iter().zip(output.plane(1)).map(score).collect();
    let mut numbers: Vec<usize> = (0..scores.len()).filter(|number| scores[*number] > LEAST_SCORE).collect();
    numbers.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    numbers.truncate(MOST);
    numbers.sort_unstable();
    let features =
        numbers.iter().flat_map(|number| output.values[*number..].iter().step_by(scores.len())).copied().collect();
    Ok(TextPatches { numbers, features })
}
