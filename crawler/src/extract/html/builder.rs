//! Feeds html5ever's tree builder, within limits that keep time and memory linear.
//!
//! Text between the comments that switch indexing off and on never enters the tree. It has to go
//! this early, because the tree builder moves stray text in a table away from its comments.

use std::cell::Cell;

use ego_tree::NodeId;
use html5ever::interface::{Tracer, TreeSink};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, QualName, local_name, ns};
use html5gum::State;
use scraper::{Html, HtmlTreeSink};

use super::Rules;
use super::element::SWITCHED_OFF;
use crate::extract::Refusal;

/// Measuring the depth costs as much as the depth, so it is done once in this many tags.
const TAGS_PER_CHECK: usize = 16;

/// The tree takes about 150 bytes for each. Dense manuals have one for every 30 bytes of markup.
const MAX_NODES: usize = 2_000_000;

/// Each attribute takes this much beside its value.
const ATTRIBUTE_BYTES: usize = 40;
const MAX_ATTRIBUTE_MIB: usize = 128;

/// The tree builder may search all open elements at each tag, so its work is tags times depth. A
/// page may take this many such steps for each level of `--max-nesting`: about a second in all at
/// the default.
const STEPS_PER_LEVEL: usize = 100_000;

pub struct Tree {
    pub html: Html,
    /// True where indexing was switched off, and the page ended first.
    pub left_off: bool,
}

pub struct Builder<'a> {
    tree: TreeBuilder<NodeId, HtmlTreeSink>,
    pub rules: &'a Rules,
    xhtml: bool,
    /// Comments that switched indexing off and are still open. They nest, as templates do.
    off: usize,
    /// True within a script or a title, which are read even while indexing is off.
    raw: bool,
    spent: Spent,
    pub refusal: Option<Refusal>,
}

#[derive(Default)]
struct Spent {
    tags: usize,
    steps: usize,
    nodes: usize,
    attribute_bytes: usize,
}

impl<'a> Builder<'a> {
    pub fn new(xhtml: bool, rules: &'a Rules) -> Self {
        // With scripting off, what `<noscript>` holds is markup, and its links can be followed.
        let options = TreeBuilderOpts {
            scripting_enabled: false,
            ..TreeBuilderOpts::default()
        };
        Self {
            tree: TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), options),
            rules,
            xhtml,
            off: 0,
            raw: false,
            spent: Spent::default(),
            refusal: None,
        }
    }

    pub fn finish(self) -> Tree {
        Tree {
            left_off: self.off > 0,
            html: self.tree.sink.finish(),
        }
    }

    /// Returns the state that the tokenizer must take next, if it is not the usual one.
    pub fn token(&mut self, token: Token) -> Option<State> {
        match self.tree.process_token(token, 1) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            _ => None,
        }
    }

    pub fn text(&mut self, text: &str) {
        let text = if self.off > 0 && !self.raw { " " } else { text };
        self.token(Token::CharacterTokens(text.into()));
    }

    pub fn comment(&mut self, comment: &str) {
        self.off = match self.rules.switch(comment) {
            Some(true) => self.off.saturating_sub(1),
            Some(false) => self.off + 1,
            None => self.off,
        };
    }

    pub fn tag(&mut self, mut tag: Tag) -> Option<State> {
        self.spent.tags += 1;
        if self.spent.tags.is_multiple_of(TAGS_PER_CHECK) {
            self.refusal = self
                .refusal
                .take()
                .or_else(|| self.excess().map(Refusal::past_limit));
        }
        if self.off > 0 {
            let holds_text = |name: &str| name == "alt" || name.ends_with("-index-attrs");
            tag.attrs
                .retain(|attribute| !holds_text(&attribute.name.local));
            let name = QualName::new(None, ns!(), SWITCHED_OFF.into());
            tag.attrs.push(Attribute {
                name,
                value: "".into(),
            });
        }
        // In XHTML `<script/>` is empty, where in HTML it would swallow the page. `</br>` is
        // the one end tag that makes an element.
        if self.xhtml && tag.self_closing && tag.name != local_name!("br") {
            let start = Tag {
                self_closing: false,
                ..tag
            };
            tag = Tag {
                kind: TagKind::EndTag,
                attrs: Vec::new(),
                name: start.name.clone(),
                ..start
            };
            self.token(Token::TagToken(start));
        }
        let is_shown = matches!(tag.name, local_name!("xmp") | local_name!("plaintext"));
        let state = self.token(Token::TagToken(tag));
        self.raw = state.is_some() && !is_shown;
        state
    }

    pub fn reads_cdata(&self) -> bool {
        self.xhtml
            || self
                .tree
                .adjusted_current_node_present_but_not_in_html_namespace()
    }

    /// Counts the tree and not the tags: unclosed formatting is copied into every later paragraph.
    fn excess(&mut self) -> Option<String> {
        let open = OpenElements(Cell::new(0));
        self.tree.trace_handles(&open);
        let (depth, limit, spent) = (open.0.get(), self.rules.max_nesting, &mut self.spent);
        let html = self.tree.sink.0.borrow();
        let nodes = html.tree.values();
        let count = nodes.len();
        let new = nodes
            .rev()
            .take(count - spent.nodes)
            .filter_map(|node| node.as_element());
        let attributes = new.flat_map(|element| &element.attrs);
        spent.attribute_bytes += attributes
            .map(|(_, value)| ATTRIBUTE_BYTES + value.len())
            .sum::<usize>();
        spent.nodes = count;
        spent.steps += depth * TAGS_PER_CHECK;
        if depth > limit {
            Some(format!(
                "elements are nested more than {limit} deep (--max-nesting)"
            ))
        } else if spent.steps / STEPS_PER_LEVEL > limit {
            Some(format!(
                "too many tags are nested {depth} deep (--max-nesting)"
            ))
        } else if spent.nodes > MAX_NODES {
            Some(format!(
                "the page has more than {MAX_NODES} elements and runs of text"
            ))
        } else if spent.attribute_bytes > MAX_ATTRIBUTE_MIB << 20 {
            Some(format!(
                "the page has more than {MAX_ATTRIBUTE_MIB} MiB of attributes"
            ))
        } else {
            None
        }
    }
}

struct OpenElements(Cell<usize>);

impl Tracer for OpenElements {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}
