//! A weighted semaphore, which limits the memory or the concurrent requests that threads use together.

use std::sync::{Condvar, Mutex};

pub struct Budget {
    whole: usize,
    taken: Mutex<usize>,
    freed: Condvar,
}

/// A permit for part of a budget, released on drop.
pub struct Share<'a>(&'a Budget, usize);

impl Budget {
    pub fn new(whole: usize) -> Self {
        Self { whole, taken: Mutex::default(), freed: Condvar::new() }
    }

    /// Blocks until `amount` is free. A request larger than the whole budget waits until nothing else is held.
    pub fn take(&self, amount: usize) -> Share<'_> {
        let is_tight = |taken: &mut usize| *taken > 0 && *taken + amount > self.whole;
        let taken = self.taken.lock().expect("held only to count");
        *self.freed.wait_while(taken, is_tight).expect("held only to count") += amount;
        Share(self, amount)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.0.taken.lock().expect("held only to count") -= self.1;
        self.0.freed.notify_all();
    }
}
