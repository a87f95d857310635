//! The exit codes that scripts can tell apart. Any other error exits with 1.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub enum Exit {
    /// Wrong usage or config.
    Usage = 2,
    /// A check on the crawl was missed.
    Check = 3,
    /// Another run holds the lock.
    Locked = 4,
    /// Ctrl-C, by the convention of shells.
    Interrupted = 130,
}

impl Exit {
    pub fn because(self, message: impl fmt::Display) -> anyhow::Error {
        anyhow::Error::new(Coded(self, message.to_string()))
    }
}

pub fn code(error: &anyhow::Error) -> u8 {
    error.downcast_ref().map_or(1, |Coded(exit, _)| *exit as u8)
}

#[derive(Debug)]
struct Coded(Exit, String);

impl fmt::Display for Coded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Coded {}
