//! Splits text into tokens, an identifier both whole and in parts.
//!
//! `os.path.get_fileName` gives the compounds `os.path.get_fileName` and `get_fileName`, the words
//! `os`, `path`, `get` and `fileName`, and the pieces `file` and `Name`. Unspaced scripts give
//! overlapping pairs of characters, which need no dictionary.

use std::borrow::Cow;

use super::chars::{Class, class, unit_length};
use super::signs::{digit, number_end, stands_apart, symbol};

/// A longer token is a hash or encoded data, and is cut to this many bytes.
const MAX_BYTES: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Words with the punctuation that makes them one name: `work_mem`, `os.path`, `--all`, `C++`.
    Compound,
    Word,
    /// Of a word, between changes of case or between letters and digits.
    Piece,
    /// Two neighbouring characters of an unspaced script.
    Pair,
    /// The last character of an unspaced run, with which no pair starts.
    Last,
    /// A name with the sign that code puts before it: `$state`, `@media`, `.NET`.
    Sigil,
    /// The last pieces of a word together: `OpenInvoices` of `fetchOpenInvoices`.
    Tail,
    /// An operator or an emoji.
    Symbol,
    /// Digits in groups, which are also words: `25,000`.
    Number,
}

impl Kind {
    /// Whether it takes a place of its own in a run of words.
    pub fn is_word(self) -> bool {
        matches!(self, Self::Word | Self::Pair | Self::Last)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
    pub kind: Kind,
    /// True where it is no word of its own, as `mem` in `work_mem`, unlike `path` in `os.path`.
    pub part: bool,
    /// True for the first token of a name or of an unspaced run. A name's first is its longest.
    pub opens: bool,
}

impl<'a> Token<'a> {
    /// What is folded into its term.
    pub fn spelling(&self) -> Cow<'a, str> {
        match self.kind {
            Kind::Number => self
                .text
                .chars()
                .filter_map(digit)
                .collect::<String>()
                .into(),
            _ => self.text.into(),
        }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Tokens come in the order of their starts, a longer one first. It takes linear time.
pub fn tokenize<'a>(text: &'a str, each: &mut dyn FnMut(Token<'a>)) {
    let mut scanner = Scanner {
        text,
        each,
        opens: true,
        number_end: 0,
    };
    let (mut at, mut taken) = (0, 0);
    while let Some(c) = text[at..].chars().next() {
        scanner.opens = true;
        at = match class(c) {
            Class::Separator => {
                at += if c == ' ' { 1 } else { scanner.symbol(at) };
                continue;
            }
            Class::Letter => scanner.name(taken, at),
            Class::Unspaced => scanner.unspaced(at),
        };
        taken = at;
    }
}

struct Scanner<'a, 'e> {
    text: &'a str,
    each: &'e mut dyn FnMut(Token<'a>),
    opens: bool,
    /// Of the last number, in which no other starts.
    number_end: usize,
}

impl Scanner<'_, '_> {
    /// Reads the separators at `at`, and returns their length.
    fn symbol(&mut self, at: usize) -> usize {
        let (length, symbol) = symbol(self.text, at);
        if let Some(symbol) = symbol {
            self.emit(at, at + symbol, Kind::Symbol, false);
        }
        length
    }

    fn number(&mut self, at: usize) {
        if at >= self.number_end
            && self.text[at..].starts_with(|c| digit(c).is_some())
            && let Some(end) = number_end(self.text, at)
        {
            let opens = std::mem::take(&mut self.opens);
            self.emit(at, end, Kind::Number, false);
            (self.opens, self.number_end) = (opens, end);
        }
    }

    /// Reads the name whose first letter is at `first`, and returns its end. Nothing before
    /// `taken` can belong to it.
    fn name(&mut self, taken: usize, first: usize) -> usize {
        let bytes = self.text.as_bytes();
        let word_end = self.run(first, Class::Letter);
        let is_sign =
            |byte: Option<&u8>| matches!(byte, Some(b'_' | b'-' | b'.' | b':' | b'+' | b'#'));
        let follows_sign = first > taken && bytes[first - 1].is_ascii_punctuation();
        if !is_sign(bytes.get(word_end)) && !follows_sign {
            self.number(first);
            self.word(first, word_end, false);
            return word_end;
        }

        let before = |at, sign| {
            bytes[taken..at]
                .iter()
                .rev()
                .take_while(|&&b| b == sign)
                .count()
        };
        let start = first - before(first, b'_');
        let dashes = before(start, b'-');
        let is_flag = matches!(dashes, 1 | 2)
            && bytes[start].is_ascii_alphabetic()
            && (start - dashes > taken || taken == 0);
        let mut end = self.identifier_end(start);
        let is_chain = self.next_link(end).is_some();
        while let Some(next) = self.next_link(end) {
            end = self.identifier_end(next);
        }
        let mut signs = ["++", "#"]
            .iter()
            .filter(|sign| bytes[end..].starts_with(sign.as_bytes()));
        let mut whole_end = end + signs.next().map_or(0, |sign| sign.len());
        // `C++17` is a language, where `page#top` and `a++b` are not.
        if bytes.get(whole_end).is_some_and(u8::is_ascii_alphabetic) {
            whole_end = end;
        }
        if is_flag {
            self.emit(start - dashes, end, Kind::Compound, false);
        }
        if start > taken
            && b"$@#.\\%:!".contains(&bytes[start - 1])
            && !bytes[first].is_ascii_digit()
            && stands_apart(self.text, start - 1)
        {
            if is_chain {
                self.emit(start - 1, end, Kind::Sigil, false);
            }
            self.emit(start - 1, self.identifier_end(start), Kind::Sigil, false);
        }
        self.number(start);
        if is_chain || whole_end > end {
            self.emit(start, whole_end, Kind::Compound, false);
        }
        let mut link = Some(start);
        while let Some(from) = link {
            let to = self.identifier_end(from);
            self.identifier(from, to, whole_end > end);
            // A version is also found without its `v`.
            if is_chain && from == start && is_version(&self.text[start..to]) {
                self.emit(start + 1, end, Kind::Compound, false);
            }
            link = self.next_link(to);
        }
        whole_end
    }

