//! What came of laying a panel's marks back over its picture.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Empty for a panel that passed, and for one that was not laid back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    /// Why a series cannot be given, by its index.
    pub failed: BTreeMap<usize, String>,
    /// The indices of the lines whose points are just their data points, and not any bends of their course.
    pub sampled: BTreeSet<usize>,
    /// Whether the plot has marks that belong to none of its series.
    pub has_other_marks: bool,
    /// What else it shows that no table holds, such as `error bars`.
    pub extras: Vec<String>,
    /// The titles, names and labels that were not surely read.
    pub unsure: BTreeSet<String>,
}
