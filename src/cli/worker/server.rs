//! The worker's side: reads files until its input ends.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::{Answer, Request, TIMED_OUT, Task, overlay};
use crate::Figure;
use crate::deplot::{self, Deplot};
use crate::read::Content;

/// The parsers recurse, and the stack of a main thread differs by system.
const STACK_BYTES: usize = 64 << 20;

pub fn serve(limit_memory: fn(usize)) -> io::Result<()> {
    std::panic::set_hook(Box::new(|panic| eprintln!("{}", panic.to_string().replace('\n', " "))));
    let (allow, deadlines) = channel();
    let work = move || -> io::Result<()> {
        let (mut requests, mut line) = (io::stdin().lock(), String::new());
        let mut loaded = None;
        while requests.read_line(&mut line)? > 0 {
            let Request { task, length, allowance, deplot } = serde_json::from_str(&std::mem::take(&mut line))?;
            limit_memory(allowance.most_bytes());
            let mut bytes = vec![0; length];
            requests.read_exact(&mut bytes)?;
            let restart_clock = || allow.send(Duration::from_secs(allowance.seconds)).unwrap_or(());
            restart_clock();
            let deplot = deplot.map(|setup| loaded.get_or_insert_with(|| Deplot::new(setup)));
            let answer = match task {
                Task::Probe(device) => {
                    deplot::probe(device).map_or_else(|it| Answer::failed(it.to_string()), |()| Answer::default())
                }
                task => answer(&task, &bytes, deplot, restart_clock),
            };
            let answer = serde_json::to_string(&answer)? + "\n";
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

fn answer(task: &Task, bytes: &[u8], mut deplot: Option<&mut Deplot>, restart_clock: impl Fn()) -> Answer {
    let mut answer = Answer::default();
    let outcome = crate::read::figures(bytes, &mut |origin, content| {
        restart_clock();
        if let Task::Look(look) = task {
            return look.at(&content, origin.place, &mut answer);
        }
        if let (Task::DeplotTable, Some(deplot)) = (task, &mut deplot) {
            if answer.deplot_table.is_none() {
                answer.deplot_table = deplot.table(&content)?;
            }
            return Ok(());
        }
        let (drawn, mut scenes) = (matches!(task, Task::Overlay), Vec::new());
        let mut chart = crate::chart_of(&content, |scene| scenes.extend(drawn.then(|| scene.clone())))?;
        if let (Content::Pixels(image), Some(deplot)) = (&content, &mut deplot) {
            chart =
                if matches!(task, Task::Read) { deplot.confirmed(image, chart) } else { deplot.axes(image, chart) }?;
        }
        answer
            .pictures
            .extend(drawn.then(|| overlay::annotated(&content, origin.place.clone(), &scenes, &chart)).flatten());
        answer.figures.push(Figure { origin, chart });
        Ok(())
    });
    Answer { error: outcome.err().map(|cause| cause.to_string()), ..answer }
}
