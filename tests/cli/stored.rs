//! Axis tables and results that users have stored, and what else a table can say.

use serde_json::json;

use crate::*;

#[test]
fn results_without_reasons_are_merged() {
    let lines = [
        json!({"path": "a.png", "status": "unreadable", "findings": [], "charts": 0}),
        json!({"path": "b.png", "status": "checked", "findings": [], "charts": 1, "unreadable": [{}]}),
        json!({"path": "c.pdf", "status": "checked", "findings": [], "charts": 1, "unreadable": [{"page": 2}]}),
    ];
    let project = Project::new().with("old.jsonl", lines.each_ref().map(|it| format!("{it}\n")).concat());
    assert_eq!(project.run("report --format jsonl old.jsonl").records(), lines);
}

#[test]
fn a_table_with_bars_and_no_series_keeps_its_bars() {
    let run = Project::new().with("a.json", table(["Oak", "Elm"])).run("check --format jsonl");
    let evidence = run.records()[0]["findings"][0]["evidence"].to_string();
    assert!(evidence.contains("Elm") && evidence.contains("3 times"), "{evidence}");
}

fn declaring(scale: Value) -> Project {
    let mut table: Value = serde_json::from_str(&table(["Oak", "Elm"])).unwrap();
    table["label"] = json!(["Oak", "Elm", "few", "", "many"]);
    table["scales"] = json!({"y1": scale});
    Project::new().with("a.json", table.to_string())
}

#[test]
fn a_declared_scale_counts_in_place_of_the_labels() {
    assert_eq!(declaring(json!({"domain": [0, 40]})).outcomes(""), ["a.json clean"]);
    assert_eq!(declaring(json!({"domain": [30, 40]})).outcomes(""), ["a.json truncated-axis"]);
    assert_eq!(declaring(json!({"type": "log", "domain": [10, 1000]})).outcomes(""), ["a.json clean"]);
    declaring(json!({"type": "log", "domain": [0, 10]})).run("check").assert_fails_with("must be above 0");
}

#[test]
fn a_finding_in_doubt_is_neither_reported_nor_clean() {
    let mut table: Value = serde_json::from_str(&table(["Oak", "Elm"])).unwrap();
    table["doubts"] = json!([{"rule": "truncated-axis", "reason": "its marks may have depth"}]);
    let project = Project::new().with("a.json", table.to_string());
    let record = project.run("check --format jsonl").records().remove(0);
    assert_eq!(record["findings"], json!([]));
    assert!(record["unreadable"][0]["reason"].as_str().unwrap().contains("its marks may have depth"));
    assert_eq!((project.run("check").status, project.run("check --strict").status), (0, 1));
}
