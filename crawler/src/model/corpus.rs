//! The pages to be indexed. They wait in a temporary file, so memory holds only their URLs.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result};
use sitedig_index::format::codec;

use crate::model::document::Document;

pub struct Corpus(Mutex<Inner>);

struct Inner {
    file: File,
    pages: BTreeMap<String, Stored>,
    aliases: BTreeMap<String, String>,
    duplicates: BTreeMap<String, Stored>,
}

/// Where a document is in the file.
#[derive(Clone, Copy)]
pub struct Stored {
    offset: u64,
    length: usize,
    /// Bytes of text in the document.
    pub text: usize,
}

const NO_ROOM: &str = "could not write to the temporary folder; make room there, or set TMPDIR";

impl Corpus {
    pub fn new() -> Result<Self> {
        Ok(Self(Mutex::new(Inner {
            file: tempfile::tempfile().context(NO_ROOM)?,
            pages: BTreeMap::new(),
            aliases: BTreeMap::new(),
            duplicates: BTreeMap::new(),
        })))
    }

    /// Replaces any document that has the same URL.
    pub fn insert(&self, document: &Document) -> Result<()> {
        let bytes = codec::encode(document);
        let text = document.texts().map(str::len);
        let text = text.sum::<usize>() + document.title.len() + document.url.len();
        let mut inner = self.lock();
        let offset = inner.file.seek(SeekFrom::End(0))?;
        inner.file.write_all(&bytes).context(NO_ROOM)?;
        let stored = Stored {
            offset,
            length: bytes.len(),
            text,
        };
        inner.pages.insert(document.url.clone(), stored);
        Ok(())
    }

    pub fn remove(&self, url: &str) {
        self.lock().pages.remove(url);
    }

    /// Removes a page that another stands for. It may turn out to be an edition of its own.
    pub fn set_aside(&self, url: &str) {
        let mut inner = self.lock();
        let removed = inner.pages.remove_entry(url);
        inner.duplicates.extend(removed);
    }

    pub fn duplicates(&self) -> Vec<(String, Stored)> {
        self.lock().duplicates.clone().into_iter().collect()
    }

    /// Makes links to `from`, a redirect or a duplicate, count for `to`.
    pub fn alias(&self, from: &str, to: &str) {
        self.lock().aliases.insert(from.to_owned(), to.to_owned());
    }

    pub fn len(&self) -> usize {
        self.lock().pages.len()
    }

    /// In the order of their URLs, which numbers the pages of a bundle.
    pub fn pages(&self) -> Vec<(String, Stored)> {
        self.lock().pages.clone().into_iter().collect()
    }

    pub fn get(&self, url: &str) -> Result<Option<Document>> {
        let stored = self.lock().pages.get(url).copied();
        stored.map(|stored| self.read(stored)).transpose()
    }

    pub fn aliases(&self) -> BTreeMap<String, String> {
        self.lock().aliases.clone()
    }

    pub fn read(&self, stored: Stored) -> Result<Document> {
        let mut bytes = vec![0; stored.length];
        {
            let mut inner = self.lock();
            inner.file.seek(SeekFrom::Start(stored.offset))?;
            inner.file.read_exact(&mut bytes)?;
        }
        codec::decode(&bytes).context("a temporary file was damaged")
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().expect("no holder of this lock panics")
    }
}
