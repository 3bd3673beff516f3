//! Colours as people see them: in the Oklab space, and with a deficiency of colour vision.

use color::{LinearSrgb, Oklab, Oklch, OpaqueColor, Srgb};

use super::Colour;

/// The common deficiencies, each with the matrix on linear RGB by which Machado, Oliveira and Fernandes (2009)
/// simulate it at full strength.
const DEFICIENCIES: [(&str, [[f32; 3]; 3]); 2] = [
    (
        "deuteranopia",
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    ),
    ("protanopia", [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]),
];
/// Colours that are further apart than this for every reader are never confused.
const DISTINCT: f64 = 0.08;

impl Colour {
    fn in_srgb(self) -> OpaqueColor<Srgb> {
        OpaqueColor::from_rgb8(self.0[0], self.0[1], self.0[2])
    }

    /// Its lightness from 0 to 1, its chroma from 0 to about 0.3, and its hue in degrees, as Oklch has them.
    pub fn lightness_chroma_hue(self) -> [f64; 3] {
        self.in_srgb().convert::<Oklch>().components.map(f64::from)
    }

    /// The Oklab distance: 0 for equal colours, 1 for black and white. About 0.02 is just noticeable.
    pub fn seen_distance(self, other: Self) -> f64 {
        self.in_srgb().convert::<Oklab>().difference(other.in_srgb().convert()).into()
    }

    /// The smallest Oklab distance under any simulated deficiency, and the name of that deficiency.
    pub fn deficient_distance(self, other: Self) -> (f64, &'static str) {
        let seen = |colour: Self, matrix: [[f32; 3]; 3]| {
            let linear = colour.in_srgb().convert::<LinearSrgb>().components;
            let mixed = matrix.map(|row| (0..3).map(|at| row[at] * linear[at]).sum::<f32>().clamp(0.0, 1.0));
            OpaqueColor::<LinearSrgb>::new(mixed).convert::<Oklab>()
        };
        let [first, second] =
            DEFICIENCIES.map(|(name, it)| (f64::from(seen(self, it).difference(seen(other, it))), name));
        if first.0 <= second.0 { first } else { second }
    }

    /// Whether two colours are equal to within the error of measuring a thin line's colour from pixels.
    pub fn is_same(self, other: Self) -> bool {
        self.distance(other) <= 24
    }

    /// Whether a reader, possibly a colour-blind one, could confuse the two colours.
    pub fn may_pass_for(self, other: Self) -> bool {
        self.is_same(other) || self.deficient_distance(other).0 < DISTINCT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_and_green_are_confused_and_blue_and_orange_are_not() {
        let colour = |text: &str| Colour::try_from(text.to_owned()).unwrap();
        for (a, b, is_confused) in [
            ("#d62728", "#2ca02c", true),
            ("#ff7f0e", "#2ca02c", true),
            ("#0072b2", "#e69f00", false),
            ("#000000", "#888888", false),
        ] {
            assert!(colour(a).seen_distance(colour(b)) > 0.2);
            assert_eq!(colour(a).may_pass_for(colour(b)), is_confused, "{a} and {b}");
        }
    }
}