    /// The end of the letters, underscores and inner hyphens that start at `at`.
    fn identifier_end(&self, mut at: usize) -> usize {
        loop {
            at = self.run(at, Class::Letter);
            match self.text.as_bytes().get(at) {
                Some(b'_') => at += 1,
                Some(b'-') if self.is(at + 1, Class::Letter) => at += 1,
                _ => return at,
            }
        }
    }

    /// The start of the identifier that a `.` or `::` at `at` leads to.
    fn next_link(&self, at: usize) -> Option<usize> {
        let rest = &self.text.as_bytes()[at..];
        let joint = match rest {
            [b'.', ..] => 1,
            [b':', b':', ..] => 2,
            _ => return None,
        };
        let underscores = rest[joint..].iter().take_while(|&&b| b == b'_').count();
        self.is(at + joint + underscores, Class::Letter)
            .then_some(at + joint)
    }

    fn identifier(&mut self, start: usize, end: usize, part: bool) {
        let part = part || self.text.as_bytes()[start..end].contains(&b'_');
        if self.run(start, Class::Letter) < end {
            self.emit(start, end, Kind::Compound, false);
        }
        let mut at = start;
        while at < end {
            let word_end = self.run(at, Class::Letter);
            if word_end > at {
                self.word(at, word_end, part);
            }
            at = word_end + 1;
        }
    }

    fn word(&mut self, start: usize, end: usize, part: bool) {
        self.emit(start, end, Kind::Word, part);
        let bytes = &self.text.as_bytes()[start..end];
        if bytes.len() > MAX_BYTES
            || bytes[1..].iter().all(u8::is_ascii_lowercase) && !bytes[0].is_ascii_digit()
        {
            return;
        }
        // Letters and digits that keep alternating are a hash, whose pieces mean nothing.
        if bytes
            .windows(2)
            .filter(|pair| is_digit_edge(pair[0], pair[1]))
            .count()
            > 3
        {
            return;
        }
        let mut from = 0;
        for at in 1..=bytes.len() {
            if at == bytes.len() && from > 0 || at < bytes.len() && starts_piece(bytes, at) {
                if from > 0 && at < bytes.len() {
                    self.emit(start + from, end, Kind::Tail, true);
                }
                self.emit(start + from, start + at, Kind::Piece, true);
                from = at;
            }
        }
    }

    fn unspaced(&mut self, mut at: usize) -> usize {
        let end = self.run(at, Class::Unspaced);
        while at < end {
            let next = at + unit_length(&self.text[at..end]);
            self.number(at);
            let kind = if next < end { Kind::Pair } else { Kind::Last };
            self.emit(at, next + unit_length(&self.text[next..end]), kind, false);
            at = next;
        }
        end
    }

    fn emit(&mut self, start: usize, end: usize, kind: Kind, part: bool) {
        let mut end = end.min(start + MAX_BYTES);
        while !self.text.is_char_boundary(end) {
            end -= 1;
        }
        (self.each)(Token {
            text: &self.text[start..end],
            start,
            kind,
            part,
            opens: std::mem::take(&mut self.opens),
        });
    }

    fn run(&self, start: usize, wanted: Class) -> usize {
        let mut rest = self.text[start..].char_indices();
        rest.find(|&(_, c)| class(c) != wanted)
            .map_or(self.text.len(), |(at, _)| start + at)
    }

    fn is(&self, at: usize, wanted: Class) -> bool {
        self.text[at..].starts_with(|c| class(c) == wanted)
    }
}

/// `v2`, as it starts `v2.10.3`.
fn is_version(word: &str) -> bool {
    matches!(word.as_bytes(), [b'v' | b'V', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

fn is_digit_edge(a: u8, b: u8) -> bool {
    a.is_ascii() && b.is_ascii() && a.is_ascii_digit() != b.is_ascii_digit()
}

/// `get|Element`, `HTTP|Server` and `utf|8`, but not `UR|Ls`. Persian parts a word with a non-joiner.
fn starts_piece(bytes: &[u8], at: usize) -> bool {
    let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    let is_plural = bytes.get(at + 1) == Some(&b's') && !is_lower(at + 2);
    let ends_acronym = bytes[at - 1].is_ascii_uppercase() && is_lower(at + 1) && !is_plural;
    is_digit_edge(bytes[at - 1], bytes[at])
        || bytes[..at].ends_with("\u{200c}".as_bytes())
        || (bytes[at].is_ascii_uppercase() && (is_lower(at - 1) || ends_acronym))
}

#[cfg(test)]
mod tests;
