//! A page's main content, in sections.
//!
//! [`walk`] turns the tree into a flat list of [`Piece`]s, leaving out landmarks that are not
//! content and what [`menus`] knows for navigation. [`place`] notes where each piece stands, for
//! [`crate::content`] to judge, and [`outline`] groups the pieces under their headings.

mod cards;
mod code;
mod findings;
mod line;
mod menus;
mod outline;
mod place;
mod role;
mod walk;

use std::ops::Range;

use scraper::Html;

pub use self::findings::Findings;
use self::walk::{Reach, Walk};
use super::Rules;
use super::links::Links;
use super::scan::Scan;
use crate::extract::text::{MAX_TITLE, start_of, title_cuts};
use crate::model::document::{Block, Card, Section, SectionKind};

pub struct Body {
    pub sections: Vec<Section>,
    /// The page's own heading, where it may be shown.
    pub heading: Option<String>,
    pub cards: Vec<Card>,
    pub listed: Vec<String>,
    pub findings: Findings,
    /// The bytes of all letters that were read, those of dropped menus included.
    pub letters: usize,
}

/// A heading, a term or a block of text.
#[derive(Default)]
struct Piece {
    /// [`SectionKind::Plain`] for a block.
    kind: SectionKind,
    /// A heading's level, or [`TERM_RANK`] plus the number of definition lists around the piece.
    rank: usize,
    block: Block,
    anchor: Option<String>,
    ids: Vec<String>,
    /// True for a heading that may be the page's own: an `<h1>`, or one that the title repeats.
    names_page: bool,
    /// The bytes of its letters, which measure text alike in every script.
    letters: usize,
    /// How many of those bytes are within links.
    linked: usize,
    links: usize,
    /// Where a link in or around a heading leads, and its letters.
    teases: Option<(String, usize)>,
    /// For a heading: the pieces of the element that it heads, and where that element's links lead.
    card: Option<(Range<usize>, Vec<String>)>,
    /// That element is an article or a list's item.
    heads_item: bool,
    /// Of the first `<time>` in it.
    date: Option<String>,
    /// True where an `<hr>` stands before it.
    follows_rule: bool,
    setting: Setting,
}

const TERM_RANK: usize = 7;

/// What a piece inherits from the elements around it.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
struct Setting {
    /// False outside the part of the page that is read.
    reading: bool,
    /// Within the content that the owner named.
    named: bool,
    /// Within `<main>` or `<article>`.
    inner: bool,
    /// Within a part of the text that may have a `<header>` or `<footer>` of its own.
    sectioned: bool,
    hidden: bool,
    code: bool,
    weight: Option<f32>,
    /// The nearest element that only groups others, such as a `<div>`. Zero for none.
    wrapper: usize,
    /// The nearest element that calls itself a sidebar, a footer or the like. Zero for none.
    margin: usize,
}

pub fn read<'a>(
    html: &'a Html,
    scan: &Scan<'a>,
    title: &str,
    rules: &Rules,
    links: &mut Links,
) -> Body {
    let title = Title::new(title);
    let mut walk = |reach: Reach| Walk::new(scan, &title, rules, links, reach).run(html);
    let mut reach = Reach {
        only_main: scan.has_main,
        spared: None,
    };
    let mut read = walk(reach);
    // Some templates leave `<main>` empty, and put the content beside it.
    if scan.named.is_empty() && reach.only_main && read.letters == 0 {
        reach.only_main = false;
        read = walk(reach);
    }
    // Others put the page's heading and its first lines in a banner, or never close their `<nav>`.
    if scan.named.is_empty() && !read.pieces.iter().any(|piece| piece.names_page) {
        let heading = scan
            .first_h1
            .filter(|heading| title.repeats(&heading.text(rules)));
        let landmark =
            heading.and_then(|heading| heading.lineage().filter(role::is_landmark).last());
        if let Some(landmark) = landmark {
            read = walk(Reach {
                spared: Some(landmark.node.id()),
                ..reach
            });
        }
    }
    let mut pieces = read.pieces;
    let cards = cards::number(&mut pieces);
    menus::drop_labels(&mut pieces);
    let own_heading = place::assign(&mut pieces);
    let findings = Findings::new(&pieces, own_heading, read.first_date, read.pictures);
    let heading = own_heading
        .map(|at| &pieces[at].block)
        .filter(|block| !block.hidden)
        .map(|block| block.text.clone());
    Body {
        heading,
        sections: outline::sections(pieces),
        cards,
        listed: read.listed,
        findings,
        letters: read.letters,
    }
}

/// A title, and each way to read it without a site's name, as letters and digits in lower case.
struct Title(Vec<String>);

impl Title {
    fn new(title: &str) -> Self {
        let title = start_of(title, 4 * MAX_TITLE);
        let parts = title_cuts(title).into_iter().flat_map(<[&str; 2]>::from);
        Self(
            parts
                .chain([title])
                .map(bare)
                .filter(|part| !part.is_empty())
                .collect(),
        )
    }

    fn repeats(&self, heading: &str) -> bool {
        self.0.contains(&bare(heading))
    }
}

fn bare(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
