//! Edits one page as bytes, so that its encoding, line ends and markup stay as they are.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use quick_xml::events::Event;

use super::tag::{SCRIPT, Tag, is_injected};

pub(super) struct Edit<'a> {
    /// `None` to take an injected one out.
    pub tag: Option<&'a Tag>,
    pub is_xml: bool,
    /// The page is to work on `file://`, where a path from the root leads nowhere.
    pub for_disk: bool,
}

/// The edited page would be broken, or would not run the script.
pub(super) struct Unsafe;

/// What a page has in the way of the script.
enum Place {
    /// It is no whole page.
    Nowhere,
    /// The end of the head, or before a `<base>` that would misdirect the path.
    Free(usize),
    Injected(Range<usize>),
    /// The owner's own tag, and its `src`.
    Own(Range<usize>, Vec<u8>),
}

impl Edit<'_> {
    /// `None` where the page is to stay as it is.
    pub fn apply(&self, page: &[u8]) -> Result<Option<Vec<u8>>, Unsafe> {
        let (encoding, start) = Encoding::for_bom(page).unwrap_or((UTF_8, 0));
        let (bom, page) = page.split_at(start);
        if encoding == UTF_8 {
            return Ok(self.splice(page)?.map(|new| [bom, &new].concat()));
        }
        let text = encoding.decode_without_bom_handling_and_without_replacement(page);
        let Some(new) = self.splice(text.ok_or(Unsafe)?.as_bytes())? else {
            return Ok(None);
        };
        let text = String::from_utf8(new).map_err(|_| Unsafe)?;
        let bytes = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        Ok(Some(
            bom.iter()
                .copied()
                .chain(text.encode_utf16().flat_map(bytes))
                .collect(),
        ))
    }

    fn splice(&self, old: &[u8]) -> Result<Option<Vec<u8>>, Unsafe> {
        let is_xml = self.is_xml || old.starts_with(b"<?xml");
        let (range, text) = match (place(old, self.is_xml), self.tag) {
            (Place::Free(at), Some(tag)) => (at..at, tag.markup(is_xml)),
            (Place::Injected(range), tag) => {
                (range, tag.map(|tag| tag.markup(is_xml)).unwrap_or_default())
            }
            (Place::Own(range, source), Some(tag))
                if self.for_disk && leads_from_root(&source, tag) =>
            {
                let at = find(&old[range.clone()], &source).ok_or(Unsafe)? + range.start;
                (at..at + source.len(), tag.source.clone())
            }
            _ => return Ok(None),
        };
        let new = [&old[..range.start], text.as_bytes(), &old[range.end..]].concat();
        let runs = matches!(
            place(&new, self.is_xml),
            Place::Injected(_) | Place::Own(..)
        );
        let breaks = self.is_xml && is_well_formed(old) && !is_well_formed(&new);
        if breaks || self.tag.is_some() && !runs {
            return Err(Unsafe);
        }
        Ok(Some(new))
    }
}

fn place(markup: &[u8], is_xml: bool) -> Place {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    // In XML, `<script/>` and `<title/>` are whole elements.
    emitter.naively_switch_states(!is_xml);
    let mut tokens = Tokenizer::new_with_emitter(markup, emitter).flatten();
    let may_have_script = find(markup, SCRIPT.as_bytes()).is_some();
    let (mut free, mut is_page) = (None, false);
    while let Some(token) = tokens.next().filter(|_| may_have_script || free.is_none()) {
        match token {
            Token::StartTag(tag) => {
                if let Some(source) = box_source(&tag) {
                    let end = tag.span.end + "</script>".len();
                    let names = tag.attributes.keys().map(|name| &name[..]);
                    if is_injected(names) && markup.get(tag.span.end..end) == Some(b"</script>") {
                        return Place::Injected(tag.span.start..end);
                    }
                    return Place::Own(tag.span.start..tag.span.end, source.to_vec());
                }
                match &tag.name[..] {
                    b"html" | b"head" | b"title" | b"meta" => is_page = true,
                    b"link" | b"style" | b"script" => {}
                    name => {
                        is_page |= matches!(name, b"body" | b"h1");
                        free = free.or(Some(tag.span.start));
                    }
                }
            }
            Token::EndTag(tag) if tag.name == b"head" => free = free.or(Some(tag.span.start)),
            Token::Doctype(_) => is_page = true,
            _ => {}
        }
    }
    if is_page {
        Place::Free(free.unwrap_or(markup.len()))
    } else {
        Place::Nowhere
    }
}

/// The `src` of a tag that loads the box, without its query.
fn box_source(tag: &StartTag<usize>) -> Option<&[u8]> {
    let source = tag
        .attributes
        .get(&b"src"[..])?
        .split(|byte| *byte == b'?')
        .next()?;
    (tag.name == b"script" && source.ends_with(SCRIPT.as_bytes())).then_some(source)
}

/// Whether `source` is a path from the host's root to the script that `tag` leads to.
fn leads_from_root(source: &[u8], tag: &Tag) -> bool {
    let end = tag.source.trim_start_matches("../");
    source.starts_with(b"/") && !source.starts_with(b"//") && source.ends_with(end.as_bytes())
}

fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    haystack
        .windows(needle.len())
        .position(|window| window == needle)
}

/// Its tags nest within one root, and every attribute has a value.
fn is_well_formed(markup: &[u8]) -> bool {
    let text = String::from_utf8_lossy(markup);
    let mut reader = quick_xml::Reader::from_str(&text);
    let (mut depth, mut roots) = (0_usize, 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag))
                if tag.attributes().any(|one| one.is_err()) =>
            {
                return false;
            }
            Ok(Event::Start(_)) => (roots, depth) = (roots + usize::from(depth == 0), depth + 1),
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => return depth == 0 && roots == 1,
            Ok(_) => {}
            Err(_) => return false,
        }
    }
}
