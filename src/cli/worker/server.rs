//! The worker's side: reads files until its input ends.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::{Answer, Request, TIMED_OUT, Task, overlay};
use crate::Figure;

/// The parsers recurse, and the stack of a main thread differs by system.
const STACK_BYTES: usize = 64 << 20;

pub fn serve(limit_memory: fn(usize)) -> io::Result<()> {
    std::panic::set_hook(Box::new(|panic| eprintln!("{}", panic.to_string().replace('\n', " "))));
    let (allow, deadlines) = channel();
    let work = move || -> io::Result<()> {
        let (mut requests, mut line) = (io::stdin().lock(), String::new());
        while requests.read_line(&mut line)? > 0 {
            let Request { task, length, allowance } = serde_json::from_str(&std::mem::take(&mut line))?;
            limit_memory(allowance.most_bytes());
            let mut bytes = vec![0; length];
            requests.read_exact(&mut bytes)?;
            let restart_clock = || allow.send(Duration::from_secs(allowance.seconds)).unwrap_or(());
            restart_clock();
            let answer = serde_json::to_string(&answer(&task, &bytes, restart_clock))? + "\n";
            allow.send(Duration::MAX).ok();
            io::stdout().write_all(answer.as_bytes())?;
        }
        Ok(())
    };
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    let mut allowed = Duration::MAX;
    loop {
        match deadlines.recv_timeout(allowed) {
            Ok(next) => allowed = next,
            Err(RecvTimeoutError::Timeout) => std::process::exit(TIMED_OUT),
            Err(RecvTimeoutError::Disconnected) => {
                return worker.join().map_err(|_| io::Error::other("the worker failed"))?;
            }
        }
    }
}

fn answer(task: &Task, bytes: &[u8], restart_clock: impl Fn()) -> Answer {
    let mut answer = Answer::default();
    let outcome = crate::read::figures(bytes, &mut |origin, content| {
        restart_clock();
        if let Task::Look(look) = task {
            return look.at(&content, origin.place, &mut answer);
        }
        let (drawn, mut scenes) = (matches!(task, Task::Overlay), Vec::new());
        let chart = crate::chart_of(&content, |scene| scenes.extend(drawn.then(|| scene.clone())))?;
        answer
            .pictures
            .extend(drawn.then(|| overlay::annotated(&content, origin.place.clone(), &scenes, &chart)).flatten());
        answer.figures.push(Figure { origin, chart });
        Ok(())
    });
    Answer { error: outcome.err().map(|cause| cause.to_string()), ..answer }
}
