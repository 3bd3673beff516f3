//! The sets of rules that are embedded in the program.

use std::path::Path;
use std::sync::OnceLock;

use super::Rule;
use crate::toml_file::TomlFile;

macro_rules! files {
    ($folder:literal: $($id:literal)*) => {
        &[$((concat!($folder, $id, ".toml"), include_str!(concat!("../../", $folder, $id, ".toml")))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = files!("rules/":
    "truncated-axis" "inverted-axis" "dual-axis" "inconsistent-tick-intervals" "inconsistent-binning" "item-order"
    "misrepresentation" "3d" "pie-misuse" "line-misuse" "axis-range" "discretized-scale"
    "clipped-bars" "stacked-log" "repeated-color" "cut-off-label" "rainbow-colormap"
    "indistinct-colors" "overlapping-labels" "missing-axis-title" "small-text"
);
const PAPER: &[(&str, &str)] = files!("rules/paper/":
    "truncated-axis" "inverted-axis" "dual-axis" "inconsistent-tick-intervals" "inconsistent-binning" "item-order"
);

/// Which embedded rules run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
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

    /// The set's rules, compiled on first use, so that a fully cached run skips compiling them.
    pub fn rules(self) -> &'static [Rule] {
        static COMPILED: [OnceLock<Vec<Rule>>; 2] = [const { OnceLock::new() }; 2];
        let compile = |(path, text): &(&str, &str)| {
            Rule::compile(TomlFile::new(Path::new(path), text), false).expect("the tests verify each embedded rule")
        };
        COMPILED[self as usize].get_or_init(|| self.files().iter().map(compile).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toml_file::TomlError;

    #[test]
    fn embedded_rules_would_pass_as_a_users_own() {
        for &(path, text) in BUILT_IN.iter().chain(PAPER) {
            let rule =
                Rule::compile(TomlFile::new(Path::new(path), text), true).unwrap_or_else(|error| panic!("{error}"));
            assert!(path.ends_with(&format!("/{}.toml", rule.id())), "{path}");
            assert_eq!(rule.test().iter().map(TomlError::to_string).collect::<Vec<_>>(), Vec::<String>::new());
        }
    }
}
