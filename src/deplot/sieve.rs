//! Which patches hold text. Axes are read from those alone, which takes the encoder a tenth of the time.

use super::patches::{PatchGrid, SIDE, grey};
use crate::read::ReadError;
use crate::read::raster::runtime::{Network, Planes};

thread_local! {
    static NETWORK: Network = Network::new(chartlint_deplot_data::SIEVE);
}

/// Tick labels are what is wanted, but a wrong guess about one is best mended by keeping all text.
const TEXT_WEIGHT: f32 = 0.1;
/// A patch is kept if it is likely to be text, or has a small chance of being a tick label.
const LEAST_SCORE: f32 = 0.06;
/// Where there is more text than this, tick labels go first.
const MOST: usize = 512;

/// The patches that are kept.
pub struct TextPatches {
    /// In reading order.
    pub numbers: Vec<usize>,
    /// All that the sieve's network says of each in turn.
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
