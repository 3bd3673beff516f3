//! One worker process, seen from outside.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Allowance, Answer, Request, TIMED_OUT};

/// A worker. It starts with the first request, and again after a crash.
#[derive(Default)]
pub struct Process {
    running: Option<(Child, BufReader<ChildStdout>)>,
}

impl Process {
    pub(super) fn ask(&mut self, request: &Request, bytes: &[u8]) -> Answer {
        self.exchange(request, bytes).unwrap_or_else(|cause| {
            let last_words = self.last_words(request.allowance);
            Answer::failed(last_words.unwrap_or_else(|| format!("cannot start a worker process: {cause}")))
        })
    }

    fn exchange(&mut self, request: &Request, bytes: &[u8]) -> io::Result<Answer> {
        let (child, answers) = match &mut self.running {
            Some(running) => running,
            none => {
                let mut command = Command::new(std::env::current_exe()?);
                // ONNX Runtime starts its telemetry before a program can ask it not to.
                command.env("ORT_DISABLE_TELEMETRY", "1");
                let mut child = command
                    .arg("worker")
                    .stdin(Stdio::piped())
                    .stdout(Stdio::piped())
                    .stderr(Stdio::piped())
                    .spawn()?;
                let answers = BufReader::new(child.stdout.take().expect("piped"));
                none.insert((child, answers))
            }
        };
        let requests = child.stdin.as_mut().expect("piped");
        requests.write_all(format!("{}\n", serde_json::to_string(request)?).as_bytes())?;
        requests.write_all(bytes)?;
        let mut line = String::new();
        answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    /// Why the worker stopped.
    fn last_words(&mut self, allowance: Allowance) -> Option<String> {
        let output = self.running.take()?.0.wait_with_output().ok()?;
        let said = String::from_utf8_lossy(&output.stderr);
        Some(if output.status.code() == Some(TIMED_OUT) {
            format!("past the limit of {} seconds for one figure", allowance.seconds)
        } else if said.contains("memory allocation") {
            format!("past the limit of {} MB of memory for a file of this size", allowance.most_bytes() >> 20)
        } else if said.contains("overflow") && said.contains("stack") {
            "its content nests too deeply".into()
        } else {
            format!("the decoder crashed ({}): {}", output.status, said.lines().next().unwrap_or("no message"))
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some((mut child, _)) = self.running.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}
