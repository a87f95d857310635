//! The folder inside `--out` where new files wait, so that each arrives whole, by a rename.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::support::lock::Lock;

const WORK: &str = ".sitedig-work";

/// Holds the lock on the bundle. Dropping it leaves no trace.
pub(super) struct Staging {
    dir: PathBuf,
    _lock: Lock,
}

impl Staging {
    pub(super) fn open(out: &Path, command: &str) -> Result<Self> {
        let work = out.join(WORK);
        let mut lock = Lock::take(&work, command)?;
        lock.own_folder();
        let dir = work.join("new");
        match fs::remove_dir_all(&dir) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => fs::create_dir(&dir)?,
        }
        Ok(Self { dir, _lock: lock })
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::write(self.dir.join(name), bytes)
    }

    pub(super) fn release(&self, name: &str, to: &Path) -> io::Result<()> {
        fs::rename(self.dir.join(name), to)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // The next run clears whatever stays.
        let _ = fs::remove_dir_all(&self.dir);
    }
}
