//! Every term of the site in order, with its lists from all runs and its stems.

use frostem::Stemmer;
use rayon::prelude::*;
use sitedig_index::format::{Evidence, Posting};
use sitedig_index::text::{Alphabet, Form, Kind, fold, lower_case, without_prefixes};

use super::languages::{self, Stemmers};
use super::postings::List;

pub(super) struct Draft<'a> {
    pub text: &'a str,
    lists: &'a [List],
    pub stems: Vec<String>,
}

pub(super) fn gather<'a>(
    lists: &'a mut [List],
    usual: Stemmers,
    alphabet: &Alphabet,
) -> Vec<Draft<'a>> {
    // Stable, so that the lists of one written word stay in the order of their pages.
    lists.par_sort_by(|a, b| (&a.term, a.form).cmp(&(&b.term, b.form)));
    let terms = lists.par_chunk_by(|a, b| a.term == b.term);
    terms
        .map(|lists| Draft {
            text: &lists[0].term,
            lists,
            stems: stems(lists, usual, alphabet),
        })
        .collect()
}

fn stems(lists: &[List], usual: Stemmers, alphabet: &Alphabet) -> Vec<String> {
    // A stemmer would take the `s` off `x86s`, and join names that have nothing to do with each other.
    if lists[0].term.bytes().any(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    let words = lists
        .iter()
        .filter(|list| matches!(list.kind, Kind::Word | Kind::Tail))
        .map(|list| {
            (
                lower_case(list.written()),
                languages::resolve(list.stemmers, usual),
            )
        });
    let mut words: Vec<_> = words.collect();
    words.sort_unstable();
    words.dedup();
    let mut stems = Vec::new();
    for (word, stemmers) in &words {
        let folded = fold(word);
        let is_hebrew = word.starts_with(|c| ('א'..='ת').contains(&c));
        let bare = (!word.is_ascii()).then(|| without_prefixes(&folded));
        for bare in bare.into_iter().flatten().chain([word.as_str()]) {
            let stemmed = languages::algorithms(*stemmers)
                .map(|algorithm| fold(&Stemmer::new(algorithm).stem(bare)));
            // Hebrew has no stemmer, so a word is its own stem.
            let own = (bare != word || is_hebrew).then(|| fold(bare));
            stems.extend(stemmed.chain(own).map(|stem| alphabet.unify(&stem)));
        }
    }
    stems.retain(|stem| !stem.is_empty());
    stems.sort_unstable();
    stems.dedup();
    stems
}

impl Draft<'_> {
    /// About what it adds to a shard, compressed.
    pub fn bytes(&self) -> usize {
        10 + self
            .lists
            .iter()
            .map(|list| list.length as usize)
            .sum::<usize>()
            * 3
            / 2
    }

    /// One list for each form, with one posting for each passage.
    pub fn postings(&self) -> Vec<(Form, Vec<Posting>)> {
        let forms = self.lists.chunk_by(|a, b| a.form == b.form).map(|lists| {
            let mut postings: Vec<_> = lists.iter().flat_map(List::postings).collect();
            postings.sort();
            postings.dedup_by(|next, kept| {
                let is_same = (next.page, next.passage) == (kept.page, kept.passage);
                if is_same {
                    kept.add(Evidence::unpack(next.evidence));
                }
                is_same
            });
            (lists[0].form, postings)
        });
        forms.collect()
    }

    /// How it is most often written, in lower case. Nothing for what is no word of the site.
    pub fn spelling(&self) -> Option<String> {
        if self
            .lists
            .iter()
            .all(|list| matches!(list.kind, Kind::Compound | Kind::Tail))
        {
            return None;
        }
        if self.lists.iter().all(|list| list.written().is_ascii()) {
            return Some(self.text.to_owned());
        }
        let mut counts = std::collections::BTreeMap::new();
        for list in self.lists.iter().filter(|list| list.kind != Kind::Tail) {
            *counts.entry(lower_case(list.written())).or_insert(0) += list.length;
        }
        counts
            .into_iter()
            .max_by_key(|(_, count)| *count)
            .map(|(spelling, _)| spelling)
    }
}
