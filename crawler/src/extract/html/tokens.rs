//! Turns html5gum's stream of bytes into html5ever's tokens.
//!
//! Unlike html5ever's own tokenizer, html5gum shows each attribute as it comes,
//! so a tag with too many is refused before the quadratic search for duplicates costs anything.

use std::mem::take;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token};
use html5ever::{Attribute, LocalName, QualName, ns};
use html5gum::{Emitter, State};
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::names::Names;
use crate::extract::Refusal;

const MAX_ATTRIBUTES: usize = 256;

/// html5ever interns names that the standard does not know, in a table that never grows.
const MAX_OWN_NAMES: usize = 10_000;

pub struct Tokens<'a, 'r> {
    builder: &'a mut Builder<'r>,
    text: Vec<u8>,
    /// The name of the tag or doctype, or the text of the comment, that is being read.
    name: Vec<u8>,
    last_start_tag: Vec<u8>,
    kind: TagKind,
    self_closing: bool,
    attributes: Vec<Attribute>,
    attribute_name: Vec<u8>,
    attribute_value: Vec<u8>,
    doctype: Doctype,
    open_spans: usize,
    own_names: FxHashSet<LocalName>,
}

impl<'a, 'r> Tokens<'a, 'r> {
    pub fn new(builder: &'a mut Builder<'r>) -> Self {
        Self {
            builder,
            text: Vec::new(),
            name: Vec::new(),
            last_start_tag: Vec::new(),
            kind: TagKind::StartTag,
            self_closing: false,
            attributes: Vec::new(),
            attribute_name: Vec::new(),
            attribute_value: Vec::new(),
            doctype: Doctype::default(),
            open_spans: 0,
            own_names: FxHashSet::default(),
        }
    }

    fn begin(&mut self, kind: TagKind) {
        self.kind = kind;
        self.self_closing = false;
        self.name.clear();
        self.attributes.clear();
        self.attribute_name.clear();
        self.attribute_value.clear();
    }

    /// Most elements of a manual are spans that only colour code. Leaving them out of the tree
    /// halves its size. Within a span that matters, all are kept, so that end tags still pair up.
    fn skips_span(&mut self) -> bool {
        if self.kind == TagKind::EndTag {
            let skips = self.open_spans == 0;
            self.open_spans = self.open_spans.saturating_sub(1);
            return skips;
        }
        let only_styles = self.attributes.is_empty()
            && match &self.attribute_name[..] {
                b"class" => Names::of_classes(text(&self.attribute_value)).is_empty(),
                name => name.is_empty(),
            };
        let skips = only_styles && self.open_spans == 0 && !self.builder.rules.has_selectors();
        self.open_spans += usize::from(!skips);
        skips
    }

    fn flush_text(&mut self) {
        if !self.text.is_empty() {
            self.builder.text(text(&self.text));
            self.text.clear();
        }
    }

    fn count_name(&mut self, name: &LocalName) {
        if name.is_dynamic()
            && self.own_names.insert(name.clone())
            && self.own_names.len() > MAX_OWN_NAMES
        {
            let reason =
                format!("the page has more than {MAX_OWN_NAMES} kinds of tag or attribute");
            self.builder.refusal = Some(Refusal::past_limit(reason));
        }
    }

    fn flush_attribute(&mut self) {
        if self.attribute_name.is_empty() {
            return;
        }
        let name = LocalName::from(text(&self.attribute_name));
        self.count_name(&name);
        if self.attributes.len() == MAX_ATTRIBUTES {
            let reason = format!("a tag has more than {MAX_ATTRIBUTES} attributes");
            self.builder.refusal = Some(Refusal::past_limit(reason));
        } else if self.attributes.iter().all(|seen| seen.name.local != name) {
            self.attributes.push(Attribute {
                name: QualName::new(None, ns!(), name),
                value: text(&self.attribute_value).into(),
            });
        }
        self.attribute_name.clear();
        self.attribute_value.clear();
    }
}

/// The input is UTF-8 and tokens end at ASCII, so every whole token is UTF-8.
fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

fn append(identifier: &mut Option<StrTendril>, bytes: &[u8]) {
    identifier.get_or_insert_default().push_slice(text(bytes));
}

impl Emitter for Tokens<'_, '_> {
    /// The tokenizer stops at its first token, and the only one that it is given is a refusal.
    type Token = Refusal;

    fn pop_token(&mut self) -> Option<Refusal> {
        self.builder.refusal.as_ref()?;
        self.builder.refusal.take()
    }

    fn emit_string(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
    }

    fn emit_eof(&mut self) {
        self.flush_text();
        self.builder.token(Token::EOFToken);
    }

    fn init_start_tag(&mut self) {
        self.begin(TagKind::StartTag);
    }

    fn init_end_tag(&mut self) {
        self.begin(TagKind::EndTag);
    }

    fn push_tag_name(&mut self, bytes: &[u8]) {
        self.name.extend_from_slice(bytes);
    }

    fn set_self_closing(&mut self) {
        self.self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.flush_attribute();
    }

    fn push_attribute_name(&mut self, bytes: &[u8]) {
        self.attribute_name.extend_from_slice(bytes);
    }

    fn push_attribute_value(&mut self, bytes: &[u8]) {
        self.attribute_value.extend_from_slice(bytes);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        if self.name == b"span" && self.skips_span() {
            return None;
        }
        self.flush_text();
        self.flush_attribute();
        if self.kind == TagKind::StartTag {
            self.last_start_tag.clone_from(&self.name);
        }
        let name = LocalName::from(text(&self.name));
        self.count_name(&name);
        // The tree keeps this list, so it gets no room to spare.
        let mut attrs = Vec::with_capacity(self.attributes.len());
        attrs.append(&mut self.attributes);
        self.builder.tag(Tag {
            kind: self.kind,
            name,
            self_closing: self.self_closing,
            attrs,
            had_duplicate_attributes: false,
        })
    }

    fn set_last_start_tag(&mut self, name: Option<&[u8]>) {
        self.last_start_tag = name.unwrap_or_default().to_vec();
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.kind == TagKind::EndTag && self.name == self.last_start_tag
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.builder.reads_cdata()
    }

    fn init_comment(&mut self) {
        self.name.clear();
    }

    fn push_comment(&mut self, bytes: &[u8]) {
        self.name.extend_from_slice(bytes);
    }

    fn emit_current_comment(&mut self) {
        self.flush_text();
        self.builder.comment(text(&self.name));
    }

    fn init_doctype(&mut self) {
        self.doctype = Doctype::default();
    }

    fn push_doctype_name(&mut self, bytes: &[u8]) {
        append(&mut self.doctype.name, bytes);
    }

    fn set_doctype_public_identifier(&mut self, bytes: &[u8]) {
        self.doctype.public_id = Some(text(bytes).into());
    }

    fn set_doctype_system_identifier(&mut self, bytes: &[u8]) {
        self.doctype.system_id = Some(text(bytes).into());
    }

    fn push_doctype_public_identifier(&mut self, bytes: &[u8]) {
        append(&mut self.doctype.public_id, bytes);
    }

    fn push_doctype_system_identifier(&mut self, bytes: &[u8]) {
        append(&mut self.doctype.system_id, bytes);
    }

    fn set_force_quirks(&mut self) {
        self.doctype.force_quirks = true;
    }

    fn emit_current_doctype(&mut self) {
        self.flush_text();
        self.builder
            .token(Token::DoctypeToken(take(&mut self.doctype)));
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
