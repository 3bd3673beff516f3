//! The output formats.

use crate::*;

fn mixed() -> Project {
    let void = r#"{"axis": [], "label": [], "relative_position": []}"#;
    Project::new()
        .with("a.svg", fixture(TRUNCATED))
        .with("b.svg", fixture(DUAL))
        .with("c.svg", fixture(CLEAN))
        .with("d.png", "")
        .with("e.json", void)
}

#[test]
fn each_format_of_a_mixed_run() {
    let project = mixed();
    for format in ["text", "jsonl", "github", "csv", "sarif"] {
        insta::assert_snapshot!(format, project.run(&format!("check --format {format}")).out);
    }
    let summary = regex::Regex::new(r"[0-9.]+ m?s").unwrap().replace(&project.run("check").err, "[time]").into_owned();
    insta::assert_snapshot!("summary", summary);
    let array: Vec<Value> = serde_json::from_str(&project.run("check --format json").out).unwrap();
    assert_eq!(array, project.run("check --format jsonl").records());
}

#[test]
fn colour_follows_the_environment() {
    let project = mixed();
    let has_colour = |variables: &[&str]| {
        Run::of(project.command("check").envs(variables.iter().map(|it| (it, "1")))).out.contains('\x1b')
    };
    assert_eq!(
        [has_colour(&[]), has_colour(&["CLICOLOR_FORCE"]), has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
}

#[test]
fn labels_and_file_names_stay_text() {
    let project = Project::new().with("=1+1.json", table(["</script><b>", "\x1b[2J\n::error::x"]));
    let out =
        |format: &str| Run::of(project.command(&format!("check --format {format}")).env("CLICOLOR_FORCE", "1")).out;
    assert!(out("text").contains(r"\u{1b}[2J\n::error::x") && !out("text").contains("\x1b[2J"));
    assert_eq!(out("github").lines().count(), 1);
    assert!(out("csv").lines().nth(1).unwrap().starts_with("'=1+1.json,"));
    assert!(!out("html").contains("<b>"));
    assert!(out("sarif").contains("%3D1%2B1.json"));
    assert!(!project.run("axes").out.contains('\x1b'));
}

#[test]
fn completions() {
    assert!(Project::new().run("completions bash").out.contains("--fail-on"));
}

#[test]
fn no_file_name_starts_a_line_of_the_summary() {
    let unreadable = |path: &str| serde_json::json!({"path": path, "status": "unreadable", "findings": []});
    let project = Project::new().with("run", format!("{}\n{}", unreadable("::error::a.png"), unreadable("b.png")));
    assert!(project.run("report run").err.ends_with("2 could not be read:\n- ::error::a.png\n- b.png\n"));
}

#[test]
fn a_run_that_powershell_saved_can_be_reported() {
    let project = mixed().with("größe.svg", fixture(DUAL));
    let lines = project.run("check --format jsonl").out;
    let saved = format!("\u{feff}{}", lines.replace('\n', "\r\n"));
    let project = project.with("run", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(project.run("report --format jsonl run").out, lines);
}
