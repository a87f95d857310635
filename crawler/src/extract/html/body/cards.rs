//! Finds the parts of a page that are shaped like teasers. Only the whole site shows which are.

use std::ops::Range;

use super::Piece;
use crate::model::document::{Card, SectionKind};

/// A card has its heading among this many first pieces.
pub const CARD_PIECES: usize = 4;
/// Its picture, its heading and its "Read more" lead to one page. Its tags and its author lead to others.
pub const MAX_LEADS: usize = 6;
/// A line in a list of posts has no more letters than this beside its link: a date, or a price.
const LINE_LETTERS: usize = 40;

/// Tells each piece which card it is in. A card within another wins.
pub fn number(pieces: &mut [Piece]) -> Vec<Card> {
    let mut cards = Vec::new();
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for piece in pieces.iter_mut().filter(|piece| !piece.block.hidden) {
        if let Some((range, leads)) = piece.card.take() {
            cards.push(Card {
                name: piece.block.text.clone(),
                leads,
                has_heading: true,
            });
            ranges.push(range);
        }
    }
    let (mut next, mut open) = (0, Vec::new());
    for (at, piece) in pieces.iter_mut().enumerate() {
        while ranges.get(next).is_some_and(|range| range.start <= at) {
            open.push(next);
            next += 1;
        }
        while open.pop_if(|card| ranges[*card].end <= at).is_some() {}
        let around = open.last().map(|card| card + 1);
        let line = line(piece).filter(|_| around.is_none());
        let own = line.map(|card| {
            cards.push(card);
            cards.len()
        });
        piece.block.card = around.or(own).unwrap_or(0) as u32;
    }
    cards
}

fn line(piece: &Piece) -> Option<Card> {
    let [link] = &piece.block.citations[..] else {
        return None;
    };
    let is_line = piece.kind == SectionKind::Plain
        && link.fragment.is_none()
        && piece.letters.saturating_sub(piece.linked) <= LINE_LETTERS
        && piece.block.text.contains(|c: char| c.is_ascii_digit());
    is_line.then(|| Card {
        name: link.text.clone(),
        leads: vec![link.target.clone()],
        has_heading: false,
    })
}
