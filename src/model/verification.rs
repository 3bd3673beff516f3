//! The result of checking a panel's measured marks against its picture.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Problems and extras found by the check. Empty if there were none, or the check was not run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// The reason that a series failed the check, by series index.
    pub failed: BTreeMap<usize, String>,
    /// The indices of the lines whose points are the actual data points, not vertices of a traced path.
    pub sampled: BTreeSet<usize>,
    /// Whether the plot has marks that belong to none of its series.
    pub has_other_marks: bool,
    /// Features of the panel that a table cannot hold, such as `error bars`.
    pub extras: Vec<String>,
    /// The titles, names and labels that were read with low confidence.
    pub unsure: BTreeSet<String>,
}
