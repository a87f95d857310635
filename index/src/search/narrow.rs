//! The options that choose pages by something other than their words: path, filters and sort key.

use super::answer::{Map, Options};
use super::candidate::Candidate;
use crate::error::{Error, ErrorKind};
use crate::query::Mask;
use crate::store::{Bundle, Stop, Store};

pub(super) struct Narrowing<'a> {
    store: &'a Store,
    options: &'a Options,
    /// For each bundle and page, a bit for each filter of the options that the page fails.
    failed: Vec<Vec<Mask>>,
    /// For each bundle, its pages' values of the sort key. Empty where it has no such key.
    sort_values: Vec<&'a [String]>,
    pub descending: bool,
}

/// The bit of a page that is outside the path.
const OUTSIDE: Mask = 1 << (Mask::BITS - 1);

impl<'a> Narrowing<'a> {
    pub fn new(store: &'a Store, options: &'a Options) -> Result<Self, Stop> {
        if options.filters.len() >= Mask::BITS as usize {
            return Err(Stop::Failed(Error::new(
                ErrorKind::Query,
                &["A search may have 63 filters."],
            )));
        }
        let sort = options.sort.as_deref();
        let key = sort.map(|sort| sort.strip_prefix('-').unwrap_or(sort));
        let sort_values = store.bundles.iter().map(|bundle| {
            let found =
                key.and_then(|key| bundle.sort_keys().iter().find(|known| known.key == key));
            found.map_or(&[][..], |found| &found.values)
        });
        Ok(Self {
            store,
            options,
            failed: store
                .bundles
                .iter()
                .map(|bundle| failures(bundle, options))
                .collect(),
            sort_values: sort_values.collect(),
            descending: sort != key,
        })
    }

    pub fn is_in_path(&self, bundle: usize, page: usize) -> bool {
        self.failed[bundle][page] & OUTSIDE == 0
    }

    pub fn passes_filters(&self, candidate: &Candidate) -> bool {
        self.failed[candidate.bundle][candidate.page as usize] == 0
    }

    pub fn sort_value(&self, candidate: &Candidate) -> &'a str {
        let value = self.sort_values[candidate.bundle].get(candidate.page as usize);
        value.map_or("", String::as_str)
    }

    /// The filter keys and the sort key that no page of any bundle declares.
    pub fn unknown_keys(&self) -> Vec<String> {
        let mut unknown = Vec::new();
        for (key, chosen) in &self.options.filters {
            let mut known = self.store.bundles.iter().flat_map(Bundle::filters);
            if !chosen.is_empty() && !known.any(|filter| filter.key == *key) {
                unknown.push(key.clone());
            }
        }
        if let Some(sort) = &self.options.sort
            && !sort.is_empty()
            && self.sort_values.iter().all(|values| values.is_empty())
        {
            unknown.push(sort[usize::from(self.descending)..].to_owned());
        }
        unknown
    }

    /// A value counts the pages that pass every filter but its own key's, which is what choosing
    /// it would give.
    pub fn facet_counts(&self, candidates: &[Candidate]) -> Map<Map<u32>> {
        let mut counts: Map<Map<u32>> = Map::default();
        for (number, bundle) in self.store.bundles.iter().enumerate() {
            let mut failed = vec![OUTSIDE; bundle.page_count()];
            for candidate in candidates
                .iter()
                .filter(|candidate| candidate.bundle == number)
            {
                failed[candidate.page as usize] = self.failed[number][candidate.page as usize];
            }
            for filter in bundle.filters() {
                let own = self
                    .options
                    .filters
                    .iter()
                    .position(|(key, _)| *key == filter.key);
                let own = own.map_or(0, |at| 1 << at);
                let values = counts.entry(&filter.key);
                // Within one bundle no value comes twice, which spares a search for each.
                let is_first = values.0.is_empty();
                for (value, pages) in &filter.values {
                    let matching = pages.iter().filter(|&&page| {
                        failed
                            .get(page as usize)
                            .is_some_and(|bits| bits & !own == 0)
                    });
                    let count = matching.count() as u32;
                    if is_first {
                        values.0.push((value.clone(), count));
                    } else {
                        *values.entry(value) += count;
                    }
                }
            }
        }
        counts
    }
}

fn failures(bundle: &Bundle, options: &Options) -> Vec<Mask> {
    let mut failed = vec![0; bundle.page_count()];
    if let Some(path) = options
        .path
        .as_ref()
        .map(|path| decoded(path.trim_start_matches('/')))
    {
        for (bits, url) in failed.iter_mut().zip(bundle.paths().into_iter().flatten()) {
            if !decoded(url).starts_with(&path) {
                *bits = OUTSIDE;
            }
        }
    }
    let is_needed = options.count_filters || !options.filters.is_empty();
    let filters = if is_needed { bundle.filters() } else { &[] };
    for (at, (key, chosen)) in options
        .filters
        .iter()
        .enumerate()
        .filter(|(_, (_, chosen))| !chosen.is_empty())
    {
        for bits in &mut failed {
            *bits |= 1 << at;
        }
        let values = filters
            .iter()
            .filter(|filter| filter.key == *key)
            .flat_map(|filter| &filter.values);
        for page in values
            .filter(|(value, _)| chosen.contains(value))
            .flat_map(|(_, pages)| pages)
        {
            if let Some(bits) = failed.get_mut(*page as usize) {
                *bits &= !(1 << at);
            }
        }
    }
    failed
}

/// The bytes of a path, so that `/café/` and `/caf%C3%A9/` are one.
fn decoded(path: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(path.len());
    let mut at = 0;
    while let Some(&byte) = path.as_bytes().get(at) {
        let digit = |at: usize| char::from(*path.as_bytes().get(at)?).to_digit(16);
        let escaped = (byte == b'%')
            .then(|| Some(digit(at + 1)? * 16 + digit(at + 2)?))
            .flatten();
        bytes.push(escaped.map_or(byte, |byte| byte as u8));
        at += if escaped.is_some() { 3 } else { 1 };
    }
    bytes
}
