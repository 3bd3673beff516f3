//! What must hold of any panel, however it was read.

use std::sync::LazyLock;

use chartlint::internal::{Changes, Content, Data, visit_figures};
use chartlint::model::Origin;
use chartlint::model::Panel;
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

/// Parses a file and exercises the charts that it declares. Pictures are decoded and drawings are turned into scenes,
/// but no network runs, since that would take nearly all the time.
pub fn parse(file: &[u8]) {
    let mut fixes = Vec::new();
    let outcome = visit_figures(file, &mut |_, content| {
        match content {
            Content::Pixels(_) => {}
            Content::Drawing(drawing) => drop(drawing.scene(kurbo::Affine::IDENTITY)),
            Content::Tables(chart) => {
                exercise(&chart.panels);
                fixes.extend(chart.panels.into_iter().map(|panel| panel.source));
            }
        }
        Ok(())
    });
    // An edit may be refused, but must not panic.
    for source in fixes.iter().filter(|_| outcome.is_ok()).take(2) {
        let mut changes = Changes::default();
        source.fixes.iter().for_each(|fix| _ = changes.add(source.member.as_deref(), &fix.edits));
        drop(changes.made_in(file));
    }
}
