//! What `sitedig report` says of an index. These names are also those of its JSON.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use crate::compile::Compiled;
use crate::crawl::Crawled;
use crate::report::{Entry, Report};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    /// RFC 3339, in UTC.
    pub finished: String,
    pub pages: usize,
    pub words: u64,
    pub distinct_words: usize,
    pub commonest: Vec<Common>,
    pub largest: Vec<Large>,
    /// `None` after a state's first crawl.
    pub changes: Option<Changes>,
}

#[derive(Serialize, Deserialize)]
pub struct Common {
    pub word: String,
    pub pages: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Large {
    pub path: String,
    pub words: u64,
}

/// Paths from the site's root.
#[derive(Serialize, Deserialize)]
pub struct Changes {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
}

impl Statistics {
    pub(super) fn new(compiled: &Compiled, changes: Option<Changes>) -> Self {
        let (commonest, largest) = (
            compiled.commonest.iter().cloned(),
            compiled.largest.iter().cloned(),
        );
        Self {
            finished: format!("{:.0}", jiff::Timestamp::now()),
            pages: compiled.pages,
            words: compiled.words,
            distinct_words: compiled.distinct_words,
            commonest: commonest
                .map(|(word, pages)| Common { word, pages })
                .collect(),
            largest: largest.map(|(path, words)| Large { path, words }).collect(),
            changes,
        }
    }
}

impl Changes {
    /// `edited` has the whole URLs of the pages whose bytes differ.
    pub(super) fn between(earlier: &Report, crawled: &Crawled, edited: &HashSet<String>) -> Self {
        type Pages<'a> = BTreeMap<&'a str, &'a Entry>;
        let (old, new): (Pages, Pages) = (
            earlier.searchable().collect(),
            crawled.report.searchable().collect(),
        );
        let edited: HashSet<_> = edited.iter().map(|url| crawled.site.display(url)).collect();
        let paths = |pages: &Pages, keep: &dyn Fn(&str) -> bool| {
            pages
                .keys()
                .filter(|path| keep(path))
                .map(|path| (*path).to_owned())
                .collect()
        };
        Self {
            added: paths(&new, &|path| !old.contains_key(path)),
            changed: paths(&new, &|path| {
                old.contains_key(path) && edited.contains(&*new[path].url)
            }),
            removed: paths(&old, &|path| !new.contains_key(path)),
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [added, changed, removed] =
            [&self.added, &self.changed, &self.removed].map(|paths| HumanCount(paths.len() as u64));
        write!(f, "{added} added, {changed} changed, {removed} removed")
    }
}
