//! Learns which query strings give nothing new, so that they are asked for no more.
//!
//! A CMS links each page to its own variants: `?action=edit`, `?replytocom=7`, every order and
//! filter of a list. A URL's *shape* is the names of its parameters. A visit is *barren* where it
//! gives no page of its own and leads to none. After enough barren visits a shape is given up, with
//! every shape that adds parameters to it.
//!
//! Three things keep that from losing pages. Each page may have one link to its "page 2" followed
//! whatever was learned. A variant that lists pages anew has its links of the same shape followed.
//! And a few URLs of a shape that was given up are still tried, and can bring it back.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::graph::Id;

/// Barren visits before a shape is given up, and how many more each page that it gave buys it.
const PATIENCE: usize = 20;
const PATIENCE_PER_PAGE: usize = 10;

/// URLs of a shape that has given no page yet, which workers may take before their turn.
const EARLY_TRIES: usize = 8;

/// Parts of the names of parameters that turn a list's pages.
const PAGING: &[&str] = &["page", "start", "offset", "from", "skip", "seite"];

/// What a URL has in common with others.
#[derive(Clone, Default)]
pub struct Shape {
    /// The hashes of its parameters' names.
    names: BTreeSet<u64>,
    /// The hashes of its kinds: the names together, and the names with each value that may be a
    /// command, as in `action=edit` or `title=Special:WhatLinksHere/Soup`. The first is the names'.
    kinds: Vec<u64>,
}

/// What a visit gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Yield {
    Page,
    /// A link to a page that was not known.
    Discovery,
    /// Links to known pages that no such variant had listed yet, as the next page of a list has.
    FreshList,
    Barren,
}

#[derive(Default)]
struct Record {
    pages: usize,
    discoveries: usize,
    barren: usize,
    skipped: usize,
    tried_early: usize,
}

#[derive(Default)]
pub struct Shapes {
    records: FxHashMap<u64, Record>,
    /// The shapes that were ever given up, by the hash of their names together.
    given_up: Vec<(u64, BTreeSet<u64>)>,
    /// Each parameter's name and each path, with the pages that URLs which have it link to.
    listed: FxHashSet<(u64, Id)>,
    /// False on most sites, which then need no URL's shape worked out before its visit.
    has_given_up_any: bool,
}

impl Shape {
    /// `None` for an ordinary URL, which is always asked for.
    pub fn of(url: &Url) -> Option<Self> {
        let pairs: Vec<_> = url.query_pairs().collect();
        let names: BTreeSet<u64> = pairs
            .iter()
            .map(|(name, _)| xxh3_64(name.as_bytes()))
            .collect();
        let mut kinds = Vec::from_iter((!names.is_empty()).then(|| hash(&names)));
        for (name, value) in &pairs {
            let command = value.split('/').next().unwrap_or("");
            if command.contains(char::is_alphabetic) {
                kinds.push(hash(&(&names, name, command)));
            }
        }
        // A wiki puts the same commands in the path: `/wiki/Special:WhatLinksHere/Soup`.
        let mut folders = url.path().rsplit('/').skip(1);
        kinds.extend(
            folders
                .find(|name| name.contains(':'))
                .map(|name| hash(&name)),
        );
        (!kinds.is_empty()).then_some(Self { names, kinds })
    }

    pub fn has_names_of(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

/// Whether `url` is `page` with one more parameter, which is the number of a page of a list.
pub fn is_next_page(page: &Url, url: &Url) -> bool {
    if url.query().is_none() || url.path() != page.path() {
        return false;
    }
    let mut added = url
        .query_pairs()
        .filter(|pair| !page.query_pairs().any(|old| old == *pair));
    let (Some((name, value)), None) = (added.next(), added.next()) else {
        return false;
    };
    let name = name.to_ascii_lowercase();
    value.parse::<u32>().is_ok() && (name == "p" || PAGING.iter().any(|part| name.contains(part)))
}

impl Record {
    fn is_given_up(&self) -> bool {
        self.barren >= PATIENCE + PATIENCE_PER_PAGE * self.pages + self.discoveries
    }
}

impl Shapes {
    /// Whether a URL is likely a page of its own, and no variant of one.
    pub fn is_promising(&self, url: &Url) -> bool {
        Shape::of(url)
            .is_none_or(|shape| self.has_given_pages(&shape) && self.objection(&shape).is_none())
    }

    /// Notes that a URL of this shape and path links to a page. True if that is news of both.
    pub fn note_link(&mut self, shape: &Shape, path: &str, page: Id) -> bool {
        let is_new_here = self.listed.insert((hash(&path), page));
        let news = shape
            .names
            .iter()
            .filter(|name| self.listed.insert((**name, page)));
        news.count() > 0 && is_new_here
    }

    pub fn learn(&mut self, shape: &Shape, gave: Yield) {
        for kind in &shape.kinds {
            let record = self.records.entry(*kind).or_default();
            match gave {
                Yield::Page => record.pages += 1,
                Yield::Discovery => record.discoveries += 1,
                Yield::FreshList => {}
                Yield::Barren => record.barren += 1,
            }
            self.has_given_up_any |= record.is_given_up();
        }
        let kind = shape.kinds[0];
        if !shape.names.is_empty()
            && self.records[&kind].is_given_up()
            && self.given_up.iter().all(|(known, _)| *known != kind)
        {
            self.given_up.push((kind, shape.names.clone()));
        }
    }

    pub fn has_given_up_any(&self) -> bool {
        self.has_given_up_any
    }

    /// Whether a URL of this shape would be skipped, as far as is known now.
    pub fn doubts(&self, shape: &Shape) -> bool {
        self.objection(shape).is_some()
    }

    /// Whether a URL is worth a request before its turn, when it may yet be skipped.
    pub fn tries_early(&mut self, shape: &Shape) -> bool {
        if self.doubts(shape) {
            return false;
        }
        let record = self.records.entry(shape.kinds[0]).or_default();
        record.tried_early += 1;
        record.pages > 0 || record.tried_early <= EARLY_TRIES
    }

    /// Decides a URL whose turn it is. Of those that are doubted, the 4th, 9th, 16th and so on are
    /// tried all the same: ever fewer, so that an endless family of variants still ends.
    pub fn skips(&mut self, shape: &Shape) -> bool {
        let Some(kind) = self.objection(shape) else {
            return false;
        };
        let skipped = &mut self.records.entry(kind).or_default().skipped;
        *skipped += 1;
        *skipped == 1 || skipped.isqrt().pow(2) != *skipped
    }

    pub fn has_given_pages(&self, shape: &Shape) -> bool {
        self.records
            .get(&shape.kinds[0])
            .is_some_and(|record| record.pages > 0)
    }

    /// The kind that was given up, of which this shape is one or an extension.
    fn objection(&self, shape: &Shape) -> Option<u64> {
        let is_given_up = |kind: &u64| self.records.get(kind).is_some_and(Record::is_given_up);
        let inherited = (self.given_up.iter())
            .filter(|(_, names)| names.is_subset(&shape.names) && !self.has_given_pages(shape))
            .map(|(kind, _)| *kind);
        shape
            .kinds
            .iter()
            .copied()
            .chain(inherited)
            .find(is_given_up)
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest()
}
