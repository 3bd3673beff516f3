//! Which files are looked at, in which order, and how a run ends.

use crate::*;

#[test]
fn ignored_folders_are_skipped_unless_named() {
    let project = Project::new()
        .with(".gitignore", "build/\n")
        .with("build/a.svg", fixture(TRUNCATED))
        .with("out/.gitignore", "*\n")
        .with("out/a.svg", fixture(TRUNCATED))
        .with(".hidden/a.svg", fixture(TRUNCATED))
        .with("notes.txt", "words")
        .with("z/b.SVG", fixture(CLEAN))
        .with("a.svg", fixture(CLEAN));
    assert_eq!(project.outcomes(""), ["a.svg clean", "z/b.SVG clean"]);
    assert_eq!(project.outcomes("out build out/a.svg"), ["out/a.svg truncated-axis", "build/a.svg truncated-axis"]);
}

#[test]
fn exit_status() {
    let project = Project::new()
        .with("error.svg", fixture(TRUNCATED))
        .with("warning.svg", fixture(DUAL))
        .with("empty/notes.txt", "");
    for (arguments, status) in [
        ("error.svg", 1),
        ("error.svg --exit-zero", 0),
        ("error.svg --ignore truncated-axis", 0),
        ("error.svg --select dual-axis,item-order", 0),
        ("error.svg absent.svg --exit-zero", 2),
        ("warning.svg", 0),
        ("warning.svg --fail-on warning", 1),
        ("empty", 2),
        ("empty --allow-empty", 0),
        ("--threads 0", 2),
    ] {
        assert_eq!(project.run(&format!("check {arguments}")).status, status, "{arguments}");
    }
    project.run("check --select dual-axes").assert_fails_with("did you mean `dual-axis`?");
}

fn many_tables() -> Project {
    (0..600).fold(Project::new(), |project, index| {
        project.with(&format!("d{}/{index:03}.json", index % 3), table(["a", "b"]))
    })
}

#[test]
fn shards_merge_into_the_report_of_one_run() {
    let mut project = many_tables();
    let whole = project.run("check --format csv d0 d1 d2");
    for part in 1..=3 {
        let shard = project.run(&format!("check --format jsonl --shard {part}/3 d0 d1 d2")).out;
        assert!((100..300).contains(&shard.lines().count()));
        project = project.with(&format!("{part}.jsonl"), shard);
    }
    let merged = project.run("report --format csv 3.jsonl 1.jsonl 2.jsonl");
    assert_eq!((merged.status, merged.out), (1, whole.out));
    project.with("cut.jsonl", "{\"path\":").run("report cut.jsonl").assert_fails_with("cut.jsonl:1");
}

#[test]
fn files_from_a_list() {
    let project =
        Project::new().with("a b.svg", fixture(CLEAN)).with("c.svg", fixture(DUAL)).with("d.svg", fixture(DUAL));
    let project = project.with("lines", "\u{feff}c.svg\r\n\r\na b.svg\r\n").with("nul", "c.svg\0a b.svg\0");
    for list in ["lines", "nul"] {
        assert_eq!(project.outcomes(&format!("--files-from {list}")), ["c.svg dual-axis", "a b.svg clean"]);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let project = many_tables();
    let mut child = project.command("check").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), Vec::new()));
}
