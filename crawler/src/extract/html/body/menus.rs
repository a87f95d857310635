//! Knows navigation by its shape, where no landmark names it.
//!
//! A link's words are found on the page that it leads to, so dropping a list of links within the
//! site loses nothing. Links to other sites and to downloads stay, unless they are in a menu.

use std::ops::Sub;

use rustc_hash::FxHashMap;

use super::Piece;
use super::role::Role;
use crate::extract::html::names::Names;
use crate::model::document::SectionKind;

/// Bytes of letters up to which a text is a label, such as "On this page", and not a sentence.
pub const LABEL: usize = 40;

/// A link with more letters is a teaser with text of its own.
pub const MAX_LINK_LETTERS: usize = 160;

/// A bar with "previous" and "next" may also give the titles of four or five pages.
const MAX_PAGER_LETTERS: usize = 500;

/// Running totals over the page so far. Subtracting those at an element's start from those at its
/// end gives what it holds, with no second pass over its children.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub letters: usize,
    /// Letters in links, and in those that lead to a page of the site.
    pub linked: usize,
    pub linked_to_pages: usize,
    pub links: usize,
    pub links_to_pages: usize,
    /// Links to the previous or the next page.
    pub pagers: usize,
    pub headings: usize,
    /// Headings that may be the page's own. What holds one is no menu.
    pub page_headings: usize,
    /// Pieces with no link.
    pub unlinked: usize,
    /// Pieces with a sentence outside their links, and those of them that have no link at all.
    pub prose: usize,
    pub unlinked_prose: usize,
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, start: Self) -> Self {
        Self {
            letters: self.letters - start.letters,
            linked: self.linked - start.linked,
            linked_to_pages: self.linked_to_pages - start.linked_to_pages,
            links: self.links - start.links,
            links_to_pages: self.links_to_pages - start.links_to_pages,
            pagers: self.pagers - start.pagers,
            headings: self.headings - start.headings,
            page_headings: self.page_headings - start.page_headings,
            unlinked: self.unlinked - start.unlinked,
            prose: self.prose - start.prose,
            unlinked_prose: self.unlinked_prose - start.unlinked_prose,
        }
    }
}

impl Tally {
    pub fn count(&mut self, piece: &Piece) {
        let is_prose = piece.letters.saturating_sub(piece.linked) > LABEL;
        self.headings += usize::from(matches!(piece.kind, SectionKind::Heading(_)));
        self.page_headings += usize::from(piece.names_page);
        self.unlinked += usize::from(piece.links == 0);
        self.prose += usize::from(is_prose);
        self.unlinked_prose += usize::from(is_prose && piece.links == 0);
    }

    /// The totals once the text since `start` is dropped. Its links still count, so that a list
    /// whose inner lists are gone is still a menu.
    pub fn without_text_since(self, start: Self) -> Self {
        Self {
            links: self.links,
            links_to_pages: self.links_to_pages,
            ..start
        }
    }
}

/// Whether an element that has just ended is navigation, judged by what it `held`.
pub fn is_menu(role: Role, names: Names, held: Tally) -> bool {
    if held.links_to_pages == 0 || held.page_headings > 0 {
        return false;
    }
    let is_named = names.has(Names::MENU) || names.has(Names::BREADCRUMB);
    let unlinked_letters = held.letters.saturating_sub(held.linked);
    let only_links =
        is_all_link(held.linked_to_pages, held.letters) && held.unlinked + held.prose == 0;
    let is_pager = held.pagers > 0 && held.headings == 0 && held.letters <= MAX_PAGER_LETTERS;
    let is_contents = names.has(Names::CONTENTS) && held.unlinked_prose == 0 && held.unlinked <= 2;
    let is_list = match role {
        Role::List => only_links && held.links_to_pages >= 3 || is_pager && held.prose == 0,
        Role::Wrapper | Role::Block => only_links && held.links_to_pages >= 4,
        _ => false,
    };
    is_list
        || is_contents
        || is_named && is_pager
        || is_named
            && held.prose == 0
            && held.links > held.headings
            && unlinked_letters <= held.linked.max(LABEL)
}

/// Drops the likes of "Back to top" and "Source": a short link that stands before many headings.
pub fn drop_labels(pieces: &mut Vec<Piece>) {
    const MIN_REPEATS: usize = 4;
    let label = |pair: &[Piece]| {
        let [piece, next] = pair else { return None };
        let is_label = piece.kind == SectionKind::Plain
            && next.kind != SectionKind::Plain
            && !piece.setting.named
            && (1..=LABEL / 2).contains(&piece.letters)
            && piece.linked * 2 >= piece.letters;
        is_label.then(|| piece.block.text.replace(|c: char| !c.is_alphabetic(), ""))
    };
    let mut places: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, pair) in pieces.windows(2).enumerate() {
        if let Some(label) = label(pair) {
            places.entry(label).or_default().push(index);
        }
    }
    for index in places
        .into_values()
        .filter(|all| all.len() >= MIN_REPEATS)
        .flatten()
    {
        let dropped = std::mem::take(&mut pieces[index]);
        pieces[index + 1].ids.extend(dropped.ids);
    }
    pieces.retain(|piece| !piece.block.text.is_empty());
}

/// Whether text of so many letters is all link, give or take a sign or a number.
pub fn is_all_link(linked: usize, letters: usize) -> bool {
    linked * 10 >= letters * 9
}
