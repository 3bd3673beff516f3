//! The worker process's main loop: serves requests until standard input closes.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::{Answer, Request, TIMED_OUT, Task, overlay};
#[cfg(feature = "deplot")]
use crate::deplot::{self, Deplot};
use crate::model::{Figure, Origin};
use crate::pipeline::{self, Purpose};
use crate::read::{Content, ReadError};

/// The parsers recurse, and the main thread's stack size varies by platform, so work runs on a thread with this stack.
const STACK_BYTES: usize = 64 << 20;

const NO_LIMIT: u64 = u64::MAX;
/// The watchdog's countdown for the current figure. It counts ticks instead of reading a clock, so that time spent
/// suspended (Ctrl-Z) does not count.
static SECONDS_LEFT: AtomicU64 = AtomicU64::new(NO_LIMIT);

pub fn serve(limit_memory: fn(usize)) -> io::Result<()> {
    std::panic::set_hook(Box::new(|panic| eprintln!("{}", panic.to_string().replace('\n', " "))));
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(limit_memory))?;
    std::thread::Builder::new().spawn(count_down)?;
    worker.join().map_err(|_| io::Error::other("the worker failed"))?
}

fn count_down() {
    loop {
        std::thread::sleep(Duration::from_secs(1));
        // Locking stdout first ensures that a request gets either the timeout line or its answer, never both.
        let mut out = io::stdout().lock();
        if SECONDS_LEFT.fetch_sub(1, SeqCst) == 0 {
            out.write_all(TIMED_OUT.as_bytes()).ok();
            std::process::exit(1);
        }
    }
}

fn work(limit_memory: fn(usize)) -> io::Result<()> {
    let (mut requests, mut line, mut worker) = (io::stdin().lock(), String::new(), Worker::default());
    while requests.read_line(&mut line)? > 0 {
        let request: Request = serde_json::from_str(&std::mem::take(&mut line))?;
        limit_memory(request.resources.most_bytes());
        let mut bytes = vec![0; request.length];
        requests.read_exact(&mut bytes)?;
        let mut answer = Answer::default();
        answer.error = worker.serve(&request, &bytes, &mut answer).err().map(|cause| cause.to_string());
        let answer = serde_json::to_string(&answer)? + "\n";
        SECONDS_LEFT.store(NO_LIMIT, SeqCst);
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}

/// What a worker keeps from one request to the next.
#[derive(Default)]
struct Worker {
    /// Set only in the worker process that is dedicated to DePlot.
    #[cfg(feature = "deplot")]
    deplot: Option<Deplot>,
}

impl Worker {
    fn serve(&mut self, request: &Request, bytes: &[u8], answer: &mut Answer) -> Result<(), ReadError> {
        let restart_clock = || SECONDS_LEFT.store(request.resources.seconds, SeqCst);
        restart_clock();
        #[cfg(feature = "deplot")]
        match (&request.task, &request.deplot) {
            (Task::Probe(device), _) => return Ok(deplot::probe(*device)?),
            (_, Some(setup)) => _ = self.deplot.get_or_insert_with(|| Deplot::new(setup.clone())),
            _ => {}
        }
        crate::read::figures(bytes, &mut |origin, content| {
            restart_clock();
            self.serve_figure(&request.task, origin, &content, answer)
        })
    }

    fn serve_figure(
        &mut self,
        task: &Task,
        origin: Origin,
        content: &Content,
        answer: &mut Answer,
    ) -> Result<(), ReadError> {
        match task {
            Task::Images(images) => images.run(content, &origin, answer)?,
            Task::Review(panels) => {
                for (_, panel) in panels.iter().filter(|it| it.0 == origin.location) {
                    answer.reviews.push(crate::confirm::review(content, panel)?);
                }
            }
            #[cfg(feature = "deplot")]
            Task::DeplotTable | Task::Probe(_) => {
                if let (Some(deplot), None) = (&mut self.deplot, &answer.deplot_table) {
                    answer.deplot_table = deplot.table(content)?;
                }
            }
            Task::Read | Task::Data | Task::Axes | Task::Overlay => {
                let (is_drawn, mut scenes) = (matches!(task, Task::Overlay), Vec::new());
                let purpose = if matches!(task, Task::Data) { Purpose::Data } else { Purpose::Findings };
                let chart = pipeline::chart_of(content, &origin, purpose, |scene| {
                    scenes.extend(is_drawn.then(|| scene.clone()))
                })?;
                #[cfg(feature = "deplot")]
                let chart = match (content, &mut self.deplot, task) {
                    (Content::Pixels(image), Some(deplot), Task::Read | Task::Data) => {
                        deplot.confirmed(image, chart)?
                    }
                    (Content::Pixels(image), Some(deplot), _) => deplot.axes(image, chart)?,
                    _ => chart,
                };
                if is_drawn {
                    answer.pictures.extend(overlay::annotated(content, origin.location.clone(), &scenes, &chart));
                }
                answer.figures.push(Figure::new(origin, chart));
            }
        }
        Ok(())
    }
}
