//! What the postings say of each clause: which pages have it, how rare it is, and whether a prefix
//! is to be taken as whole.

use super::lookup::Lookup;
use super::weights;
use crate::query::{Clause, Mask, mask_of, members};

pub(super) struct Statistics {
    /// By bundle, the clauses that each page has.
    pub clauses_by_page: Vec<Vec<Mask>>,
    /// How much each clause counts. Its IDF is taken over all bundles together, which makes their
    /// scores comparable.
    pub weights: Vec<f32>,
    /// Prefixes that are likely whole: `in`, `404`, `work_mem`. A longer plain word is as often
    /// unfinished, as `form` is for `format`, and is left to the score.
    pub finished: Mask,
}

impl Statistics {
    pub fn new(lookup: &Lookup) -> Self {
        let bundles = 0..lookup.found.len();
        let clauses_by_page: Vec<_> = bundles
            .map(|bundle| clauses_by_page(lookup, bundle, 0))
            .collect();
        Self {
            weights: clause_weights(&lookup.query.clauses, &clauses_by_page),
            finished: finished(lookup),
            clauses_by_page,
        }
    }
}

/// For the clauses of `whole`, longer words and parts of identifiers do not count.
pub(super) fn clauses_by_page(lookup: &Lookup, bundle: usize, whole: Mask) -> Vec<Mask> {
    let mut clauses = vec![0; lookup.store.bundles[bundle].page_count()];
    for (at, found) in lookup.found[bundle].iter().enumerate() {
        let lists = found.lists.iter();
        let lists = lists.filter(|list| list.is_whole || whole >> at & 1 == 0);
        for posting in lists.flat_map(|list| list.postings) {
            clauses[posting.page as usize] |= 1 << at;
        }
    }
    clauses
}

/// The clauses that every page of a bundle is taken to have. A prefix that was not read to its end
/// cannot rule a page out, so `wal a` keeps what `wal` found.
pub(super) fn assumed(Lookup { query, found, .. }: &Lookup, bundle: usize) -> Mask {
    let asked = query.words();
    let truncated = asked & mask_of(found[bundle].iter().map(|found| found.truncated));
    let others = asked & !truncated;
    let has_alternatives = query.groups.iter().any(|group| group.count_ones() > 1);
    if others == 0 || has_alternatives {
        0
    } else {
        truncated
    }
}

fn clause_weights(clauses: &[Clause], clauses_by_page: &[Vec<Mask>]) -> Vec<f32> {
    let mut pages_with = vec![0; clauses.len()];
    for &held in clauses_by_page.iter().flatten() {
        for at in members(held) {
            pages_with[at] += 1;
        }
    }
    let pages = clauses_by_page.iter().map(Vec::len).sum();
    let clauses = clauses.iter().zip(pages_with);
    clauses
        .map(|(clause, with)| weights::clause(clause, with, pages))
        .collect()
}

fn finished(lookup: &Lookup) -> Mask {
    let is_finished = |(at, clause): (usize, &Clause)| {
        let (mut whole, mut all) = (0, 0);
        for list in lookup.found.iter().flat_map(|found| &found[at].lists) {
            all += list.postings.len();
            whole += usize::from(list.is_whole) * list.postings.len();
        }
        let is_plain = !clause.form.is_camel_case() && !clause.term.bytes().any(|byte| byte < b'a');
        clause.prefix
            && (!is_plain || clause.term.len() <= 3)
            && whole as f32 > weights::FINISHED * all as f32
    };
    mask_of(lookup.query.clauses.iter().enumerate().map(is_finished))
}
