//! The twelve misleaders (kinds of misleading chart design) of the Misviz paper. Each has a built-in rule.

use crate::unknown_name::UnknownName;

/// One way to mislead.
pub struct Misleader {
    /// The id of its rule.
    pub id: &'static str,
    /// Its label in the Misviz data sets.
    pub label: &'static str,
    /// Whether the axes alone decide it, so that a language model need not be asked once they are read.
    pub on_axes: bool,
}

const fn misleader(id: &'static str, label: &'static str, on_axes: bool) -> Misleader {
    Misleader { id, label, on_axes }
}

/// In the order of the manual.
pub const ALL: [Misleader; 12] = [
    misleader("truncated-axis", "truncated axis", true),
    misleader("inverted-axis", "inverted axis", true),
    misleader("dual-axis", "dual axis", true),
    misleader("inconsistent-tick-intervals", "inconsistent tick intervals", true),
    misleader("inconsistent-binning", "inconsistent binning size", true),
    misleader("item-order", "inappropriate item order", true),
    misleader("misrepresentation", "misrepresentation", false),
    misleader("3d", "3d", false),
    misleader("pie-misuse", "inappropriate use of pie chart", false),
    misleader("line-misuse", "inappropriate use of line chart", false),
    misleader("axis-range", "inappropriate axis range", false),
    misleader("discretized-scale", "discretized continuous variable", false),
];

/// Whether a label says that a chart is clean.
pub fn means_none(name: &str) -> bool {
    ["no misleader", "none"].iter().any(|it| it.eq_ignore_ascii_case(name.trim()))
}

/// The rule id for a name, which is an id or a Misviz label. `None` for `no misleader`.
pub fn id_of(name: &str) -> Result<Option<&'static str>, UnknownName> {
    let names = |it: &Misleader| [it.id, it.label];
    match ALL.iter().find(|it| names(it).iter().any(|known| known.eq_ignore_ascii_case(name.trim()))) {
        None if !means_none(name) => Err(UnknownName::new("misleader", name, ALL.iter().flat_map(names))),
        found => Ok(found.map(|it| it.id)),
    }
}
