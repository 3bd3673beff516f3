//! Starts workers, and hands them files.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Condvar, Mutex};

use super::{Allowance, Answer, Request, TIMED_OUT, Task};

/// The memory that all workers share. A file that needs more than all of it is read alone.
const SHARED_BYTES: usize = 2 << 30;

/// The bytes that are promised to files being read.
#[derive(Default)]
pub struct Budget {
    promised: Mutex<usize>,
    freed: Condvar,
}

impl Budget {
    fn spend<T>(&self, bytes: usize, work: impl FnOnce() -> T) -> T {
        let promised = || self.promised.lock().expect("held only to add");
        let is_tight = |promised: &mut usize| *promised > 0 && *promised + bytes > SHARED_BYTES;
        *self.freed.wait_while(promised(), is_tight).expect("held only to add") += bytes;
        let result = work();
        *promised() -= bytes;
        self.freed.notify_all();
        result
    }
}

/// One thread's worker. It starts with the first file, and again after a crash.
pub struct Reader<'a> {
    budget: &'a Budget,
    worker: Option<(Child, BufReader<ChildStdout>)>,
}

impl<'a> Reader<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, worker: None }
    }

    pub fn run(&mut self, task: Task, bytes: &[u8]) -> Answer {
        let allowance = Allowance::of(bytes);
        let request = Request { task, length: bytes.len(), allowance };
        let answer = self.budget.spend(allowance.likely, || self.ask(&request, bytes));
        answer.unwrap_or_else(|cause| {
            Answer::failed(
                self.last_words(allowance).unwrap_or_else(|| format!("cannot start a worker process: {cause}")),
            )
        })
    }

    /// Stock DePlot's data table of a file's first figure: rows as lines, with ` | ` between cells.
    pub fn deplot_table(&mut self, _bytes: &[u8]) -> Result<String, String> {
        Err("DePlot is not available".into())
    }

    fn ask(&mut self, request: &Request, bytes: &[u8]) -> io::Result<Answer> {
        let (child, answers) = match &mut self.worker {
            Some(worker) => worker,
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
        let output = self.worker.take()?.0.wait_with_output().ok()?;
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

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if let Some((mut child, _)) = self.worker.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}
