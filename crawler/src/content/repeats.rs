//! Removes the text of a site's template: blocks that most pages have, outside their own flow.

use xxhash_rust::xxh3::xxh3_64;

use super::groups::{Among, LOWEST, Quorum};
use crate::model::document::{Document, Place, Section, SectionKind};

/// A template is at a page's two ends. Only so many blocks from each are compared, which bounds
/// the survey's memory.
const OUTER_REACH: usize = 60;
/// Within `<main>` it is no more than a line or two, such as "Was this page helpful?".
const INNER_REACH: usize = 4;
/// Under a site's name there may be a motto and a line of links.
const BANNER_BLOCKS: usize = 2;

const OUTER: Quorum = Quorum {
    pages: 3,
    percent: 70,
};
const INNER: Quorum = Quorum {
    pages: 6,
    percent: 70,
};

/// A heading or a block that may be the template's.
struct Candidate {
    section: usize,
    /// `None` for the heading.
    block: Option<usize>,
    /// A hash of its text.
    mark: u64,
    quorum: Quorum,
    /// True for what was taken for the page's own heading and first lines. If most pages have that
    /// heading, it is really the site's name over its motto, and they go together.
    may_be_banner: bool,
}

pub fn marks(document: &Document) -> Vec<u64> {
    candidates(document)
        .iter()
        .map(|candidate| candidate.mark)
        .collect()
}

pub fn remove(document: &mut Document, among: &Among) {
    let mut repeated = candidates(document);
    repeated.retain(|candidate| among.repeats(candidate.mark, candidate.quorum));
    let has_banner = repeated
        .iter()
        .any(|candidate| candidate.may_be_banner && candidate.block.is_none());
    repeated.retain(|candidate| has_banner || !candidate.may_be_banner);
    // Where nothing would be left, the pages are alike, and none of this is a frame.
    if repeated.len() == document.sections.iter().map(size).sum::<usize>() {
        return;
    }
    let sections = &mut document.sections;
    let first = sections
        .iter()
        .position(|section| section.kind != SectionKind::Plain);
    let has_own = sections
        .iter()
        .any(|section| section.kind != SectionKind::Plain && section.place == Place::Flow);
    // From the end, so that a heading is judged after all that stands under it.
    for candidate in repeated.iter().rev() {
        let index = candidate.section;
        if let Some(block) = candidate.block {
            sections[index].blocks.remove(block);
        } else if candidate.may_be_banner
            || has_own && Some(index) == first
            || !heads_anything(&sections[index..])
        {
            sections[index].heading.clear();
            sections[index].kind = SectionKind::Plain;
        }
    }
    sections.retain(|section| size(section) > 0);
}

fn size(section: &Section) -> usize {
    usize::from(section.kind != SectionKind::Plain) + section.blocks.len()
}

/// Whether the first section's heading still has text or a subsection under it. "Examples" may be
/// on every page, but it stays where it heads text of the page's own.
fn heads_anything(sections: &[Section]) -> bool {
    let next = sections[1..].iter().find(|section| size(section) > 0);
    let holds_next = next.is_some_and(|next| match (sections[0].kind, next.kind) {
        (SectionKind::Heading(level), SectionKind::Heading(below)) => below > level,
        (_, kind) => kind == SectionKind::Term,
    });
    holds_next || !sections[0].blocks.is_empty()
}

/// In reading order.
fn candidates(document: &Document) -> Vec<Candidate> {
    let sections = &document.sections;
    let total = sections.iter().flat_map(texts).count();
    let is_heading = |section: &Section| matches!(section.kind, SectionKind::Heading(_));
    let page_heading = sections
        .iter()
        .position(|section| is_heading(section) && section.place == Place::Flow);
    let has_later_heading = sections.iter().rposition(is_heading) > page_heading;
    let mut candidates = Vec::new();
    let mut position = 0;
    for (index, section) in sections.iter().enumerate() {
        for (block, text, place) in texts(section) {
            let from_end = position.min(total - 1 - position);
            position += 1;
            let may_be_banner = Some(index) == page_heading
                && place == Place::Flow
                && block.is_none_or(|block| has_later_heading && block < BANNER_BLOCKS);
            let quorum = match place {
                _ if from_end >= OUTER_REACH => continue,
                _ if may_be_banner => OUTER,
                Place::Margin => LOWEST,
                Place::Outer => OUTER,
                Place::Inner if from_end < INNER_REACH => INNER,
                _ => continue,
            };
            let mark = mark(text, place);
            candidates.push(Candidate {
                section: index,
                block,
                mark,
                quorum,
                may_be_banner,
            });
        }
    }
    candidates
}

/// The heading, then each block with its index. No template holds a term or a code listing.
fn texts(section: &Section) -> impl Iterator<Item = (Option<usize>, &str, Place)> {
    let heading = matches!(section.kind, SectionKind::Heading(_)).then_some((
        None,
        &*section.heading,
        section.place,
    ));
    let blocks = section
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !block.code);
    heading
        .into_iter()
        .chain(blocks.map(|(index, block)| (Some(index), &*block.text, block.place)))
}

/// In a margin, digits do not count: "Updated on 2024-05-01" is one text on every page.
fn mark(text: &str, place: Place) -> u64 {
    if place == Place::Margin && text.contains(char::is_alphabetic) {
        xxh3_64(text.replace(|c: char| c.is_ascii_digit(), "").as_bytes())
    } else {
        xxh3_64(text.as_bytes())
    }
}
