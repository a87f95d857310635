//! Groups pieces into sections, and gives each section an anchor.

use rustc_hash::FxHashSet;

use super::menus::is_all_link;
use super::{Piece, TERM_RANK};
use crate::model::document::{Section, SectionKind};

pub fn sections(pieces: Vec<Piece>) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    // The headings and terms that hold the current piece, each as its rank and its section.
    let mut holders: Vec<(usize, usize)> = Vec::new();
    // A browser scrolls to the first element with an id, so a second one is no anchor.
    let mut used = FxHashSet::default();
    let mut pieces = pieces.into_iter().peekable();
    while let Some(mut piece) = pieces.next() {
        let is_block = piece.kind == SectionKind::Plain;
        let ends = |(rank, _): &mut (usize, usize)| {
            if is_block {
                *rank > piece.rank.max(TERM_RANK)
            } else {
                *rank >= piece.rank
            }
        };
        let mut resumes = sections.is_empty();
        while holders.pop_if(ends).is_some() {
            resumes = true;
        }
        let inherited = || {
            holders
                .last()
                .and_then(|(_, index)| sections[*index].anchor.clone())
        };
        if is_block {
            if resumes {
                let anchor = inherited();
                sections.push(Section {
                    anchor,
                    place: piece.block.place,
                    ..Section::default()
                });
            }
            let section = sections
                .last_mut()
                .expect("one was just made, if there was none");
            section.ids.append(&mut piece.ids);
            section.blocks.push(piece.block);
            continue;
        }
        let below = || {
            pieces
                .peek()
                .filter(|next| next.kind == SectionKind::Plain && !next.block.hidden)?
                .ids
                .first()
                .cloned()
        };
        let own = piece
            .anchor
            .take()
            .or_else(below)
            .filter(|id| used.insert(id.clone()) && !piece.block.hidden);
        let anchor = own.clone().or_else(inherited);
        // In `<section id=a><p>Chapter 2</p><h2>`, the id was met before the heading and so was
        // filed under the section before. It moves to the section whose anchor it is.
        if let (Some(id), Some(previous)) = (own, sections.last_mut())
            && let Some(index) = previous.ids.iter().rposition(|other| *other == id)
        {
            piece.ids.push(previous.ids.remove(index));
        }
        holders.push((piece.rank, sections.len()));
        let teases = piece
            .teases
            .filter(|(_, linked)| is_all_link(*linked, piece.letters));
        sections.push(Section {
            kind: piece.kind,
            teases: teases.map(|(target, _)| target),
            heading: piece.block.text,
            heading_hidden: piece.block.hidden,
            anchor,
            ids: piece.ids,
            place: piece.block.place,
            card: piece.block.card,
            blocks: Vec::new(),
        });
    }
    sections
}
