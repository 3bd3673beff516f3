//! What must hold of any panel, however it was read.

use std::sync::LazyLock;

use chartlint::data::Data;
use chartlint::model::Panel;
use chartlint::read::Origin;
use chartlint::rules::Rules;

/// No built-in rule fails on the panels, and their data have one cell for each key.
pub fn exercise(panels: &[Panel]) {
    static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::load(&[]).expect("built in"));
    if let Err(mistake) = RULES.check(panels, &Origin::default()) {
        panic!("{mistake}");
    }
    for data in panels.iter().filter_map(|panel| Data::of(panel).ok()) {
        assert!(data.columns.iter().all(|column| column.cells.len() == data.keys.len()));
    }
}
