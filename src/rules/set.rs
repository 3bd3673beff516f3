//! The sets of rules that are embedded in the program.

use super::built_in::BUILT_IN;

const PAPER: &[(&str, &str)] = files!("rules/paper/":
    "truncated-axis" "inverted-axis" "dual-axis" "inconsistent-tick-intervals" "inconsistent-binning" "item-order"
);

/// Which embedded rules run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum RuleSet {
    /// chartlint's own rules
    #[default]
    Builtin,
    /// The six rules of the Misviz paper's linter, for comparison
    Paper,
}

impl RuleSet {
    /// The path and the text of each rule.
    pub(super) fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Builtin => BUILT_IN,
            Self::Paper => PAPER,
        }
    }
}
