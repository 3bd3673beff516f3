//! Keeps the workers from reading several huge files at once.

use std::sync::{Condvar, Mutex};

/// The memory that all workers share. A file that needs more than all of it is read alone.
const SHARED_BYTES: usize = 2 << 30;

/// The bytes that are promised to files being read.
#[derive(Default)]
pub struct Budget {
    promised: Mutex<usize>,
    freed: Condvar,
}

impl Budget {
    pub fn spend<T>(&self, bytes: usize, work: impl FnOnce() -> T) -> T {
        let promised = || self.promised.lock().expect("held only to add");
        let is_tight = |promised: &mut usize| *promised > 0 && *promised + bytes > SHARED_BYTES;
        *self.freed.wait_while(promised(), is_tight).expect("held only to add") += bytes;
        let result = work();
        *promised() -= bytes;
        self.freed.notify_all();
        result
    }
}
