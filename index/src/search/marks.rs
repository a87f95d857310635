//! Which words of a text match a query: for excerpts, and for the page that a result leads to.

use std::ops::Range;

use super::lookup::Lookup;
use crate::query::{Mask, Query, Role, members};
use crate::text::{Kind, fold, tokenize, unit_length};

pub(super) struct Mark {
    pub range: Range<usize>,
    pub clauses: Mask,
    /// The number of words before it.
    pub position: usize,
}

pub(super) struct Marker<'a> {
    query: &'a Query,
    /// A term, whether longer ones match, and its clause.
    terms: Vec<(&'a str, bool, usize)>,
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
            terms.push((clause.term.as_str(), clause.prefix, at));
            let relatives = lookup.found.iter().flat_map(|found| &found[at].relatives);
            terms.extend(relatives.map(|term| (term.as_str(), false, at)));
        }
        Self {
            query: &lookup.query,
            terms,
        }
    }

    /// In order, and apart from each other.
    pub fn marks(&self, text: &str) -> Vec<Mark> {
        let mut marks = self.tokens(text);
        for condition in &self.query.conditions {
            if condition.phrase.is_some() {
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
                    keep_runs(&mut marks, name.needed, name.joints == 0);
                }
            }
        }
        marks.retain(|mark| mark.clauses != 0);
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
        let mut marks = Vec::new();
        let mut words = 0;
        tokenize(text, &mut |token| {
            words += usize::from(!matches!(token.kind, Kind::Compound | Kind::Piece));
            let initial = token.text.as_bytes()[0].to_ascii_lowercase();
            if initial.is_ascii() && !is_initial[usize::from(initial)] {
                return;
            }
            let folded = fold(token.text);
            let (mut clauses, mut end) = (0, token.end());
            for &(term, prefix, at) in &self.terms {
                let kind = self.query.clauses[at].kind;
                // Of `work_mem`, the prefix `wor` marks `work` alone.
                let is_start = prefix
                    && (kind == Kind::Compound) == (token.kind == Kind::Compound)
                    && folded.starts_with(term);
                if is_start || folded == term {
                    clauses |= 1 << at;
                    if kind == Kind::Last {
                        end = token.start + unit_length(token.text);
                    }
                }
            }
            if clauses != 0 {
                marks.push(Mark {
                    range: token.start..end,
                    clauses,
                    position: words,
                });
            }
        });
        marks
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
