//! Reads the tree in order, with a stack of its own: a page may be nested thousands deep.

mod enter;
mod leave;

use ego_tree::NodeId;
use scraper::{Html, Node};

use super::line::Line;
use super::menus::Tally;
use super::role::Role;
use super::{Piece, Setting, TERM_RANK, Title};
use crate::extract::html::Rules;
use crate::extract::html::element::Element;
use crate::extract::html::links::Links;
use crate::extract::html::names::Names;
use crate::extract::html::scan::Scan;
use crate::model::document::SectionKind;

/// A piece takes 250 bytes before any text. Past this many, short blocks run together.
const MANY_PIECES: usize = 200_000;
/// Past this many, headings do too.
const MOST_PIECES: usize = 220_000;
const SHORT_BLOCK_BYTES: usize = 1000;

/// Which part of a page is read, where its owner has not named one.
#[derive(Clone, Copy)]
pub struct Reach {
    pub only_main: bool,
    /// A banner or a `<nav>` that is read all the same, because it holds the page's heading.
    pub spared: Option<NodeId>,
}

#[derive(Default)]
pub struct Read {
    pub pieces: Vec<Piece>,
    pub first_date: Option<String>,
    pub pictures: Vec<String>,
    /// Where the menus within the content lead.
    pub listed: Vec<String>,
    pub letters: usize,
}

pub struct Walk<'a, 'w, 'l> {
    scan: &'w Scan<'a>,
    title: &'w Title,
    rules: &'w Rules,
    links: &'w mut Links<'l>,
    reach: Reach,
    open: Vec<Open<'a>>,
    /// Numbers the elements, from 1.
    entered: usize,
    setting: Setting,
    line: Line<'a>,
    tally: Tally,
    /// The open elements that hold terms.
    term_lists: usize,
    /// The links so far that could be a teaser's: those that are more than a word in a sentence.
    leads: Vec<&'a str>,
    read: Read,
}

/// An element, and how things stood at its start.
struct Open<'a> {
    element: Element<'a>,
    role: Role,
    names: Names,
    setting: Setting,
    tally: Tally,
    pieces: usize,
    leads: usize,
    line: usize,
    offset: usize,
    holds_terms: bool,
}

impl<'a, 'w, 'l> Walk<'a, 'w, 'l> {
    pub fn new(
        scan: &'w Scan<'a>,
        title: &'w Title,
        rules: &'w Rules,
        links: &'w mut Links<'l>,
        reach: Reach,
    ) -> Self {
        Self {
            scan,
            title,
            rules,
            links,
            reach,
            open: Vec::new(),
            entered: 0,
            setting: Setting {
                reading: scan.named.is_empty() && !reach.only_main,
                ..Setting::default()
            },
            line: Line::default(),
            tally: Tally::default(),
            term_lists: 0,
            leads: Vec::new(),
            read: Read::default(),
        }
    }

    pub fn run(mut self, html: &'a Html) -> Read {
        let mut next = html.tree.root().first_child();
        loop {
            if let Some(node) = next {
                let entered = Element::of(node).is_some_and(|element| self.enter(element));
                if let Node::Text(text) = node.value() {
                    self.text(text);
                }
                next = if entered {
                    node.first_child()
                } else {
                    node.next_sibling()
                };
            } else if let Some(open) = self.open.pop() {
                self.leave(&open);
                next = open.element.node.next_sibling();
            } else {
                self.end_piece();
                return self.read;
            }
        }
    }

    fn text(&mut self, text: &str) {
        if self.setting.reading {
            let length = self.line.text.len();
            let letters = self.line.push(text);
            self.tally.letters += letters;
            self.read.letters += letters;
            if length == 0 {
                self.line.piece.setting = self.setting;
            }
            // Whatever a piece is made of, it is hidden if any of it is.
            self.line.piece.block.hidden |= self.setting.hidden && self.line.text.len() > length;
        }
    }

    /// Within a heading, blocks are only words apart.
    fn end_block(&mut self) {
        if self.line.heading.is_some() || self.is_crowded() {
            self.line.text.space();
        } else {
            self.end_piece();
        }
    }

    fn is_crowded(&self) -> bool {
        self.read.pieces.len() >= MANY_PIECES && self.line.text.len() < SHORT_BLOCK_BYTES
    }

    fn end_piece(&mut self) {
        let Some(mut piece) = self.line.finish() else {
            return;
        };
        piece.block.code = piece.setting.code;
        piece.block.weight = piece.setting.weight;
        match piece.kind {
            SectionKind::Plain => piece.rank = TERM_RANK + self.term_lists,
            SectionKind::Heading(level) => {
                piece.names_page = level == 1 || self.title.repeats(&piece.block.text);
            }
            SectionKind::Term => {}
        }
        self.tally.count(&piece);
        self.read.pieces.push(piece);
    }
}
