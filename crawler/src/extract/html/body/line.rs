//! The piece that is being read, and the ids that will belong to it.

use std::mem::take;
use std::ops::Range;

use super::Piece;
use super::menus::is_all_link;
use crate::extract::text::Text;
use crate::model::document::SectionKind;

/// A longer heading is a paragraph in disguise, or a tag that was never closed. Signatures are
/// the longest real ones.
const MAX_HEADING_BYTES: usize = 600;
const MAX_FIELD_BYTES: usize = 24;

#[derive(Default)]
pub struct Line<'a> {
    pub text: Text,
    pub piece: Piece,
    /// Tells an inline element whether the piece that it began in is still the one being read.
    pub number: usize,
    /// Set while a heading or a term is being read.
    pub heading: Option<Heading<'a>>,
    /// The parts of `text` in bold or italics. One that cuts a word, as in `un<b>usual</b>`, is
    /// dropped when the line is finished.
    pub stresses: Vec<Range<usize>>,
    ids: Vec<&'a str>,
    /// How many of `ids` have text after them in this line. The others, such as that of an empty
    /// `<a name>` at a paragraph's end, belong to the next piece.
    settled: usize,
}

/// Generators put a heading's id on it, in it, around it or before it.
pub struct Heading<'a> {
    pub kind: SectionKind,
    pub rank: usize,
    /// How many of the line's ids came before the heading.
    pub earlier_ids: usize,
    /// The id of the nearest element that starts with this heading, give or take a label.
    pub around: Option<&'a str>,
    /// Where the heading's link to itself leads.
    pub permalink: Option<&'a str>,
    /// True where a wiki's link to edit the section was left out of it.
    pub had_edit_link: bool,
}

impl<'a> Line<'a> {
    pub fn push(&mut self, text: &str) -> usize {
        let length = self.text.len();
        let letters = self.text.push(text);
        self.piece.letters += letters;
        if self.text.len() > length {
            self.settled = self.ids.len();
        }
        letters
    }

    pub fn add_id(&mut self, id: &'a str) {
        if self.ids.last() != Some(&id) {
            self.ids.push(id);
        }
    }

    pub fn id_count(&self) -> usize {
        self.ids.len()
    }

    /// Within a heading, notes whether a link leads to that heading itself.
    pub fn note_permalink(&mut self, fragment: &str) -> bool {
        let Some(heading) = &mut self.heading else {
            return false;
        };
        let near = self.ids.iter().rev().take(8).copied().chain(heading.around);
        let own = near.into_iter().find(|id| *id == fragment);
        heading.permalink = heading.permalink.or(own);
        own.is_some()
    }

    /// `None` where there is no text. The ids then wait for the next piece.
    pub fn finish(&mut self) -> Option<Piece> {
        let heading = self.heading.take();
        if self.text.is_empty() {
            return None;
        }
        self.number += 1;
        let mut piece = take(&mut self.piece);
        let text = &self.text;
        let whole = (self.stresses.drain(..))
            .filter(|span| !text.splits_word(span.start) && !text.splits_word(span.end));
        piece.block.stressed = whole.map(|span| text.part(span)).collect();
        piece.block.text = self.text.take();
        if heading
            .as_ref()
            .is_some_and(|heading| heading.had_edit_link)
        {
            // The brackets of `[edit]` stand outside its link.
            let text = &mut piece.block.text;
            *text = text.trim_matches(['[', ']', '|', ' ']).to_owned();
        }
        if let Some(heading) = heading.filter(|heading| starts_section(heading, &piece)) {
            let (before, within) = self.ids.split_at(heading.earlier_ids);
            let around = heading
                .around
                .filter(|id| before.is_empty() || before.contains(id));
            let id = heading
                .permalink
                .or(within.first().copied())
                .or(around)
                .or(before.last().copied());
            piece.anchor = id.map(str::to_owned);
            (piece.kind, piece.rank) = (heading.kind, heading.rank);
            self.settled = self.ids.len();
        }
        piece.ids = self
            .ids
            .drain(..take(&mut self.settled))
            .map(str::to_owned)
            .collect();
        (!piece.block.text.is_empty()).then_some(piece)
    }
}

/// A term that is all link is defined elsewhere, and neither a footnote's `[1]` nor
/// `Returns:` defines anything.
fn starts_section(heading: &Heading, piece: &Piece) -> bool {
    let text = &piece.block.text;
    let is_label = || {
        let is_link = piece.links == 1 && is_all_link(piece.linked, piece.letters);
        let is_number = piece.letters == 0
            && text.contains(|c: char| c.is_ascii_digit())
            && text.starts_with('[');
        let is_field =
            heading.permalink.is_none() && text.len() <= MAX_FIELD_BYTES && text.ends_with(':');
        is_link || is_number || is_field
    };
    text.len() <= MAX_HEADING_BYTES && !(heading.kind == SectionKind::Term && is_label())
}
