//! Which words of a text match a query: for excerpts, and for the page that a result leads to.

use std::ops::Range;

use super::lookup::Lookup;
use crate::query::{Demand, Mask, Query, Role, members};
use crate::store::Store;
use crate::text::{Kind, fold, is_ideograph, is_syllable, tokenize, unit_length};

pub(super) struct Mark {
    pub range: Range<usize>,
    pub clauses: Mask,
    /// The number of words before it.
    pub position: usize,
}

pub(super) struct Marker<'a> {
    store: &'a Store,
    query: &'a Query,
    /// A term, whether longer ones match, and its clause.
    terms: Vec<(String, bool, usize)>,
}

impl<'a> Marker<'a> {
    pub fn new(lookup: &'a Lookup) -> Self {
        let mut terms = Vec::new();
        for (at, clause) in lookup
            .query
            .clauses
            .iter()
            .enumerate()
            .filter(|(_, clause)| clause.role != Role::Excluded)
        {
            let prefix = clause.prefix && lookup.query.is_looked_up(clause);
            terms.push((lookup.store.unify(&clause.term), prefix, at));
            let relatives = lookup.found.iter().flat_map(|found| &found[at].relatives);
            terms.extend(relatives.map(|term| (lookup.store.unify(term), false, at)));
        }
        Self {
            store: lookup.store,
            query: &lookup.query,
            terms,
        }
    }

    /// In order, and apart from each other.
    pub fn marks(&self, text: &str) -> Vec<Mark> {
        let mut marks = self.tokens(text);
        let query = self.query;
        let demand = if query.is_question {
            Demand::Enough
        } else {
            Demand::One
        };
        let phrases = query.phrases(demand);
        for (at, condition) in query.conditions.iter().enumerate() {
            if phrases >> at & 1 != 0 {
                // An ignored word leaves a gap in a phrase.
                keep_runs(
                    &mut marks,
                    condition.needed(),
                    self.query.ignored.is_empty(),
                );
            }
            for name in &condition.names {
                let whole = name.whole();
                if marks.iter().any(|mark| mark.clauses & whole != 0) {
                    for mark in &mut marks {
                        mark.clauses &= whole | !(name.needed | name.compounds);
                    }
                } else if name.unspaced {
                    let is_one_word = name.joints == 0 && !name.may_be_several_words();
                    keep_runs(&mut marks, name.needed, is_one_word && !query.is_question);
                    if name.may_be_several_words() {
                        drop_lone_pairs(&mut marks, name.needed, text);
                    }
                }
            }
        }
        marks.retain(|mark| mark.clauses != 0);
        drop_lone_little_words(&mut marks, query.little_clauses());
        marks.dedup_by(|next, mark| {
            let overlaps = next.range.start <= mark.range.end;
            if overlaps {
                mark.range.end = mark.range.end.max(next.range.end);
                mark.clauses |= next.clauses;
            }
            overlaps
        });
        marks
    }

    /// Every token that matches, whatever stands around it.
    pub fn tokens(&self, text: &str) -> Vec<Mark> {
        let mut is_initial = [false; 256];
        for (term, ..) in &self.terms {
            is_initial[usize::from(term.as_bytes()[0])] = true;
        }
        let mut bundles = self.store.bundles.iter();
        let has_compounds = bundles.any(|bundle| bundle.manifest.lexicon.has_compounds);
        let (mut marks, mut words, mut matched) = (Vec::new(), 0, 0);
        // For each mark, the clauses that are only somewhere inside its word.
        let mut inner: Vec<Mask> = Vec::new();
        tokenize(text, &mut |token| {
            words += usize::from(token.kind.is_word());
            let initial = token.text.as_bytes()[0].to_ascii_lowercase();
            if initial.is_ascii() && !is_initial[usize::from(initial)] && !has_compounds {
                return;
            }
            let folded = self.store.unify(&fold(&token.spelling()));
            let (mut clauses, mut within, mut end) = (0, 0, token.end());
            for &(ref term, prefix, at) in &self.terms {
                let clause = &self.query.clauses[at];
                // Of `work_mem`, the prefix `wor` marks `work` alone.
                let is_start = prefix
                    && (clause.share == 0.0) == matches!(token.kind, Kind::Compound | Kind::Sigil)
                    && folded.starts_with(term);
                if clause.is_little && token.part {
                    continue;
                }
                if is_start || folded == *term {
                    clauses |= 1 << at;
                    if clause.kind == Kind::Last {
                        end = token.start + unit_length(token.text);
                    }
                } else if has_compounds && token.kind == Kind::Word && is_part_of(term, &folded) {
                    within |= 1 << at;
                }
            }
            if clauses | within != 0 {
                matched |= clauses;
                inner.push(within);
                marks.push(Mark {
                    range: token.start..end,
                    clauses,
                    position: words,
                });
            }
        });
        // Which words are compounds is not known here, so they are marked only for want of better.
        for (mark, within) in marks.iter_mut().zip(inner) {
            mark.clauses |= within & !matched & !self.query.little_clauses();
        }
        marks
    }
}

fn is_part_of(term: &str, word: &str) -> bool {
    let mut windows = word.as_bytes().windows(term.len());
    term.len() >= 3
        && word.len() >= term.len() + 3
        && windows.any(|window| window == term.as_bytes())
}

/// Drops each run of neighbouring marks that has only `little` clauses.
fn drop_lone_little_words(marks: &mut Vec<Mark>, little: Mask) {
    for run in marks.chunk_by_mut(|mark, next| next.position <= mark.position + 1) {
        if run.iter().all(|mark| mark.clauses & !little == 0) {
            for mark in run {
                mark.clauses = 0;
            }
        }
    }
    marks.retain(|mark| mark.clauses != 0);
}

/// Two ideographs are a word, but two letters of Thai or kana are in many.
fn drop_lone_pairs(marks: &mut [Mark], pairs: Mask, text: &str) {
    for run in marks.chunk_by_mut(|mark, next| next.position <= mark.position + 1) {
        let is_word = |c| is_ideograph(c) || is_syllable(c);
        if let [mark] = run
            && !text[mark.range.clone()].chars().all(is_word)
        {
            mark.clauses &= !pairs;
        }
    }
}

/// Unmarks `clauses` except where all stand in order. Where they never do, only `always` unmarks them.
fn keep_runs(marks: &mut [Mark], clauses: Mask, always: bool) {
    let mut is_kept = vec![false; marks.len()];
    let mut run = Vec::new();
    for first in 0..marks.len() {
        run.clear();
        let mut rest = marks.iter().enumerate().skip(first);
        for (position, clause) in (marks[first].position..).zip(members(clauses)) {
            let next = rest.find(|(_, mark)| {
                mark.position > position
                    || (mark.position == position && mark.clauses >> clause & 1 != 0)
            });
            match next {
                Some((at, mark)) if mark.position == position => run.push(at),
                _ => break,
            }
        }
        if run.len() == clauses.count_ones() as usize {
            for &at in &run {
                is_kept[at] = true;
            }
        }
    }
    if always || is_kept.contains(&true) {
        for (mark, _) in marks
            .iter_mut()
            .zip(is_kept)
            .filter(|(_, is_kept)| !is_kept)
        {
            mark.clauses &= !clauses;
        }
    }
}
