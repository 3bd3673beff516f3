//! The rule files that are embedded in the program.

macro_rules! files {
    ($folder:literal: $($id:literal)*) => {
        &[$((concat!($folder, $id, ".toml"), include_str!(concat!("../../", $folder, $id, ".toml")))),*]
    };
}

/// The path and the text of each of chartlint's own rules.
pub const BUILT_IN: &[(&str, &str)] = files!("rules/":
    "truncated-axis" "inverted-axis" "dual-axis" "inconsistent-tick-intervals" "inconsistent-binning" "item-order"
    "misrepresentation" "3d" "pie-misuse" "line-misuse" "axis-range" "discretized-scale"
);
