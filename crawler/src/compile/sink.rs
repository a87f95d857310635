//! Where the compiler's files go. It knows of no disk.

use anyhow::Result;

pub trait Sink: Sync {
    /// Takes each file but the manifest, compressed. Many threads call it at once.
    fn put(&self, name: &str, bytes: &[u8]) -> Result<()>;

    /// How many files the sink makes of each one that it is given. They count towards `--max-files`.
    fn copies(&self) -> usize {
        1
    }

    /// How many files the sink adds by itself to a bundle that uses these Snowball stemmers.
    fn own_files(&self, _stemmers: &[String]) -> usize {
        0
    }
}

impl<F: Fn(&str, &[u8]) -> Result<()> + Sync> Sink for F {
    fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self(name, bytes)
    }
}
