//! The weights of the ranking that every query shares, each with its reason. One ordinary word in a passage is worth about 0.6.
//!
//! Only the four basic operations are used, so that a browser and a terminal agree to the last bit.

use super::profile::Profile;
use crate::format::Label;
use crate::query::{Clause, Query, Role};
use crate::text::Form;

/// Another form, where the site lacks the word as typed, so that it is the best there is.
pub const ONLY_OTHER_FORMS: f32 = 0.9;
/// `calibrated` for `calibrati`, by way of `calibration`.
pub const FORM_OF_COMPLETION: f32 = 0.5;
/// `Regenjacke` for `jacke`, where the site has that word only in compounds.
pub const END_OF_COMPOUND: f32 = 0.6;
/// A question has answers where a page has this many of its telling words. Nothing is corrected then.
pub const ENOUGH_WORDS: u32 = 2;
/// Of a question's words, the share that the best page must have for any page to be an answer.
pub const LEAST_OF_QUESTION: f32 = 0.1;
/// Of the weight of the words that the best page has, the share that every answer has.
pub const LEAST_OF_BEST: f32 = 0.3;
/// A prefix is taken for a whole word where that has this share of all that it matches.
pub const FINISHED: f32 = 0.1;
/// What a word in a heading or a term counts as in the text, which need not repeat it.
pub const LABEL_COUNT: f32 = 1.3;
/// A section is read under its page's title, so a word there is nearly a word here.
pub const PRESENT_IN_TITLE: f32 = 0.8;
/// `push` for the whole of `Vec::push`, which a label that spells it out still beats.
pub const MEMBER: f32 = 0.6;
/// What the title adds to a label that it completes, as `Vec` does `push` for `Vec::push`.
pub const TITLE_OF_MEMBER: f32 = 0.3;
/// The share of its score that a page gains where it has a long query word for word.
pub const VERBATIM: f32 = 0.5;
/// What the title adds to the page, whichever passage is best.
pub const TITLE_ABOVE: f32 = 0.2;
/// A page that is all code repeats the names that others explain. The compiler applies this one.
pub const CODE_LISTING: f32 = 0.6;
/// A list of posts comes after the posts, even where its title is the query. The compiler applies this too.
pub const LISTING: f32 = 0.02;
/// `pt-PT` for a reader of `pt-BR`; for a reader of English, an untranslated page of the French edition.
pub const OTHER_EDITION: f32 = 0.8;

/// How much a clause counts, given the pages that have it.
pub fn clause(query: &Query, clause: &Clause, pages_with: usize, pages: usize) -> f32 {
    // Inverse document frequency.
    let idf =
        Profile::of(query).rarity_floor + log2((pages + 1) as f32 / (pages_with as f32 + 0.5));
    let role = match clause.role {
        _ if pages_with == 0 => 0.0,
        // One little word is often a keyword, as in `order by`. Several are the frame of a question.
        Role::Asked if clause.is_little && query.little.count_ones() > 1 => 0.1,
        Role::Asked => 1.0,
        Role::Synonym => 0.7,
        Role::Respelled => 0.3,
        Role::Excluded => 0.0,
    };
    // The parts of a name weigh one word together, and the whole weighs one more.
    let share = if clause.share == 0.0 {
        1.0
    } else {
        clause.share
    };
    idf * role * share
}

/// How well a longer term answers a prefix. The likelier it is that the reader has not finished,
/// and means this term, the better. The numbers count postings. `is_sure` is for a lone unspaced character.
pub fn completion(is_sure: bool, is_word: bool, own: usize, of_the_word: usize, all: usize) -> f32 {
    if is_sure {
        return 1.0;
    }
    let unfinished = 1.0 - of_the_word as f32 / all as f32;
    let least = if is_word { 0.2 } else { 0.65 };
    (least + 0.3 * unfinished + 0.2 * own as f32 / all as f32).min(1.0)
}

/// How well a term as the page writes it answers a term as it was typed.
pub fn form(typed: Form, written: Form, same_term: bool) -> f32 {
    let accents = match (
        typed.same_accents(written) || !same_term,
        typed.has_accents(),
    ) {
        (true, _) => 1.0,
        // Readers leave accents out from haste, and put them in on purpose.
        (false, false) => 0.65,
        (false, true) => 0.55,
    };
    let case = match (typed.is_part(), written.is_part()) {
        (true, _) => 1.0,
        // `mem` in `work_mem`.
        (false, true) => 0.3,
        _ if typed.same_case(written) => 1.0,
        _ if typed.has_inner_capitals() => 0.5,
        _ if written.has_inner_capitals() => 0.75,
        _ => 0.98,
    };
    accents * case
}

pub fn label(label: Label, title_weight: f32) -> f32 {
    match label {
        Label::None => 0.0,
        Label::Context => 0.8,
        Label::ItemName => 1.2,
        Label::Term => 2.2,
        Label::Subheading | Label::Heading => 3.0,
        Label::Title => title_weight,
    }
}

/// From the share of a label's words that the query has.
pub fn coverage(profile: &Profile, share: f32) -> f32 {
    profile.uncovered_label + (0.75 - profile.uncovered_label) * share.min(1.0)
}

/// From the share of the query that one passage has. Words far apart may be unrelated.
pub fn togetherness(profile: &Profile, share: f32) -> f32 {
    profile.apart + (1.0 - profile.apart) * share * share
}

/// For two neighbours in the query, from how many words apart they stand in a passage. Side by side
/// and in order, they are often the name of one thing.
pub fn closeness(distance: usize, in_order: bool) -> f32 {
    let order = if in_order { 0.7 } else { 0.35 };
    order / (1.0 + 0.7 * distance.saturating_sub(1) as f32)
}

/// From the number of bits in the number of pages that link to a passage with the word.
pub fn anchor_text(bits: f32) -> f32 {
    1.5 * bits / (bits + 2.0)
}

/// The count at which a word earns half of what it can in a page of so many words. It is BM25's,
/// with a fixed typical length in place of the site's average, so that bundles compare.
pub fn page_saturation(profile: &Profile, words: f32) -> f32 {
    const TYPICAL_WORDS: f32 = 1000.0;
    3.0 * (1.0 + profile.page_length * (words / TYPICAL_WORDS - 1.0))
}

/// From the number of bits in the number of pages that link to a page.
pub fn in_links(profile: &Profile, bits: u8) -> f32 {
    1.0 + profile.in_links * f32::from(bits)
}

/// Within 0.01, for positive numbers.
fn log2(number: f32) -> f32 {
    let bits = number.to_bits();
    let fraction = (bits & 0x7F_FFFF) as f32 / 8_388_608.0;
    (bits >> 23) as f32 - 127.0 + fraction + 0.346 * fraction * (1.0 - fraction)
}
