//! The parts of compounds, in the languages that write them as one word.
//!
//! No dictionary is needed. A part that is a word of the site gets the compound's postings, so that
//! it costs a query no further file. Any other part is found by the compound's end.

use frostem::Stemmer;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sitedig_index::text::{Kind, backwards};

use super::languages::{self, COMPOUNDING, Stemmers};
use super::postings::List;

/// In letters. A longer word is no word of a language.
const COMPOUND: std::ops::RangeInclusive<usize> = 7..=48;
const LEAST_PART: usize = 3;
/// So long an end is a word on its own. A shorter one may be a suffix, unless a word precedes it.
const SURE_PART: usize = 4;
/// A word in another form starts with so many of the same letters. A middle part has at least as many.
const START: usize = 5;
/// What may stand between two parts: `Arbeit-s-platz`, `Sonne-n-schirm`.
const LINKS: [&str; 7] = ["", "s", "n", "e", "es", "en", "er"];

/// The lists to add. There are none for a site in no such language.
pub(super) fn lists(lists: &[List], usual: Stemmers, little: &FxHashSet<String>) -> Vec<List> {
    let words: Vec<_> = lists
        .iter()
        .map(|list| (list, languages::resolve(list.stemmers, usual)))
        .filter(|(list, stemmers)| {
            stemmers & COMPOUNDING != 0
                && list.kind == Kind::Word
                && list.term.chars().all(char::is_alphabetic)
                && !little.contains(&*list.term)
        })
        .collect();
    let whole = || words.par_iter().filter(|(list, _)| !list.form.is_part());
    let site = Words {
        terms: whole().map(|(list, _)| &*list.term).collect(),
        starts: whole().filter_map(|(list, _)| start(&list.term)).collect(),
        stems: whole()
            .flat_map_iter(|(list, stemmers)| stems(&list.term, *stemmers))
            .collect(),
    };
    let compounds = words
        .par_iter()
        .filter(|(list, _)| COMPOUND.contains(&list.term.chars().count()));
    let added = compounds.flat_map_iter(|&(list, stemmers)| {
        let mut parts = Vec::new();
        site.part(&list.term, stemmers, &mut parts);
        let parts = parts.into_iter().map(|part| list.for_part(part));
        parts.chain([List::bare(backwards(&list.term))])
    });
    added.collect()
}

/// The site's words in compounding languages.
struct Words<'a> {
    terms: FxHashSet<&'a str>,
    /// The first letters of each, which spare most calls of a stemmer.
    starts: FxHashSet<&'a str>,
    stems: FxHashSet<String>,
}

impl Words<'_> {
    fn part<'w>(&self, word: &'w str, stemmers: Stemmers, parts: &mut Vec<&'w str>) {
        for (at, _) in word.char_indices().skip(LEAST_PART) {
            let (head, tail) = word.split_at(at);
            let letters = tail.chars().count();
            if letters < LEAST_PART || !self.has(tail, stemmers) {
                continue;
            }
            let mut heads = LINKS.iter().filter_map(|link| head.strip_suffix(link));
            let known = heads.find(|head| head.len() >= LEAST_PART && self.terms.contains(head));
            if known.is_none() && letters < SURE_PART {
                continue;
            }
            for part in known.into_iter().chain([tail]) {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
            // The middle of three is the end of the first two.
            let middles = LINKS.iter().filter_map(|link| head.strip_suffix(link));
            for middle in middles.flat_map(|head| {
                head.char_indices()
                    .skip(LEAST_PART)
                    .map(|(at, _)| &head[at..])
            }) {
                if middle.len() >= START && self.terms.contains(middle) && !parts.contains(&middle)
                {
                    parts.push(middle);
                }
            }
        }
    }

    /// In any form.
    fn has(&self, word: &str, stemmers: Stemmers) -> bool {
        self.terms.contains(word)
            || start(word).is_some_and(|start| self.starts.contains(start))
                && stems(word, stemmers).any(|stem| self.stems.contains(&stem))
    }
}

fn start(word: &str) -> Option<&str> {
    Some(&word[..word.char_indices().nth(START - 1)?.0])
}

fn stems(word: &str, stemmers: Stemmers) -> impl Iterator<Item = String> {
    languages::algorithms(stemmers)
        .map(move |algorithm| Stemmer::new(algorithm).stem(word).into_owned())
}
