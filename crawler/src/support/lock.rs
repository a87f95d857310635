//! One writer at a time for a folder.
//!
//! The lock is the operating system's, so it ends with its process however that dies. The files
//! of a killed run stay behind, and mean nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use anyhow::Result;
use same_file::Handle;

use crate::support::exit::Exit;

const LOCK: &str = "sitedig.lock";
/// A file of its own, because Windows lets nobody else read a locked file.
const HOLDER: &str = "sitedig.lock-holder";

/// Long enough for a run that has just won the lock to sign it, and for one that is leaving to go.
const ATTEMPTS: u32 = 5;
const PAUSE: Duration = Duration::from_millis(10);

/// Held until dropped, which also removes the folders made for it where they are empty.
pub(crate) struct Lock {
    dir: PathBuf,
    /// Innermost first.
    made: Vec<PathBuf>,
    file: Option<File>,
}

impl Lock {
    /// Makes `dir` where it is missing. Fails with [`Exit::Locked`] if another run has it.
    pub(crate) fn take(dir: &Path, command: &str) -> Result<Self> {
        let missing = |dir: &&Path| !dir.as_os_str().is_empty() && !dir.exists();
        let mut lock = Self {
            dir: dir.to_owned(),
            made: dir
                .ancestors()
                .take_while(missing)
                .map(Into::into)
                .collect(),
            file: None,
        };
        for _ in 0..ATTEMPTS {
            lock.file = attempt(dir)?;
            if lock.file.is_some() {
                let since = jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M:%S UTC");
                let pid = process::id();
                let holder = format!("sitedig {command} (process {pid}, since {since})");
                fs::write(dir.join(HOLDER), holder)?;
                return Ok(lock);
            }
            thread::sleep(PAUSE);
        }
        let holder = fs::read_to_string(dir.join(HOLDER))
            .ok()
            .filter(|holder| holder.starts_with("sitedig ") && !holder.contains(char::is_control))
            .unwrap_or_else(|| "another sitedig process".into());
        Err(Exit::Locked.because(format!(
            "it is locked by {holder}; wait for that run to end, or stop it"
        )))
    }

    /// Has the folder removed with the lock, even if an earlier run made it.
    pub(crate) fn own_folder(&mut self) {
        if self.made.is_empty() {
            self.made.push(self.dir.clone());
        }
    }
}

/// `None` where the lock is held, or its last holder has just removed it.
fn attempt(dir: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(dir)?;
    let path = dir.join(LOCK);
    let locked = || {
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // A lock on a file that was removed after we opened it keeps nobody out.
        let current = Handle::from_file(file.try_clone()?)? == Handle::from_path(&path)?;
        Ok(current.then_some(file))
    };
    match locked() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result,
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whatever cannot be removed is as harmless as what a killed run leaves.
        if let Some(_held) = self.file.take() {
            let _ = fs::remove_file(self.dir.join(HOLDER));
            let _ = fs::remove_file(self.dir.join(LOCK));
        }
        for dir in &self.made {
            let _ = fs::remove_dir(dir);
        }
    }
}
