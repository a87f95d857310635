//! What the content shows of a page that declares nothing: its date, and its pictures.

use super::Piece;
use super::menus::LABEL;
use crate::extract::html::element::Element;

/// A post's date stands this near its heading. That of a manual's last edit is at the end.
const BYLINE_PIECES: usize = 3;
/// In pixels. A smaller image is an icon.
const LEAST_SIDE: u32 = 80;
const ORNAMENTS: [&str; 9] = [
    "icon", "logo", "avatar", "gravatar", "emoji", "badge", "shields", "spinner", "spacer",
];

pub struct Findings {
    pub has_prose: bool,
    pub first_date: Option<String>,
    /// No date in the content is other than that of an edit.
    pub is_edit_date: bool,
    pub byline_date: Option<String>,
    /// As the page writes their URLs.
    pub pictures: Vec<String>,
}

impl Findings {
    pub(super) fn new(
        pieces: &[Piece],
        heading: Option<usize>,
        first_date: Option<String>,
        pictures: Vec<String>,
    ) -> Self {
        let near =
            heading.map(|at| &pieces[at.saturating_sub(1)..pieces.len().min(at + BYLINE_PIECES)]);
        // On a very short page, the end is near the heading too.
        let byline = near
            .into_iter()
            .flatten()
            .take_while(|piece| piece.letters < 200);
        let byline_date = byline
            .filter(|piece| piece.setting.margin == 0 || piece.setting.inner)
            .find_map(|piece| piece.date.clone());
        let has_prose = pieces
            .iter()
            .any(|piece| piece.letters.saturating_sub(piece.linked) > LABEL);
        let is_edit_date = pieces.iter().all(|piece| piece.date.is_none());
        Self {
            has_prose,
            first_date,
            is_edit_date,
            byline_date,
            pictures,
        }
    }
}

/// The URL of an image that is a picture, and no ornament.
pub(super) fn picture<'a>(image: &Element<'a>) -> Option<&'a str> {
    let sources = ["data-src", "src"]
        .into_iter()
        .filter_map(|name| image.attribute(name));
    let source = sources
        .into_iter()
        .find(|source| !source.starts_with("data:"))?;
    let is_small = |side: &str| {
        image
            .attribute(side)
            .and_then(|pixels| pixels.parse::<u32>().ok())
            .is_some_and(|pixels| pixels < LEAST_SIDE)
    };
    let mut words = image
        .classes()
        .chain([source])
        .flat_map(|name| name.split(|c: char| !c.is_ascii_alphabetic()));
    let is_ornament = words.any(|word| {
        ORNAMENTS.iter().any(|known| {
            word.trim_end_matches('s')
                .eq_ignore_ascii_case(known.trim_end_matches('s'))
        })
    });
    (!is_small("width") && !is_small("height") && !is_ornament).then_some(source)
}
