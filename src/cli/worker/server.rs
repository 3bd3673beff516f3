//! The worker's side: reads files until its input ends.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::{Answer, Request, TIMED_OUT, Task, overlay};
use crate::deplot::{self, Deplot};
use crate::read::{Content, Origin, ReadError};
use crate::{Figure, Purpose};

/// The parsers recurse, and the stack of a main thread differs by system.
const STACK_BYTES: usize = 64 << 20;

const NO_LIMIT: u64 = u64::MAX;
/// For the figure in hand. They are counted, and not read off a clock, so a run that is suspended loses none.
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
        // With the output locked first, a request gets this line or its answer, and never both.
        let mut out = io::stdout().lock();
        if SECONDS_LEFT.fetch_sub(1, SeqCst) == 0 {
            out.write_all(TIMED_OUT.as_bytes()).ok();
            std::process::exit(1);
        }
    }
}

fn work(limit_memory: fn(usize)) -> io::Result<()> {
    let (mut requests, mut line, mut loaded) = (io::stdin().lock(), String::new(), None);
    while requests.read_line(&mut line)? > 0 {
        let Request { task, length, allowance, deplot } = serde_json::from_str(&std::mem::take(&mut line))?;
        limit_memory(allowance.most_bytes());
        let mut bytes = vec![0; length];
        requests.read_exact(&mut bytes)?;
        let restart_clock = || SECONDS_LEFT.store(allowance.seconds, SeqCst);
        restart_clock();
        let mut deplot = deplot.map(|setup| loaded.get_or_insert_with(|| Deplot::new(setup)));
        let mut answer = Answer::default();
        let outcome = match task {
            Task::Probe(device) => deplot::probe(device).map_err(ReadError::from),
            _ => crate::read::figures(&bytes, &mut |origin, content| {
                restart_clock();
                answer.add(&task, origin, &content, deplot.as_deref_mut())
            }),
        };
        answer.error = outcome.err().map(|cause| cause.to_string());
        let answer = serde_json::to_string(&answer)? + "\n";
        SECONDS_LEFT.store(NO_LIMIT, SeqCst);
        io::stdout().write_all(answer.as_bytes())?;
    }
    Ok(())
}

impl Answer {
    /// Does the task on one figure.
    fn add(
        &mut self,
        task: &Task,
        origin: Origin,
        content: &Content,
        deplot: Option<&mut Deplot>,
    ) -> Result<(), ReadError> {
        match (task, deplot) {
            (Task::Look(look), _) => look.at(content, &origin, self)?,
            (Task::Review(panels), _) => {
                for (_, panel) in panels.iter().filter(|it| it.0 == origin.location) {
                    self.reviews.push(crate::confirm::review(content, panel)?);
                }
            }
            (Task::DeplotTable, Some(deplot)) if self.deplot_table.is_none() => {
                self.deplot_table = deplot.table(content)?.map(|text| text.map_err(|stop| stop.to_string()));
            }
            (Task::DeplotTable | Task::Probe(_), _) => {}
            (Task::Read | Task::Data | Task::Axes | Task::Overlay, deplot) => {
                let (is_drawn, mut scenes) = (matches!(task, Task::Overlay), Vec::new());
                let purpose = if matches!(task, Task::Data) { Purpose::Data } else { Purpose::Findings };
                let chart =
                    crate::chart_of(content, &origin, purpose, |scene| scenes.extend(is_drawn.then(|| scene.clone())))?;
                let chart = match (content, deplot, task) {
                    (Content::Pixels(image), Some(deplot), Task::Read | Task::Data) => {
                        deplot.confirmed(image, chart)?
                    }
                    (Content::Pixels(image), Some(deplot), _) => deplot.axes(image, chart)?,
                    _ => chart,
                };
                if is_drawn {
                    self.pictures.extend(overlay::annotated(content, origin.location.clone(), &scenes, &chart));
                }
                self.figures.push(Figure::new(origin, chart));
            }
        }
        Ok(())
    }
}
