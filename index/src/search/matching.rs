//! Which pages answer a query. It takes time in proportion to the postings and the pages.

use super::answer::Options;
use super::candidate::{Candidate, Matches};
use super::language::same_language;
use super::lookup::{List, Lookup};
use super::narrow::Narrowing;
use super::score::{Occurrence, Scored, Scorer};
use super::statistics::{self, Statistics};
use super::weights;
use crate::format::Language;
use crate::query::{Condition, Mask, Name, mask_of, members};

/// The pages with all the query's words or, where there are none, those with some.
pub(super) fn match_and_score(
    lookup: &Lookup,
    statistics: &Statistics,
    narrowing: &Narrowing,
    options: &Options,
) -> Matches {
    let gather = |partial: bool| {
        let mut candidates = Vec::new();
        for (bundle, clauses) in statistics.clauses_by_page.iter().enumerate() {
            let matcher = Matcher {
                lookup,
                statistics,
                options,
                bundle,
                is_partial: partial,
                groups: if partial {
                    1
                } else {
                    lookup.query.groups.len().max(1)
                },
                assumed: if partial {
                    0
                } else {
                    statistics::assumed(lookup, bundle)
                },
            };
            matcher.gather(clauses, narrowing, &mut candidates);
        }
        Matches {
            candidates,
            partial,
            approximate: lookup.found.iter().flatten().any(|found| found.truncated),
        }
    };
    let has_results = |matches: &Matches| {
        let mut candidates = matches.candidates.iter();
        candidates.any(|candidate| narrowing.passes_filters(candidate))
    };
    let whole = gather(false);
    if has_results(&whole) {
        return whole;
    }
    Some(gather(true)).filter(has_results).unwrap_or(whole)
}

/// Finds the candidates of one bundle.
struct Matcher<'a> {
    lookup: &'a Lookup<'a>,
    statistics: &'a Statistics,
    options: &'a Options,
    bundle: usize,
    is_partial: bool,
    /// How many groups a page must satisfy.
    groups: usize,
    /// Clauses that every page is taken to have.
    assumed: Mask,
}

impl Matcher<'_> {
    fn gather(&self, clauses: &[Mask], narrowing: &Narrowing, candidates: &mut Vec<Candidate>) {
        let query = &self.lookup.query;
        let bundle = &self.lookup.store.bundles[self.bundle];
        let pins = self.lookup.pins[self.bundle];
        let mut is_possible: Vec<bool> = Vec::with_capacity(clauses.len());
        for (page, &clauses) in clauses.iter().enumerate() {
            let may_match = clauses != 0
                && query.groups_met(self.held(clauses, None) & !query.excluded) >= self.groups;
            is_possible.push(
                (may_match || pins.contains(&(page as u32)))
                    && narrowing.is_in_path(self.bundle, page),
            );
        }
        let (starts, occurrences) = self.by_page(&is_possible);
        let mut scorer = Scorer::new(query, &self.statistics.weights, &bundle.manifest);
        let phrases = query.phrases();
        let finished = self.statistics.finished;
        let whole = (finished != 0)
            .then(|| statistics::clauses_by_page(self.lookup, self.bundle, finished));
        let whole = whole.as_deref().unwrap_or(clauses);
        for page in (0..clauses.len()).filter(|&page| is_possible[page]) {
            let mut why = scorer.score(page, &occurrences[starts[page]..starts[page + 1]]);
            let held = self.held(clauses[page], Some(&scorer.passages));
            let pin = pins.iter().position(|&pinned| pinned as usize == page);
            // Only its text can show that a page has an excluded phrase.
            let met = query.groups_met(held & !(phrases & query.excluded));
            if met < self.groups && pin.is_none() {
                continue;
            }
            why.pinned = pin.map_or(0, |at| u8::MAX - at.min(254) as u8);
            let Language { tag, audience, .. } = bundle.language_of(page as u32);
            let lang = self.options.lang.as_deref();
            let other = lang.filter(|lang| !tag.is_empty() && !lang.eq_ignore_ascii_case(audience));
            why.readers_language =
                other.is_none_or(|lang| same_language(lang, tag) || same_language(lang, audience));
            if why.readers_language && other.is_some() {
                why.factor *= weights::OTHER_EDITION;
            }
            why.words_matched = met as u8;
            why.words_uncorrected = query.groups_met(
                self.held(clauses[page] & !self.lookup.correction.clauses, None) & !query.excluded,
            ) as u8;
            let names = members(held & !query.excluded).flat_map(|at| &query.conditions[at].names);
            let has_member = scorer.passages.iter().any(|passage| passage.is_member);
            why.names_whole = names
                .filter(|name| name.compounds | name.joints != 0)
                .filter(|name| name.is_whole_in(whole[page]) || (has_member && name.qualified))
                .count() as u8;
            why.only_longer_words = finished & query.words() & clauses[page] & !whole[page] != 0;
            let kept = if phrases == 0 {
                self.options.sections.max(1)
            } else {
                usize::MAX
            };
            candidates.push(Candidate {
                bundle: self.bundle,
                page: page as u32,
                why,
                held,
                passages: scorer.best_passages(kept),
            });
        }
    }

    /// The conditions that a page with these clauses holds. Without its passages, those that it may hold.
    fn held(&self, clauses: Mask, passages: Option<&[Scored]>) -> Mask {
        let meet = |name: &Name| {
            let is_there = |clauses: Mask| {
                name.is_in(clauses | self.assumed) || self.is_mostly_in(name, clauses)
            };
            is_there(clauses)
                && (!name.unspaced
                    || passages
                        .is_none_or(|all| all.iter().any(|passage| is_there(passage.clauses))))
        };
        let holds = |condition: &Condition| {
            let needed = condition.needed();
            let together =
                |all: &[Scored]| all.iter().any(|passage| needed & !passage.clauses == 0);
            condition.names.iter().all(meet)
                && (condition.phrase.is_none() || passages.is_none_or(together))
        };
        mask_of(self.lookup.query.conditions.iter().map(holds))
    }

    /// A sentence without spaces is one name, so a partial match has to take a part of it.
    fn is_mostly_in(&self, name: &Name, clauses: Mask) -> bool {
        let pairs = name.needed.count_ones();
        self.is_partial
            && name.joints.count_ones() >= 3
            && (name.needed & clauses).count_ones() * 2 >= pairs
    }

    /// The postings of the possible pages, by a counting sort, and where those of each page start.
    fn by_page(&self, is_possible: &[bool]) -> (Vec<usize>, Vec<Occurrence>) {
        let found = &self.lookup.found[self.bundle];
        let mut starts = vec![0; is_possible.len() + 2];
        for posting in found
            .iter()
            .flat_map(|found| &found.lists)
            .flat_map(|list| list.postings)
        {
            starts[posting.page as usize + 2] += usize::from(is_possible[posting.page as usize]);
        }
        for page in 2..starts.len() {
            starts[page] += starts[page - 1];
        }
        let mut occurrences = vec![Occurrence::default(); starts[starts.len() - 1]];
        for (clause, found) in (0..).zip(found) {
            for &List {
                postings, quality, ..
            } in &found.lists
            {
                for posting in postings
                    .iter()
                    .filter(|posting| is_possible[posting.page as usize])
                {
                    let next = &mut starts[posting.page as usize + 1];
                    occurrences[*next] = Occurrence {
                        passage: posting.passage,
                        evidence: posting.evidence,
                        clause,
                        quality,
                    };
                    *next += 1;
                }
            }
        }
        (starts, occurrences)
    }
}
