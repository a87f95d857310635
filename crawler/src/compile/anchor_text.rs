//! Anchor text: the text of links, which says what others take a page or a section to be about.
//!
//! It only strengthens words that the page itself has. So "click here" finds no page, and every
//! result has its words somewhere that the reader can see.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use sitedig_index::format::{Evidence, Posting};
use sitedig_index::text::{Alphabet, Form, Kind, fold, tokenize};
use xxhash_rust::xxh3::xxh3_64;

use super::bits;
use super::passages::Cut;
use crate::content::Targets;
use crate::model::document::Document;

/// A longer link is a whole teaser.
const MAX_TEXT_BYTES: usize = 120;

/// The passage in which each `id` of a page is, by ascending hash.
pub(super) struct Fragments(Vec<(u32, u32)>);

impl Fragments {
    pub fn new(cuts: &[Cut]) -> Self {
        let sections = cuts.iter().zip(0..).filter(|(cut, _)| cut.opens);
        let ids = sections
            .flat_map(|(cut, passage)| cut.section.ids.iter().map(move |id| (hash(id), passage)));
        let mut fragments: Vec<_> = ids.collect();
        fragments.sort_unstable();
        fragments.shrink_to_fit();
        Self(fragments)
    }

    fn passage(&self, hash: u32) -> u32 {
        let first = self.0.get(self.0.partition_point(|&(own, _)| own < hash));
        first
            .filter(|&&(own, _)| own == hash)
            .map_or(0, |&(_, passage)| passage)
    }
}

fn hash(id: &str) -> u32 {
    xxh3_64(id.as_bytes()) as u32
}

/// The number of pages that have each link: its page, the hash of its fragment, and its text.
#[derive(Default)]
pub(super) struct Links(FxHashMap<(u32, u32, Box<str>), u32>);

impl Links {
    /// Returns the other pages that this one links to.
    pub fn add(&mut self, from: u32, document: &Document, targets: &Targets) -> Vec<u32> {
        let blocks = document.sections.iter().flat_map(|section| &section.blocks);
        let own = blocks
            .flat_map(|block| &block.citations)
            .filter(|link| link.text.len() <= MAX_TEXT_BYTES);
        let links = own.filter_map(|link| {
            let fragment = hash(link.fragment.as_deref().unwrap_or(""));
            Some((targets.page(&link.target)?, fragment, link.text.as_str()))
        });
        let teasers = document.sections.iter().filter_map(|section| {
            let page = targets.page(section.teases.as_ref()?)?;
            Some((page, hash(""), section.heading.as_str()))
        });
        let cards = document.cards.iter().filter_map(|card| {
            Some((
                targets.page(card.leads.first()?)?,
                hash(""),
                card.name.as_str(),
            ))
        });
        let mut pages = Vec::new();
        for (page, fragment, text) in links.chain(teasers).chain(cards).collect::<FxHashSet<_>>() {
            *self.0.entry((page, fragment, text.into())).or_default() += 1;
            pages.extend((page != from).then_some(page));
        }
        pages.sort_unstable();
        pages.dedup();
        pages.shrink_to_fit();
        pages
    }

    pub fn join(&mut self, other: Self) {
        for (link, count) in other.0 {
            *self.0.entry(link).or_default() += count;
        }
    }
}

/// Whether the term is only a part of the link's word, and the page and passage that it leads to.
type Place = (bool, u32, u32);

/// For each term, the places that links with it lead to, and how often.
pub(super) struct AnchorText(FxHashMap<String, Vec<(Place, u32)>>);

impl AnchorText {
    /// `pages` has the fragments of each page.
    pub fn new(links: Links, pages: &[&Fragments], alphabet: &Alphabet) -> Self {
        let mut terms: FxHashMap<String, Vec<_>> = FxHashMap::default();
        for ((page, fragment, text), count) in links.0 {
            let passage = pages[page as usize].passage(fragment);
            tokenize(&text, &mut |token| {
                if !matches!(token.kind, Kind::Piece | Kind::Tail) {
                    terms
                        .entry(alphabet.unify(&fold(token.text)))
                        .or_default()
                        .push(((token.part, page, passage), count));
                }
            });
        }
        Self(terms)
    }

    /// Adds them to the postings of a term.
    pub fn apply(&self, term: &str, lists: &mut [(Form, Vec<Posting>)]) {
        let mut counts: BTreeMap<_, u32> = BTreeMap::new();
        for &(place, count) in self.0.get(term).into_iter().flatten() {
            *counts.entry(place).or_default() += count;
        }
        let mut added = Vec::new();
        for ((part, page, passage), count) in counts {
            let linked = Evidence {
                anchor_text: bits(count),
                ..Evidence::default()
            };
            let mut elsewhere = None;
            let mut is_found = false;
            for (number, (_, list)) in lists
                .iter_mut()
                .enumerate()
                .filter(|(_, (form, _))| form.is_part() == part)
            {
                match list.binary_search_by_key(&(page, passage), |posting| {
                    (posting.page, posting.passage)
                }) {
                    Ok(at) => {
                        list[at].add(linked);
                        is_found = true;
                    }
                    Err(at)
                        if list[at.saturating_sub(1)..]
                            .iter()
                            .take(2)
                            .any(|near| near.page == page) =>
                    {
                        elsewhere = elsewhere.or(Some(number));
                    }
                    Err(_) => {}
                }
            }
            if let Some(number) = elsewhere.filter(|_| !is_found) {
                added.push((
                    number,
                    Posting {
                        page,
                        passage,
                        evidence: linked.pack(),
                    },
                ));
            }
        }
        for &(number, posting) in &added {
            lists[number].1.push(posting);
        }
        for (_, list) in lists.iter_mut().filter(|_| !added.is_empty()) {
            list.sort();
        }
    }
}
