//! `chartlint axes`.

use crate::*;

#[test]
fn the_table_as_text() {
    insta::assert_snapshot!(Project::new().with("a.svg", fixture(TRUNCATED)).run("axes").out);
}

#[test]
fn checking_what_axes_printed_gives_the_same_findings() {
    let project = Project::new();
    let on_fixtures = |command: &str| {
        Run::of(
            project.command(&format!("{command} --isolated --format jsonl fixtures/charts")).current_dir(repository()),
        )
    };
    let mut direct: Vec<Value> = on_fixtures("check")
        .records()
        .iter()
        .flat_map(|record| record["findings"].as_array().unwrap().clone())
        .collect();
    let tables = on_fixtures("axes").out;
    let mut again =
        project.with("all.jsonl", tables).run("check --format jsonl").records().remove(0)["findings"].take();
    for finding in again.as_array_mut().unwrap() {
        assert!(finding.as_object_mut().unwrap().shift_remove("source").is_some());
    }
    // A table does not say where each label stands.
    for finding in direct.iter_mut().chain(again.as_array_mut().unwrap()) {
        finding.as_object_mut().unwrap().shift_remove("boxes");
    }
    assert!(direct.len() >= 18);
    assert_eq!(again, Value::from(direct));
}

#[test]
fn overlays_of_files_that_share_a_name_are_all_kept() {
    let project = Project::new().with("x/a.png", fixture("clean.bars.png")).with("y/a.png", fixture("clean.line.png"));
    assert_eq!(project.run("axes --overlay seen x y").status, 0);
    for name in ["seen/a.png.overlay.png", "seen/a.png.2.overlay.png"] {
        let drawn = image::open(project.path(name)).unwrap().into_rgb8();
        assert!(drawn.pixels().any(|pixel| pixel.0 == [0xd5, 0, 0]), "{name} marks the horizontal axis in red");
    }
}
