//! The program, as its users call it.

mod axes;
mod bad_input;
mod browsers;
mod cache;
mod configuration;
#[cfg(feature = "deplot")]
mod deplot;
#[cfg(feature = "eval")]
mod eval;
mod folders;
mod formats;
mod manual;
mod mending;
#[cfg(feature = "mllm")]
mod mllm;
mod reports;
mod rule_files;
mod stored;
#[cfg(target_os = "linux")]
mod workers;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

const TRUNCATED: &str = "truncated-axis.bars.svg";
const DUAL: &str = "dual-axis.lines.svg";
const CLEAN: &str = "clean.bars.svg";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("fixtures/charts").join(name)).unwrap()
}

/// An axis table of bars over these labels, on an axis that starts at 90.
fn table(categories: [&str; 2]) -> String {
    let labels = [categories[0], categories[1], "90", "95", "100"];
    let bars = [(0.0, 0.5), (1.0, 1.5)]
        .map(|(at, length)| serde_json::json!({"span": [at - 0.4, at + 0.4], "length": length}));
    let axis = ["x", "x", "y1", "y1", "y1"];
    serde_json::json!({"axis": axis, "label": labels, "relative_position": [0, 1, 0, 1, 2], "chart_type": "bar", "baseline": 0, "bars": bars}).to_string()
}

/// A folder to run in, with a cache of its own.
struct Project(tempfile::TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are separated by spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chartlint"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("CHARTLINT_CACHE_DIR", self.path(".cache")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Each file's path and outcome under `check`.
    fn outcomes(&self, arguments: &str) -> Vec<String> {
        let run = self.run(format!("check --format jsonl {arguments}").trim());
        run.records()
            .iter()
            .map(|record| format!("{} {}", record["path"].as_str().unwrap().replace('\\', "/"), outcome(record)))
            .collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_fails_with(&self, message: &str) {
        assert!(self.status == 2 && self.err.contains(message), "status {}, and: {}", self.status, self.err);
    }
}

/// The rules that fired, `clean`, or the status.
fn outcome(record: &Value) -> String {
    let rules: Vec<&str> =
        record["findings"].as_array().unwrap().iter().map(|it| it["rule"].as_str().unwrap()).collect();
    match record["status"].as_str().unwrap() {
        "checked" if rules.is_empty() => "clean".into(),
        "checked" => rules.join("+"),
        status => status.into(),
    }
}
