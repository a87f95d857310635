//! Finds a page's own heading and the text that flows from it. That text is content even where
//! every page repeats it. The rest may turn out to belong to the site's template.

use std::cmp::Reverse;

use super::Piece;
use crate::model::document::{Place, SectionKind};

/// After a page's last rule, no more letters than this are a signature or a copyright line.
const MAX_COLOPHON: usize = 300;

/// A heading with this many letters under it is no site's name over a motto.
const ENOUGH_TEXT: usize = 200;

/// Returns the index of the page's own heading.
pub fn assign(pieces: &mut [Piece]) -> Option<usize> {
    let page_heading = page_heading(pieces);
    let own_margin = page_heading.map_or(0, |at| pieces[at].setting.margin);
    let in_margin = |piece: &Piece| piece.setting.margin != 0 && piece.setting.margin != own_margin;
    let is_text = |piece: &Piece| {
        piece.kind == SectionKind::Plain
            && !in_margin(piece)
            && !is_links(piece)
            && !is_copyright(piece)
    };

    // The flow runs from that heading to the last text in the same wrapper as its first paragraph.
    // A page with no heading has only the text that stands in no wrapper as its flow.
    let start = page_heading.unwrap_or(0);
    let first =
        page_heading.and_then(|at| (at..pieces.len()).find(|index| is_text(&pieces[*index])));
    let wrapper = first.map_or(0, |first| pieces[first].setting.wrapper);
    let flows = |piece: &Piece| is_text(piece) && piece.setting.wrapper == wrapper;
    let last = pieces[..colophon(pieces)]
        .iter()
        .rposition(flows)
        .max(first)
        .max(page_heading);

    for (index, piece) in pieces.iter_mut().enumerate() {
        let in_flow = index >= start
            && Some(index) <= last
            && (page_heading.is_some() || piece.setting.wrapper == 0);
        piece.block.place = match piece {
            _ if piece.setting.named => Place::Certain,
            _ if in_margin(piece) && !in_flow => Place::Margin,
            _ if is_links(piece) && piece.links > 1 => Place::Outer,
            _ if is_links(piece) && index > start => Place::Inner,
            _ if in_flow && !in_margin(piece) => Place::Flow,
            _ if piece.setting.inner => Place::Inner,
            _ => Place::Outer,
        };
    }
    page_heading
}

/// The heading that names the page. The site's name may also be an `<h1>` that the title repeats,
/// so of several candidates the one with the most text under it wins.
fn page_heading(pieces: &[Piece]) -> Option<usize> {
    let candidates = (0..pieces.len()).filter(|index| pieces[*index].names_page);
    let strength = |index: &usize| {
        let own = pieces[index + 1..]
            .iter()
            .take_while(|piece| !piece.names_page);
        let letters: usize = own
            .filter(|piece| piece.setting.margin == 0)
            .map(|piece| piece.letters.saturating_sub(piece.linked))
            .sum();
        (
            letters.min(ENOUGH_TEXT),
            pieces[*index].setting.margin == 0,
            Reverse(*index),
        )
    };
    let highest = || {
        let headings = (0..pieces.len())
            .filter(|index| matches!(pieces[*index].kind, SectionKind::Heading(_)));
        headings.min_by_key(|index| (pieces[*index].setting.margin != 0, pieces[*index].rank))
    };
    candidates.max_by_key(strength).or_else(highest)
}

/// Where the few lines after the last `<hr>` start.
fn colophon(pieces: &[Piece]) -> usize {
    let is_short = |rule: &usize| {
        pieces[*rule..]
            .iter()
            .map(|piece| piece.letters)
            .sum::<usize>()
            <= MAX_COLOPHON
    };
    pieces
        .iter()
        .rposition(|piece| piece.follows_rule)
        .filter(is_short)
        .unwrap_or(pieces.len())
}

fn is_links(piece: &Piece) -> bool {
    piece.kind == SectionKind::Plain && piece.links > 0 && piece.linked * 10 >= piece.letters * 8
}

fn is_copyright(piece: &Piece) -> bool {
    let text = &piece.block.text;
    text.contains('©') || text.starts_with("Copyright")
}
