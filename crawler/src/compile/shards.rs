//! Cuts the vocabulary into shards, and writes them.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use sitedig_index::format::{Digest, Posting, ShardFile, Term};
use sitedig_index::text::{Form, shared_length};
use xxhash_rust::xxh3::xxh3_64;

use super::anchor_text::AnchorText;
use super::layout::Layout;
use super::vocabulary::Draft;
use super::writer::Writer;

pub(super) struct Shards {
    pub starts: Vec<String>,
    pub digests: Vec<Digest>,
    /// Every term but the compounds, in order.
    pub words: Vec<Word>,
}

pub(super) struct Word {
    pub term: String,
    pub spelling: String,
    pub pages: u32,
}

/// For each stem, the terms that a scan from it does not reach.
type Strays<'a> = BTreeMap<&'a str, Vec<String>>;

pub(super) fn write(
    terms: &[Draft],
    anchor_text: &AnchorText,
    layout: &Layout,
    writer: &Writer,
) -> Result<Shards> {
    let places = places(terms);
    let mut bytes = layout.shard_bytes;
    let lengths = loop {
        let lengths = cut(&places, bytes);
        if lengths.len() <= layout.max_shards {
            break lengths;
        }
        bytes += bytes / 2;
    };
    let mut shards: Vec<(String, &[Draft])> = Vec::new();
    let mut at = 0;
    for length in lengths {
        let start = if at == 0 { "" } else { places[at].start };
        shards.push((start.to_owned(), &terms[at..at + length]));
        at += length;
    }
    drop(places);

    let mut strays = vec![Strays::new(); shards.len()];
    for (number, (_, terms)) in shards.iter().enumerate() {
        for term in *terms {
            for stem in &term.stems {
                let home = shards.partition_point(|(start, _)| start <= stem) - 1;
                if home != number || !term.text.starts_with(stem) {
                    strays[home]
                        .entry(stem)
                        .or_default()
                        .push(term.text.to_owned());
                }
            }
        }
    }

    let written = shards.par_iter().zip(&strays).map(|((_, terms), strays)| {
        let (file, words) = build(terms, strays, anchor_text);
        Ok((writer.shard(&file)?, words))
    });
    let (digests, words): (Vec<_>, Vec<_>) = written.collect::<Result<_>>()?;
    Ok(Shards {
        starts: shards.into_iter().map(|(start, _)| start).collect(),
        digests,
        words: words.into_iter().flatten().collect(),
    })
}

/// The place before a term, where a shard may start.
struct Place<'a> {
    /// Of the term.
    bytes: usize,
    /// The shortest text that sorts after the term before, and not after this one.
    start: &'a str,
    /// Lower is better: the bytes that the neighbours share, and then a hash.
    rank: (usize, u64),
}

fn places<'a>(terms: &[Draft<'a>]) -> Vec<Place<'a>> {
    let places = terms.par_iter().enumerate().map(|(at, term)| {
        let before = at.checked_sub(1).map_or("", |before| terms[before].text);
        let shared = shared_length(before, term.text);
        let next = term.text[shared..].chars().next();
        let start = &term.text[..shared + next.map_or(0, char::len_utf8)];
        Place {
            bytes: term.bytes(),
            start,
            rank: (shared, xxh3_64(start.as_bytes())),
        }
    });
    places.collect()
}

/// Halves the terms until each part is small enough, and gives the parts' lengths. Of the places near
/// the middle it takes the one where neighbours share least, so a word's completions and forms stay
/// together, and an edit seldom moves a cut.
fn cut(places: &[Place], max_bytes: usize) -> Vec<usize> {
    let total: usize = places.iter().map(|place| place.bytes).sum();
    if total <= max_bytes || places.len() < 2 {
        return vec![places.len()];
    }
    let mut before = 0;
    let best = (1..places.len()).map(|at| {
        before += places[at - 1].bytes;
        let off_centre = before.abs_diff(total / 2).saturating_sub(total / 4);
        (off_centre, places[at].rank, at)
    });
    let (.., at) = best.min().expect("there are two terms");
    [cut(&places[..at], max_bytes), cut(&places[at..], max_bytes)].concat()
}

fn build(drafts: &[Draft], strays: &Strays, anchor_text: &AnchorText) -> (ShardFile, Vec<Word>) {
    let bare = |text| Term {
        text,
        stems: &[],
        strays: &[],
        lists: Vec::new(),
    };
    let mut terms: BTreeMap<&str, Term> = BTreeMap::new();
    let mut words = Vec::new();
    for draft in drafts {
        let mut lists = draft.postings();
        anchor_text.apply(draft.text, &mut lists);
        if let Some(spelling) = draft.spelling() {
            words.push(Word {
                term: draft.text.to_owned(),
                spelling,
                pages: count_pages(&lists),
            });
        }
        terms.insert(
            draft.text,
            Term {
                stems: &draft.stems,
                lists,
                ..bare(draft.text)
            },
        );
    }
    for (stem, strays) in strays {
        terms.entry(stem).or_insert_with(|| bare(stem)).strays = strays;
    }
    (ShardFile::new(terms.into_values()), words)
}

fn count_pages(lists: &[(Form, Vec<Posting>)]) -> u32 {
    let mut pages: Vec<u32> = lists
        .iter()
        .flat_map(|(_, list)| list)
        .map(|posting| posting.page)
        .collect();
    pages.dedup();
    pages.sort_unstable();
    pages.dedup();
    pages.len() as u32
}
