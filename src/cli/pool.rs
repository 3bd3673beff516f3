//! Works through files on several threads, and hands the results on in order.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::reading::Reading;
use super::worker::{Budget, DeplotWorker, Reader};

/// How many results may wait for an earlier, slower file. It keeps memory flat however many files there are.
const AHEAD: usize = 256;

/// Runs `work` on each item and `emit` on each result, in the items' order. It stops when `emit` fails.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    reading: &Reading,
    work: impl Fn(&T, &mut Reader) -> R + Sync,
    mut emit: impl FnMut(&T, R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let deplot = DeplotWorker::new(reading)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left").expect("a valid template");
    let progress = ProgressBar::new(items.len() as u64).with_style(style);
    let (budget, next) = (Budget::default(), AtomicUsize::new(0));
    let (queue, tickets) = sync_channel::<Receiver<R>>(AHEAD);
    let queue = Mutex::new(queue);
    let outcome = std::thread::scope(|scope| {
        for _ in 0..reading.threads().min(items.len()) {
            scope.spawn(|| {
                let mut reader = Reader::new(&budget).with(&deplot);
                loop {
                    // An item is taken and its ticket queued in one step, so the tickets are in the items' order.
                    let Ok(queue) = queue.lock() else { return };
                    let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) else { return };
                    let (answer, ticket) = sync_channel(1);
                    if queue.send(ticket).is_err() {
                        return;
                    }
                    drop(queue);
                    answer.send(work(item, &mut reader)).ok();
                    progress.inc(1);
                }
            });
        }
        items.iter().zip(tickets).try_for_each(|(item, ticket)| {
            let result = ticket.recv().map_err(|_| "a thread failed".to_owned())?;
            progress.suspend(|| emit(item, result))
        })
    });
    progress.finish_and_clear();
    outcome
}
