//! Names, seals and compresses the files of a bundle.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use bincode::Encode;
use flate2::{Compress, Compression, FlushCompress};
use sitedig_index::MANIFEST;
use sitedig_index::format::{
    Blob, Digest, FileKind, FileName, Manifest, ShardFile, VERSION, codec, seal,
};
use xxhash_rust::xxh3::Xxh3;

use super::sink::Sink;

pub(super) struct Writer<'a> {
    sink: &'a dyn Sink,
    names: Mutex<HashSet<String>>,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a dyn Sink) -> Self {
        Self {
            sink,
            names: Mutex::default(),
        }
    }

    pub fn file(&self, kind: FileKind, content: &impl Encode) -> Result<Digest> {
        self.write(kind, &[codec::encode(content)], &[])
    }

    pub fn file_unless_empty(
        &self,
        kind: FileKind,
        content: &[impl Encode],
    ) -> Result<Option<Digest>> {
        (!content.is_empty())
            .then(|| self.file(kind, &content))
            .transpose()
    }

    pub fn shard(&self, shard: &ShardFile) -> Result<Digest> {
        let columns = shard.columns();
        self.write(
            FileKind::Shard,
            &[columns.concat()],
            &columns.map(|column| column.len())[1..],
        )
    }

    pub fn blobs(&self, blobs: &[Blob]) -> Result<Digest> {
        self.write(
            FileKind::Blob,
            &blobs.iter().map(codec::encode).collect::<Vec<_>>(),
            &[],
        )
    }

    fn write(&self, kind: FileKind, bodies: &[Vec<u8>], last_columns: &[usize]) -> Result<Digest> {
        let mut hasher = Xxh3::with_seed(VERSION.into());
        for body in bodies {
            hasher.update(body);
        }
        let [digest @ .., _, _] = hasher.digest().to_le_bytes();
        for (part, body) in (0..).zip(bodies) {
            let name = FileName { kind, digest, part }.text();
            let is_new = self
                .names
                .lock()
                .expect("no holder of this lock panics")
                .insert(name.clone());
            ensure!(
                is_new,
                "by a rare chance two files would both be named {name}; any small edit to the site will part them"
            );
            self.sink
                .put(&name, &deflate(&seal(&name, body), last_columns))?;
        }
        Ok(digest)
    }
}

pub(super) fn manifest(manifest: &Manifest) -> Vec<u8> {
    deflate(&seal(MANIFEST, &codec::encode(manifest)), &[])
}

/// In the zlib format, which browsers inflate. Each column gets a block with codes of its own.
/// `last_columns` are the lengths of those that end `bytes`.
fn deflate(bytes: &[u8], last_columns: &[usize]) -> Vec<u8> {
    thread_local! {
        // Setting one up costs more than compressing a small file.
        static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(6), true));
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut packed = Vec::with_capacity(bytes.len() + bytes.len() / 4 + 256);
        let (mut block, mut rest) =
            bytes.split_at(bytes.len() - last_columns.iter().sum::<usize>());
        for &length in last_columns {
            compressor
                .compress_vec(block, &mut packed, FlushCompress::Partial)
                .expect("there is room");
            (block, rest) = rest.split_at(length);
        }
        compressor
            .compress_vec(block, &mut packed, FlushCompress::Finish)
            .expect("there is room");
        packed
    })
}
