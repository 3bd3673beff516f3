//! An amount that threads share, such as memory or a server's attention.

use std::sync::{Condvar, Mutex};

pub struct Budget {
    whole: usize,
    taken: Mutex<usize>,
    freed: Condvar,
}

/// A part of a budget, which goes back when this is dropped.
pub struct Share<'a>(&'a Budget, usize);

impl Budget {
    pub fn new(whole: usize) -> Self {
        Self { whole, taken: Mutex::default(), freed: Condvar::new() }
    }

    /// Waits until that much is free. Whoever needs more than the whole waits to be alone.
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
