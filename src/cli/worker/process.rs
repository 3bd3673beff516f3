//! Spawns one worker process, exchanges requests with it, and explains its crashes.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Answer, Request, ResourceLimits, TIMED_OUT};

/// A request up to this size goes in one write, and so wakes the worker once.
const PIPE_BYTES: usize = 64 << 10;

/// `GLIBC_TUNABLES` for workers. By default, malloc returns large blocks to the kernel at once, and a worker spends up
/// to a third of its time on page faults. These settings enable huge pages and keep up to 64 MB for reuse.
const ALLOCATOR: &str = "glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x4000000";

/// A worker process, spawned on the first request and again after a crash or a timeout.
#[derive(Default)]
pub struct Process {
    running: Option<(Child, BufReader<ChildStdout>)>,
}

fn start() -> io::Result<(Child, BufReader<ChildStdout>)> {
    // If the executable was replaced during the run, Linux can still reach it through `/proc/self/exe`.
    let program = Some(std::env::current_exe()?).filter(|it| it.exists()).unwrap_or_else(|| "/proc/self/exe".into());
    let mut command = Command::new(program);
    // ONNX Runtime starts its telemetry before its API can disable it, so the environment has to.
    command.arg("worker").env("ORT_DISABLE_TELEMETRY", "1");
    if cfg!(all(target_os = "linux", target_env = "gnu")) && std::env::var_os("GLIBC_TUNABLES").is_none() {
        command.env("GLIBC_TUNABLES", ALLOCATOR);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let answers = BufReader::new(child.stdout.take().expect("piped"));
    Ok((child, answers))
}

impl Process {
    pub(super) fn ask(&mut self, request: &Request, bytes: &[u8]) -> Answer {
        let line = self.exchange(request, bytes);
        if line.as_ref().is_ok_and(|line| line == TIMED_OUT) {
            // Kill the worker: its hung thread may hold a lock that it needs in order to exit.
            self.stop();
            return Answer::failed(format!("past the limit of {} seconds for one figure", request.resources.seconds));
        }
        line.and_then(|line| Ok(serde_json::from_str(&line)?)).unwrap_or_else(|cause| {
            let crash_cause = self.crash_cause(request.resources);
            Answer::failed(crash_cause.unwrap_or_else(|| format!("no answer from a worker process: {cause}")))
        })
    }

    fn exchange(&mut self, request: &Request, bytes: &[u8]) -> io::Result<String> {
        let (child, answers) = match &mut self.running {
            Some(running) => running,
            none => none.insert(start()?),
        };
        let mut requests = BufWriter::with_capacity(PIPE_BYTES, child.stdin.as_mut().expect("piped"));
        writeln!(requests, "{}", serde_json::to_string(request)?)?;
        requests.write_all(bytes)?;
        requests.flush()?;
        let mut line = String::new();
        answers.read_line(&mut line)?;
        Ok(line)
    }

    /// Waits for the worker to exit. If it crashed, explains why from its standard error.
    fn crash_cause(&mut self, resources: ResourceLimits) -> Option<String> {
        let output = self.running.take()?.0.wait_with_output().ok().filter(|output| !output.status.success())?;
        let said = String::from_utf8_lossy(&output.stderr);
        Some(if said.contains("memory allocation") {
            format!("past the limit of {} MB of memory for a file of this size", resources.most_bytes() >> 20)
        } else if said.contains("overflow") && said.contains("stack") {
            "its content nests too deeply".into()
        } else {
            format!("the decoder crashed ({}): {}", output.status, said.lines().next().unwrap_or("no message"))
        })
    }

    fn stop(&mut self) {
        if let Some((mut child, _)) = self.running.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
