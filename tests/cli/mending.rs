//! `chartlint table` and `chartlint redraw`.

use serde_json::json;

use crate::*;

const ACCURACY: &str = "label,Accuracy\r\nBase,0.925\r\nPruned,0.918\r\nDistilled,0.931\r\nOurs,0.938\r\n";

fn rows(csv: &str) -> Vec<(&str, Vec<f64>)> {
    let rows = csv.lines().skip(1).map(|line| line.split_once(',').unwrap());
    rows.map(|(key, cells)| (key, cells.split(',').map(|cell| cell.parse().unwrap()).collect())).collect()
}

/// The same keys, and values within 3% of each column's range.
#[track_caller]
fn assert_agree(one: &str, other: &str) {
    let (first, second) = (rows(one), rows(other));
    let is_near = |column: usize| {
        let values = || first.iter().map(|row| row.1[column]);
        let range = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
        values().zip(&second).all(|(value, row)| (value - row.1[column]).abs() <= 0.03 * range)
    };
    let same_keys = first.iter().map(|row| row.0).eq(second.iter().map(|row| row.0));
    assert!(same_keys && (0..first[0].1.len()).all(is_near), "{one}\n{other}");
}

#[test]
fn a_table_is_read_through_the_misleader() {
    let table = |name: &str| Project::new().with("chart", fixture(name)).run("table chart --strict");
    let run = table(TRUNCATED);
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, ACCURACY, ""));
    for (misleading, honest) in [
        ("truncated-axis.bars.png", CLEAN),
        ("inverted-axis.line.pdf", "clean.line.svg"),
        ("item-order.months.svg", "clean.months.svg"),
    ] {
        assert_agree(&table(honest).out, &table(misleading).out);
    }
}

#[test]
fn a_redrawn_chart_is_clean_and_holds_the_same_table() {
    for name in [TRUNCATED, "inverted-axis.line.svg", "item-order.months.pdf", "inconsistent-tick-intervals.years.svg"]
    {
        let project = Project::new().with("old", fixture(name));
        for new in ["new.svg", "new.png"] {
            let run = project.run(&format!("redraw old -o {new}"));
            assert_eq!((run.status, run.err.as_str()), (0, ""), "{name}");
            assert_eq!(project.outcomes(new), [format!("{new} clean")], "{name}");
            assert_agree(&project.run("table old").out, &project.run(&format!("table {new}")).out);
        }
    }
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let project = Project::new().with("a.svg", fixture(TRUNCATED)).with("b.svg", "mine").with("c.png", "");
    project.run("redraw a.svg -o b.svg").assert_fails_with("b.svg exists: pass --force");
    project.run("redraw c.png -o b.svg --force").assert_fails_with("c.png: the file is empty");
    project.run("redraw a.svg -o b.jpg").assert_fails_with("b.jpg: its name must end in .svg, .png or /");
    project.run("redraw a.svg c.png -o b.svg --force").assert_fails_with("give -o a folder");
    assert_eq!(project.read("b.svg"), "mine");
    assert_eq!(project.run("redraw a.svg -o b.svg --force").status, 0);
    let drawn = project.read("b.svg");
    assert!(["Accuracy", "Distilled", "#1F77B4"].iter().all(|kept| drawn.contains(kept)), "{drawn}");
}

#[test]
fn a_document_has_a_table_and_a_drawing_for_each_chart() {
    let cells = ["no-chart.diagram.svg", TRUNCATED, CLEAN, "inverted-axis.line.svg"].map(|name| {
        json!({"cell_type": "code", "outputs": [{"data": {"image/svg+xml": String::from_utf8(fixture(name)).unwrap()}}]})
    });
    let project = Project::new().with("a.ipynb", json!({"cells": cells, "nbformat": 4}).to_string());
    let all = project.run("table a.ipynb").out;
    let headings: Vec<&str> = all.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(headings, [2, 3, 4].map(|cell| format!("# a.ipynb · cell {cell} · panel 1")));
    assert!(project.run("table a.ipynb --cell 4").out.starts_with("label,Accidents\r\n2012,"));
    assert_eq!(project.run("table a.ipynb --chart 3 --format jsonl").records()[0]["tables"][0]["cell"], 4);
    project.run("table a.ipynb --cell 9").assert_fails_with("no chart matches --page");
    project.run("table a.ipynb --cell 4 --panel 2").assert_fails_with("no table of panel 2");

    project.run("redraw a.ipynb -o a.svg").assert_fails_with("it holds 3 charts: choose one");
    assert_eq!(project.run("redraw a.ipynb -o new/").status, 0);
    assert_eq!(project.outcomes("new"), [2, 3, 4].map(|cell| format!("new/a.ipynb.cell-{cell}.redrawn.svg clean")));
}

#[test]
fn what_holds_no_data_is_an_error_that_stops_no_other_file() {
    let project = Project::new().with("a.svg", fixture("no-chart.diagram.svg")).with("b.svg", fixture(TRUNCATED));
    let run = project.run("table a.svg b.svg");
    run.assert_fails_with("error: a.svg: it holds no chart");
    assert!(run.out.ends_with(ACCURACY));
    project.run("redraw a.svg -o new.svg").assert_fails_with("a.svg: cannot be redrawn: it holds no chart");
    assert!(!project.path("new.svg").exists());
}

#[test]
fn an_original_is_never_replaced() {
    let project = Project::new().with("a.svg", fixture(TRUNCATED));
    project.run("redraw a.svg -o ./a.svg --force").assert_fails_with("a.svg: a chart cannot replace its own original");
    assert_eq!(project.read("a.svg").as_bytes(), fixture(TRUNCATED));
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_in_one_step_behind_its_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new().with("a.svg", fixture(TRUNCATED)).with("old.svg", "old");
    let mode = |name: &str| project.path(name).metadata().unwrap().permissions().mode() & 0o777;
    std::fs::set_permissions(project.path("old.svg"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("old.svg", project.path("link.svg")).unwrap();
    let opened = std::fs::File::open(project.path("old.svg")).unwrap();
    for output in ["link.svg --force", "new.svg"] {
        assert_eq!(project.run(&format!("redraw a.svg -o {output}")).status, 0);
    }
    assert_eq!(std::io::read_to_string(opened).unwrap(), "old");
    assert_eq!(project.read("old.svg"), project.read("new.svg"));
    assert_eq!([mode("old.svg"), mode("new.svg")], [0o640, mode("a.svg")]);
}

#[test]
fn a_path_inside_a_file_leads_no_drawing_out_of_the_folder() {
    let project = Project::new().with("a.svg", fixture(TRUNCATED)).with("empty.png", "");
    let line = project.run("axes --format jsonl a.svg").out;
    let project = project.with("a.jsonl", line.replace("a.svg", "/../../b") + &line);
    let lines = project.run("redraw a.jsonl empty.png -o new/ --jsonl").records();
    let written = ["-------b", "a-svg"].map(|place| format!("new/a.jsonl.{place}.redrawn.svg"));
    assert_eq!(
        lines,
        [
            json!({"path": "a.jsonl", "written": written, "warnings": []}),
            json!({"path": "empty.png", "written": [], "warnings": [], "error": "the file is empty"}),
        ]
    );
    assert_eq!(project.outcomes("new").len(), 2);
}
