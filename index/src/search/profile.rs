//! The weights that differ between keywords and questions.
//!
//! Keywords are often the name of something, so a heading with all of them counts most. A question
//! describes its subject in other words than a heading does, so it is ranked much as BM25 would.

use crate::query::Query;

pub(super) struct Profile {
    /// What every word weighs before its rarity. A site's commonest words are often its very subjects.
    pub rarity_floor: f32,
    /// `archived` for `archiving`, where the site has both.
    pub other_form: f32,
    /// A passage's text.
    pub text: f32,
    /// The count at which a word in a passage earns half of what it can.
    pub passage_saturation: f32,
    /// Authors set a term off where they define it.
    pub stressed: f32,
    /// A passage's heading or term.
    pub label: f32,
    /// What a label earns of its 0.75 however little of it the query covers.
    pub uncovered_label: f32,
    /// A label that is the query, word for word, is likely what the reader has in mind.
    pub exact_label: f32,
    /// The text of links to a passage.
    pub links: f32,
    /// What a passage keeps of its score however few of the words it has.
    pub apart: f32,
    pub closeness: f32,
    /// A page that treats a subject twice is more surely about it.
    pub second_passage: f32,
    /// The top of a page says what the page is about.
    pub first_passage: f32,
    /// BM25 over the whole page, which favours a page that is about the words throughout.
    pub whole_page: f32,
    /// How far a page's length counts against it: BM25's `b`.
    pub page_length: f32,
    /// For each doubling of the pages that link to a page. The reference on a subject gets many.
    pub in_links: f32,
}

const KEYWORDS: Profile = Profile {
    rarity_floor: 2.5,
    other_form: 0.65,
    text: 1.3,
    passage_saturation: 1.2,
    stressed: 0.5,
    label: 1.0,
    uncovered_label: 0.4,
    exact_label: 1.45,
    links: 1.3,
    apart: 0.2,
    closeness: 1.0,
    second_passage: 0.1,
    first_passage: 0.0,
    whole_page: 1.8,
    page_length: 0.4,
    in_links: 0.03,
};

const QUESTION: Profile = Profile {
    rarity_floor: 0.3,
    other_form: 0.6,
    text: 0.5,
    passage_saturation: 3.0,
    stressed: 0.2,
    label: 0.2,
    uncovered_label: 0.25,
    exact_label: 3.0,
    links: 1.2,
    apart: 0.7,
    closeness: 0.5,
    second_passage: 0.06,
    first_passage: 0.4,
    whole_page: 1.1,
    page_length: 0.75,
    in_links: 0.015,
};

impl Profile {
    /// Four or five words of which none is little are still keywords, as `alter table add column` is.
    pub fn of(query: &Query) -> &'static Self {
        if query.is_sentence || query.is_question && query.little != 0 {
            &QUESTION
        } else {
            &KEYWORDS
        }
    }
}
