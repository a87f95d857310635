//! Quotes, `-` and `OR`.

use std::ops::Range;

use crate::text::is_operator_sign;

/// A phrase, or the text between two spaces.
pub(super) struct Item {
    pub range: Range<usize>,
    pub quoted: bool,
    pub excluded: bool,
    /// It follows an `OR`.
    pub alternative: bool,
}

/// Phones type the curly ones by themselves.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) fn items(text: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut alternative = false;
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        if c.is_whitespace() {
            at += c.len_utf8();
            continue;
        }
        let minus = usize::from(c == '-');
        let (range, quoted, excluded);
        if let Some((phrase, end)) = phrase_at(text, at + minus) {
            (range, quoted, excluded, at) = (phrase, true, minus == 1, end);
        } else {
            let mut rest = text[at..].char_indices().skip(1);
            let end =
                rest.find(|&(next, c)| c.is_whitespace() || phrase_at(text, at + next).is_some());
            let end = end.map_or(text.len(), |(next, _)| at + next);
            (quoted, excluded) = (false, is_exclusion(&text[at..end]));
            (range, at) = (at + usize::from(excluded)..end, end);
        }
        let joins = items.last().is_some_and(|before| !before.excluded);
        if !quoted
            && !excluded
            && &text[range.clone()] == "OR"
            && joins
            && !text[at..].trim_start().is_empty()
        {
            alternative = true;
            continue;
        }
        let alternative = std::mem::take(&mut alternative) && !excluded;
        items.push(Item {
            range,
            quoted,
            excluded,
            alternative,
        });
    }
    // Nobody wants every page but some: `-Wall` alone is a flag.
    if items.iter().all(|item| item.excluded) {
        for item in &mut items {
            item.excluded = false;
            item.range.start -= usize::from(!item.quoted);
        }
    }
    items
}

/// What stands between the quote at `at` and the next, and where that one ends.
fn phrase_at(text: &str, at: usize) -> Option<(Range<usize>, usize)> {
    let start = text.len() - text[at..].strip_prefix(QUOTES)?.len();
    let (length, quote) = text[start..]
        .char_indices()
        .find(|(_, c)| QUOTES.contains(c))?;
    Some((start..start + length, start + length + quote.len_utf8()))
}

/// `--all` and `-l` are flags, `-5` is a number, and `->>` is an operator.
fn is_exclusion(word: &str) -> bool {
    matches!(word.as_bytes(), [b'-', first, _, ..] if *first != b'-')
        && !word.bytes().all(is_operator_sign)
}
