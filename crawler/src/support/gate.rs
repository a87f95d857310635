//! A weighted semaphore: it bounds the requests in flight, and the bytes being parsed.

use std::sync::{Condvar, Mutex};

pub struct Gate {
    capacity: usize,
    used: Mutex<usize>,
    freed: Condvar,
}

pub struct Pass<'a>(&'a Gate, usize);

impl Gate {
    pub const fn new(capacity: usize) -> Self {
        Self {
            capacity,
            used: Mutex::new(0),
            freed: Condvar::new(),
        }
    }

    /// Waits for room. What is heavier than the whole capacity goes through alone.
    pub fn enter(&self, weight: usize) -> Pass<'_> {
        let weight = weight.min(self.capacity);
        let used = self.used.lock().unwrap();
        *self
            .freed
            .wait_while(used, |used| *used + weight > self.capacity)
            .unwrap() += weight;
        Pass(self, weight)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        *self.0.used.lock().unwrap() -= self.1;
        self.0.freed.notify_all();
    }
}
