//! Holds Ctrl-C back for a while, so that a crawl can write its report before it ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// While it lives, the first Ctrl-C is only noted. A second one, or a later one, ends the process.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn hold_back() -> io::Result<Self> {
        let is_fatal = Arc::new(AtomicBool::new(false));
        // Handlers run in this order, so the first signal finds the flag unset, and sets it.
        flag::register_conditional_default(SIGINT, is_fatal.clone())?;
        flag::register(SIGINT, is_fatal.clone())?;
        Ok(Self(is_fatal))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}
