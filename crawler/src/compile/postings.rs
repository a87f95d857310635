//! The postings of a run of pages, as they are gathered: a few bytes each, under the word as it is
//! written, so that a word is folded once and not at each occurrence.

use rustc_hash::FxHashMap;
use sitedig_index::format::{Evidence, Posting, codec};
use sitedig_index::text::{Alphabet, Form, Kind, Omissions, Token, fold};

use super::languages::Stemmers;

pub(super) struct List {
    pub term: Box<str>,
    pub form: Form,
    /// Where it is not the term.
    written: Option<Box<str>>,
    pub kind: Kind,
    /// Of the pages that have it.
    pub stemmers: Stemmers,
    pub length: u32,
    /// A step in pages, a passage and evidence, for each posting.
    bytes: Vec<u8>,
    last_page: u32,
    /// Its place among the open postings, plus one, or 0.
    open: u32,
}

impl List {
    /// A term with no postings.
    pub fn bare(term: String) -> Self {
        Self {
            form: Form::of(&term, &term, false),
            term: term.into(),
            written: None,
            kind: Kind::Compound,
            stemmers: 0,
            length: 0,
            bytes: Vec::new(),
            last_page: 0,
            open: 0,
        }
    }

    /// The same postings, for a part of this word.
    pub fn for_part(&self, part: &str) -> Self {
        Self {
            form: Form::of(part, part, true),
            kind: Kind::Tail,
            stemmers: self.stemmers,
            length: self.length,
            bytes: self.bytes.clone(),
            ..Self::bare(part.to_owned())
        }
    }

    pub fn written(&self) -> &str {
        self.written.as_ref().unwrap_or(&self.term)
    }

    pub fn postings(&self) -> impl Iterator<Item = Posting> {
        let (mut bytes, mut page) = (&self.bytes[..], 0);
        (0..self.length).map_while(move |_| {
            let (step, passage, evidence): (u32, u32, u16) = codec::take(&mut bytes)?;
            page += step;
            Some(Posting {
                page,
                passage,
                evidence,
            })
        })
    }
}

pub(super) struct Postings<'a> {
    omissions: &'a Omissions,
    alphabet: &'a Alphabet,
    lists: Vec<List>,
    /// The list of each word as it is written, on its own and as a part. `None` where it is omitted.
    numbers: [FxHashMap<Box<str>, Option<u32>>; 2],
    /// Of the passage that is being read.
    open: Vec<(u32, Evidence)>,
}

impl<'a> Postings<'a> {
    pub fn new(omissions: &'a Omissions, alphabet: &'a Alphabet) -> Self {
        Self {
            omissions,
            alphabet,
            lists: Vec::new(),
            numbers: Default::default(),
            open: Vec::new(),
        }
    }

    pub fn add(&mut self, token: &Token, evidence: Evidence) {
        let token = &Token {
            text: &token.spelling(),
            ..*token
        };
        let known = self.numbers[usize::from(token.part)]
            .get(token.text)
            .copied();
        let Some(number) = known.unwrap_or_else(|| self.new_list(token)) else {
            return;
        };
        let list = &mut self.lists[number as usize];
        if list.open == 0 {
            self.open.push((number, evidence));
            list.open = self.open.len() as u32;
        } else {
            self.open[list.open as usize - 1].1.add(evidence);
        }
    }

    /// Passages come in ascending order.
    pub fn close_passage(&mut self, page: u32, passage: u32, stemmers: Stemmers) {
        for (number, evidence) in self.open.drain(..) {
            let list = &mut self.lists[number as usize];
            codec::append(
                &mut list.bytes,
                (page - list.last_page, passage, evidence.pack()),
            );
            list.length += 1;
            list.stemmers |= stemmers;
            (list.last_page, list.open) = (page, 0);
        }
    }

    pub fn finish(mut self) -> Vec<List> {
        for list in &mut self.lists {
            list.bytes.shrink_to_fit();
        }
        self.lists
    }

    fn new_list(&mut self, token: &Token) -> Option<u32> {
        let term = fold(token.text);
        let number = (!term.is_empty() && !self.omissions.covers(&term)).then(|| {
            let term = self.alphabet.unify(&term);
            self.lists.push(List {
                form: Form::of(token.text, &term, token.part),
                written: (token.text != term).then(|| token.text.into()),
                // Which of two kinds came first would depend on how the pages are shared out.
                kind: match token.kind {
                    Kind::Piece | Kind::Tail | Kind::Number => Kind::Word,
                    Kind::Sigil | Kind::Symbol => Kind::Compound,
                    kind => kind,
                },
                ..List::bare(term)
            });
            self.lists.len() as u32 - 1
        });
        self.numbers[usize::from(token.part)].insert(token.text.into(), number);
        number
    }
}
