//! Tells a question from a few keywords, and the words that say little from those that tell.

use super::syntax::Item;
use super::{Clause, Query, members};
use crate::text::{Kind, is_ideograph, is_syllable, tokenize};

/// A query of this many words is a question, whatever its grammar. With a question mark, two are enough.
const WORDS: u32 = 4;
const SENTENCE_WORDS: u32 = 6;
/// What one word counts, so that a character of an unspaced script can count a part of it.
const WORD: u32 = 12;

/// Whoever writes `OR` means the rest as it stands.
pub(super) fn is_question(text: &str, items: &[Item]) -> bool {
    let loose = items.iter().filter(|item| !item.excluded && !item.quoted);
    let length: u32 = loose.map(|item| length(&text[item.range.clone()])).sum();
    let least = if is_asked(text) { 2 } else { WORDS };
    length >= least * WORD && !items.iter().any(|item| item.alternative)
}

pub(super) fn is_asked(text: &str) -> bool {
    text.trim_end().ends_with(['?', '？', '؟'])
}

fn length(text: &str) -> u32 {
    let mut length = 0;
    tokenize(text, &mut |token| {
        length += match (token.kind, token.text.chars().next()) {
            (Kind::Symbol, _) => 0,
            (Kind::Pair | Kind::Last, Some(c)) if !is_syllable(c) => match c {
                'ぁ'..='ゖ' => WORD / 3,
                _ if is_ideograph(c) => WORD / 2,
                _ => WORD / 4,
            },
            _ => WORD * u32::from(token.opens),
        }
    });
    length
}

/// Of `lists`, it takes the one that has most of the query's words, and of two such the earlier.
/// In a query of little words alone, every word counts.
pub(super) fn find_little_words(query: &mut Query, text: &str, lists: &[&str]) {
    let mut best = (0, 0);
    for list in lists {
        let (mut conditions, mut clauses) = (0_u64, 0_u64);
        for &group in query.groups.iter().filter(|group| group.is_power_of_two()) {
            let name = query.conditions[group.trailing_zeros() as usize].names[0];
            if group & query.quoted != 0 || name.compounds != 0 {
                continue;
            }
            let little = members(name.needed).filter(|&at| says_little(&query.clauses[at], list));
            let little = little.fold(0, |mask, at| mask | 1 << at);
            conditions |= if little == name.needed { group } else { 0 };
            // Only a question can do without some pairs of an unspaced run.
            clauses |= if little == name.needed || query.is_question {
                little
            } else {
                0
            };
        }
        if clauses.count_ones() > u64::count_ones(best.1) {
            best = (conditions, clauses);
        }
    }
    if best.0.count_ones() as usize == query.groups.len() {
        query.is_question = false;
        return;
    }
    query.little = best.0;
    let starts_little = best.1 & 1 != 0;
    let is_long = length(text) >= SENTENCE_WORDS * WORD;
    query.is_sentence = query.is_question && (starts_little || is_long || is_asked(text));
    for at in members(best.1) {
        query.clauses[at].is_little = true;
    }
}

/// Capitals make a keyword of a little word, as in `ORDER BY`.
fn says_little(clause: &Clause, list: &str) -> bool {
    match clause.kind {
        // A lone sign. A longer operator or an emoji tells as much as a word.
        Kind::Symbol => clause.term.len() == 1,
        _ => !clause.form.has_inner_capitals() && list.split(' ').any(|word| word == clause.term),
    }
}
