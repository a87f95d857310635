//! Takes the site's name out of titles: it is the end, or the start, that most of them share.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::groups::{Among, LOWEST, Quorum};
use crate::extract::text::title_cuts;
use crate::model::document::{Document, Place, SectionKind};

/// An end of a title is the site's name if it meets either quorum. The first allows for pages that
/// go without the name, and the second for a large site whose parts have names of their own.
const NAME: [Quorum; 2] = [
    Quorum {
        pages: 2,
        percent: 60,
    },
    Quorum {
        pages: 50,
        ..LOWEST
    },
];
/// Two pages with one title are a coincidence.
const WHOLE: Quorum = Quorum {
    pages: 3,
    percent: 60,
};

#[derive(Clone, Copy)]
enum Part {
    Start = 1,
    End,
    Whole,
}

fn mark(text: &str, part: Part) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), part as u64)
}

/// A title that is the name alone, as a home page's is, counts for the name at either end.
pub fn marks(title: &str) -> Vec<u64> {
    let ends = title_cuts(title).into_iter().chain([(title, title)]);
    let ends = ends.flat_map(|(start, end)| [mark(start, Part::Start), mark(end, Part::End)]);
    ends.chain([mark(title, Part::Whole)]).collect()
}

/// A title without the site's name. `None` where most pages have this very title.
pub fn own_part<'a>(title: &'a str, among: &Among) -> Option<&'a str> {
    if among.repeats(mark(title, Part::Whole), WHOLE) {
        return None;
    }
    // A folder's name beside the site's says something of the page, so the widest group decides.
    let cuts = title_cuts(title);
    let own = among.each().find_map(|group| {
        let is_name = |text: &str, part: Part| {
            NAME.iter()
                .any(|quorum| group.repeats(mark(text, part), *quorum))
        };
        if is_name(title, Part::Start) || is_name(title, Part::End) {
            return Some(title);
        }
        let before_name = cuts.iter().find(|(_, end)| is_name(end, Part::End));
        let after_name = || cuts.iter().rfind(|(start, _)| is_name(start, Part::Start));
        before_name
            .map(|(start, _)| *start)
            .or_else(|| after_name().map(|(_, end)| *end))
    });
    Some(own.filter(|own| !is_version(own)).unwrap_or(title))
}

/// "Release notes: 1.2" needs both of its halves, where "404 | Acme" does not.
fn is_version(text: &str) -> bool {
    text.contains('.') && !text.contains(char::is_alphabetic)
}

/// Where the title says nothing of the page, its heading takes the title's place.
pub fn clean(document: &mut Document, among: &Among) {
    let heading = || {
        let shown = document
            .sections
            .iter()
            .filter(|section| !section.heading_hidden);
        let headings = shown.filter(|section| matches!(section.kind, SectionKind::Heading(_)));
        let first = headings.min_by_key(|section| section.place != Place::Flow)?;
        Some(first.heading.as_str())
    };
    if let Some(title) = own_part(&document.title, among).or_else(heading) {
        document.title = title.to_owned();
    }
}
