//! A worker that crashes or hangs costs only the file that it was reading.

use std::fs::File;
use std::process::Child;

use crate::*;

/// A run whose worker is stuck on the second of three files, and stays so while the returned pipe is open.
///
/// Only that file needs ONNX Runtime, and the library is a pipe into which nothing is written.
fn stuck(project: &Project) -> (Child, File) {
    let library = project.path("library");
    assert!(Command::new("mkfifo").arg(&library).status().unwrap().success());
    let mut command = project.command("check --threads 1 --format jsonl");
    let run = command.env("ORT_DYLIB_PATH", &library).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // This waits until the worker opens the other end.
    (run, File::options().write(true).open(library).unwrap())
}

fn project() -> Project {
    Project::new()
        .with("a.svg", fixture(CLEAN))
        .with("b.png", fixture("clean.bars.png"))
        .with("c.json", table(["Oak", "Elm"]))
}

/// The id of the run's only child process.
fn worker_of(run: &Child) -> String {
    let parent = format!("\nPPid:\t{}\n", run.id());
    let is_child = |entry: &std::fs::DirEntry| {
        std::fs::read_to_string(entry.path().join("status")).is_ok_and(|it| it.contains(&parent))
    };
    std::fs::read_dir("/proc").unwrap().flatten().find(is_child).unwrap().file_name().into_string().unwrap()
}

#[track_caller]
fn assert_only_the_second_fails(run: Child, cause: &str) {
    let run = Run::from(run.wait_with_output().unwrap());
    assert_eq!(run.records().iter().map(outcome).collect::<Vec<_>>(), ["clean", "error", "truncated-axis"]);
    run.assert_fails_with(&format!("b.png: {cause}"));
}

#[test]
fn a_crash() {
    let project = project();
    let (run, _pipe) = stuck(&project);
    assert!(Command::new("sh").args(["-c", &format!("kill -9 {}", worker_of(&run))]).status().unwrap().success());
    assert_only_the_second_fails(run, "the decoder crashed (signal: 9");
    assert_eq!(project.outcomes("b.png"), ["b.png clean"], "the failure is not cached");
}

#[test]
fn a_hang() {
    let project = project();
    let (run, _pipe) = stuck(&project);
    assert_only_the_second_fails(run, "past the limit of 30 seconds");
}
