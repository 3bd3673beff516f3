//! The automatic bounds that Excel gives a value axis. LibreOffice follows the same rule.
//!
//! The axis starts at zero unless the smallest value is over five sixths of the largest. Then it starts below the
//! smallest by half their difference. It ends a twentieth of its length past the largest. Each end is rounded outward
//! to the step. The step also depends on the chart's size, which is not modelled, so an end can be a step off.

use crate::declared::{nice_step, outward};

const NARROW: f64 = 5.0 / 6.0;
const HEADROOM: f64 = 0.05;
const MOST_GAPS: f64 = 10.0;

/// The ends and the tick step of a linear axis for data from `data[0]` to `data[1]`. `fixed` and `step` override them.
pub fn linear(data: [f64; 2], fixed: [Option<f64>; 2], step: Option<f64>) -> ([f64; 2], f64) {
    let [low, high] = data;
    if high <= 0.0 && low < 0.0 {
        let ([a, b], step) = linear([-high, -low], [fixed[1], fixed[0]].map(|end| end.map(|it| -it)), step);
        return ([0.0 - b, 0.0 - a], step);
    }
    let start = fixed[0].unwrap_or(match low {
        ..0.0 => low - HEADROOM * (high - low),
        _ if low > NARROW * high && low < high => low - (high - low) / 2.0,
        _ => 0.0,
    });
    let end = fixed[1].unwrap_or(if high > start { high + HEADROOM * (high - start) } else { start + 1.0 });
    let step = step.filter(|it| *it > 0.0).unwrap_or_else(|| nice_step((end - start) / MOST_GAPS));
    let rounded = outward([start, end], step);
    ([fixed[0].unwrap_or(rounded[0]), fixed[1].unwrap_or(rounded[1])], step)
}

/// The ends of a log axis, which are powers of ten and start no higher than 1.
pub fn log(data: [f64; 2], fixed: [Option<f64>; 2]) -> [f64; 2] {
    let powers = outward([data[0].min(1.0).log10(), data[1].log10()], 1.0);
    let ends = [powers[0], powers[1].max(powers[0] + 1.0)];
    [0, 1].map(|end| fixed[end].filter(|it| *it > 0.0).unwrap_or(10f64.powf(ends[end])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_is_dropped_only_for_close_values() {
        let cases = [
            ([900.0, 945.0], [None, None], [870.0, 950.0]),
            ([80.0, 100.0], [None, None], [0.0, 120.0]),
            ([84.0, 100.0], [None, None], [75.0, 105.0]),
            ([7.0, 7.0], [None, None], [0.0, 8.0]),
            ([-100.0, -84.0], [None, None], [-105.0, -75.0]),
            ([-3.0, 5.0], [None, None], [-4.0, 6.0]),
            ([900.0, 945.0], [Some(0.0), None], [0.0, 1000.0]),
            ([0.0, 0.0], [None, None], [0.0, 1.0]),
        ];
        for (data, fixed, want) in cases {
            assert_eq!(linear(data, fixed, None).0, want, "{data:?}");
        }
    }
}
