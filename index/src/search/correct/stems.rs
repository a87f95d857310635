//! Other forms of a word that the site lacks. A word of the site names its own stems, so only a
//! miss costs the download of a stemmer.

use crate::search::language::same_language;
use crate::search::lookup::Lookup;
use crate::search::weights;
use crate::text::{fold, lower_case};

/// By the stemmers of the reader's language and of the site's main one; by all where the site
/// does not have the reader's.
pub(super) fn add_forms_of_misses(lookup: &mut Lookup, lang: Option<&str>) {
    let store = lookup.store;
    let is_readers = |tag: &str| lang.is_some_and(|lang| same_language(lang, tag));
    for (number, (bundle, found)) in store.bundles.iter().zip(&mut lookup.found).enumerate() {
        let languages = &bundle.manifest.languages;
        let has_readers = languages.iter().any(|language| is_readers(&language.tag));
        for (clause, found) in lookup.query.clauses.iter().zip(found) {
            if !clause.stems || !found.lists.is_empty() {
                continue;
            }
            let word = lower_case(&clause.word);
            for (rank, language) in languages.iter().enumerate() {
                let is_likely = rank == 0 || !has_readers || is_readers(&language.tag);
                let stemmer = language.stemmer.as_ref().filter(|_| is_likely);
                if let Some(stem) = stemmer.and_then(|name| store.stem(number, name, &word)) {
                    found.add_family(bundle, &fold(&stem), clause, weights::ONLY_OTHER_FORMS);
                }
            }
        }
    }
}

/// Tries every ending of one or two letters, so that `studyin` finds what `studying` will.
pub(super) fn add_forms_of_unfinished(lookup: &mut Lookup) {
    let store = lookup.store;
    for (number, (bundle, found)) in store.bundles.iter().zip(&mut lookup.found).enumerate() {
        let main = bundle.manifest.languages.first();
        let Some(stemmer) = main.and_then(|language| language.stemmer.as_ref()) else {
            continue;
        };
        for (clause, found) in lookup.query.clauses.iter().zip(found) {
            let word = &clause.term;
            if !(clause.stems
                && clause.prefix
                && found.lists.is_empty()
                && word.len() > 5
                && word.is_ascii())
            {
                continue;
            }
            for first in b'a'..=b'z' {
                for second in [None].into_iter().chain((b'a'..=b'z').map(Some)) {
                    let mut longer = word.clone();
                    longer.extend([first].into_iter().chain(second).map(char::from));
                    let stem = store.stem(number, stemmer, &longer);
                    if let Some(stem) = stem.filter(|stem| stem.len() < word.len()) {
                        found.add_family(bundle, &fold(&stem), clause, weights::ONLY_OTHER_FORMS);
                    }
                }
            }
        }
    }
}
