//! What the postings say of each clause: which pages have it, how rare it is, and whether a prefix
//! is to be taken as whole.

use super::lookup::Lookup;
use super::weights;
use crate::query::{Clause, Mask, Query, mask_of, members};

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
            weights: clause_weights(&lookup.query, &clauses_by_page),
            finished: finished(lookup),
            clauses_by_page,
        }
    }

    pub fn weight_of(&self, clauses: Mask) -> f32 {
        members(clauses).map(|at| self.weights[at]).sum()
    }

    /// What a page's clauses must weigh for it to answer a question: a share of what the best page's
    /// do. No page does where the site has next to none of the words.
    pub fn least_weight(&self, query: &Query) -> f32 {
        let words =
            |clauses: Mask| -> f32 { members(clauses).map(|at| query.clauses[at].share).sum() };
        let (mut weight, mut most_words) = (f32::MIN_POSITIVE, 0.0_f32);
        for &clauses in self.clauses_by_page.iter().flatten() {
            weight = weight.max(self.weight_of(clauses));
            most_words = most_words.max(words(clauses));
        }
        if most_words < weights::LEAST_OF_QUESTION * words(query.words()) {
            return f32::MAX;
        }
        weight * weights::LEAST_OF_BEST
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
/// cannot rule a page out, so `wal a` keeps what `wal` found. Nor can a word that the bundle leaves out.
pub(super) fn assumed(Lookup { query, found, .. }: &Lookup, bundle: usize) -> Mask {
    let asked = query.words();
    let truncated = asked
        & mask_of(
            found[bundle]
                .iter()
                .map(|found| found.truncated || found.omitted),
        );
    let others = asked & !truncated & !query.little_clauses();
    if others == 0 || query.has_alternatives {
        0
    } else {
        truncated
    }
}

fn clause_weights(query: &Query, clauses_by_page: &[Vec<Mask>]) -> Vec<f32> {
    let clauses = &query.clauses;
    let mut pages_with = vec![0; clauses.len()];
    for &held in clauses_by_page.iter().flatten() {
        for at in members(held) {
            pages_with[at] += 1;
        }
    }
    let pages = clauses_by_page.iter().map(Vec::len).sum();
    let clauses = clauses.iter().zip(pages_with);
    clauses
        .map(|(clause, with)| weights::clause(query, clause, with, pages))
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
            && !clause.is_little
            && (!is_plain || clause.term.len() <= 3)
            && whole as f32 > weights::FINISHED * all as f32
    };
    mask_of(lookup.query.clauses.iter().enumerate().map(is_finished))
}
