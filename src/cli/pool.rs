//! A thread pool that processes files in parallel and delivers the results in input order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use indicatif::{ProgressBar, ProgressStyle};

use super::read_options::ReadOptions;
use super::worker::Reader;
use super::{Failure, FileError};

/// How many results may queue behind an earlier, slower file. This bounds memory however many files there are.
const MOST_PENDING: usize = 256;

/// A bound on the pipes and files that one thread has open at once, which peaks as it spawns its worker.
const PIPES_EACH: usize = 5;

/// Caps `threads` to fit the limit on file descriptors, which is probed by opening pipes. At least 1.
fn usable_threads(threads: usize) -> usize {
    let pipes: Vec<_> =
        std::iter::repeat_with(std::io::pipe).map_while(Result::ok).take(PIPES_EACH * threads).collect();
    (pipes.len() / PIPES_EACH).max(1)
}

/// Runs `work` on each item and `emit` on each result, in the items' order. It stops when `emit` fails.
/// A panic in `work` fails only that item, with `FileError::Panic`.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    reading: &ReadOptions,
    work: impl Fn(&T, &mut Reader) -> Result<R, FileError> + Sync,
    mut emit: impl FnMut(&T, Result<R, FileError>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let template = Reader::new(reading)?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left").expect("a valid template");
    let progress = ProgressBar::new(items.len() as u64).with_style(style);
    let next = AtomicUsize::new(0);
    let (queue, tickets) = sync_channel::<Receiver<_>>(MOST_PENDING);
    let queue = Mutex::new(queue);
    let outcome = std::thread::scope(|scope| {
        for _ in 0..usable_threads(reading.threads().min(items.len())) {
            scope.spawn(|| {
                let mut reader = template.clone();
                loop {
                    // A ticket is the channel for one item's result. Taking the item and queuing its ticket under one
                    // lock keeps the tickets in input order.
                    let Ok(queue) = queue.lock() else { return };
                    let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) else { return };
                    let (answer, ticket) = sync_channel(1);
                    if queue.send(ticket).is_err() {
                        return;
                    }
                    drop(queue);
                    let result = catch_unwind(AssertUnwindSafe(|| work(item, &mut reader)));
                    answer.send(result.unwrap_or(Err(FileError::Panic))).ok();
                    progress.inc(1);
                }
            });
        }
        items.iter().zip(tickets).try_for_each(|(item, ticket)| {
            let result = ticket.recv().expect("each ticket is answered");
            progress.suspend(|| emit(item, result))
        })
    });
    progress.finish_and_clear();
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_only_its_own_item() {
        let mut results = Vec::new();
        let emit = |_: &u32, result: Result<u32, FileError>| {
            results.push(result.ok());
            Ok(())
        };
        each(&[2, 0, 3], &ReadOptions::default(), |divisor, _| Ok(6 / divisor), emit).unwrap();
        assert_eq!(results, [Some(3), None, Some(2)]);
    }
}
