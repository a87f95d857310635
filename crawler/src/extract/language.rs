//! A page's language: the tag that it declares, or else what its prose looks like.

use super::text::start_of;
use crate::model::document::Document;

/// Detection costs about as much as parsing ten times this much markup, and longer samples
/// seldom change its answer.
const SAMPLE_BYTES: usize = 800;
const SAMPLE_PARTS: usize = 5;

/// Shorter blocks are mostly names and labels.
const PROSE_BYTES: usize = 60;

/// The first block of Unicode after the Latin ones.
const GREEK: char = '\u{370}';

/// whatlang gives ISO 639-3 codes, and BCP 47 wants the two-letter one where it exists.
const TAGS: &str = "afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh \
    cym:cy dan:da deu:de ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr \
    hun:hu hye:hy ind:id ita:it jav:jv jpn:ja kan:kn kat:ka khm:km kor:ko lat:la lav:lv lit:lt \
    mal:ml mar:mr mkd:mk mya:my nep:ne nld:nl nob:nb ori:or pan:pa pes:fa pol:pl por:pt ron:ro \
    rus:ru sin:si slk:sk slv:sl sna:sn spa:es srp:sr swe:sv tam:ta tel:te tgl:tl tha:th tuk:tk \
    tur:tr ukr:uk urd:ur uzb:uz vie:vi yid:yi zul:zu";

/// `None` for what is no language tag, such as a template's unfilled `{{ lang }}`.
pub fn tag(declared: &str) -> Option<String> {
    let tag = declared
        .split(',')
        .next()?
        .trim()
        .to_ascii_lowercase()
        .replace('_', "-");
    let primary = tag.split('-').next()?;
    let valid = matches!(primary.len(), 2 | 3)
        && primary.bytes().all(|byte| byte.is_ascii_lowercase())
        && !matches!(primary, "und" | "mul" | "zxx")
        && tag.len() <= 35
        && tag
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    valid.then_some(tag)
}

/// `None` where the text is too short to be sure.
///
/// Sites in every language hold English: names, quotations, passages not yet translated. So where
/// a fair share of a page has letters beyond ASCII, that share decides.
pub fn detect(document: &Document) -> Option<String> {
    let blocks = document.sections.iter().flat_map(|section| &section.blocks);
    let texts = blocks
        .filter(|block| !block.code)
        .map(|block| block.text.as_str());
    let texts: Vec<_> = texts.chain([document.title.as_str()]).collect();
    let marked: Vec<_> = texts
        .iter()
        .copied()
        .filter(|text| is_marked(text))
        .collect();
    let size = |texts: &[&str]| texts.iter().map(|text| text.len()).sum::<usize>();
    let percent = if is_marked(&document.title) { 5 } else { 20 };
    let by_marked = (size(&marked) * 100 > size(&texts) * percent).then(|| guess(&marked));
    by_marked
        .flatten()
        .or_else(|| guess(&texts))
        .map(str::to_owned)
}

fn is_marked(text: &str) -> bool {
    !text.is_ascii() && text.contains(|c: char| !c.is_ascii() && c.is_alphabetic())
}

fn guess(texts: &[&str]) -> Option<&'static str> {
    let mut sample = sample(texts);
    // whatlang picks the script that has the most characters, and a Chinese word is two of them.
    let other_script = sample.chars().filter(|c| *c >= GREEK && c.is_alphabetic());
    if other_script.map(char::len_utf8).sum::<usize>() * 3 > sample.len() {
        sample.retain(|c| !c.is_ascii_alphabetic());
    }
    let code = whatlang::detect(&sample)
        .filter(whatlang::Info::is_reliable)?
        .lang()
        .code();
    TAGS.split(' ')
        .find_map(|pair| pair.strip_prefix(code)?.strip_prefix(':'))
}

/// Prose from all over the page, since its start may be a quotation or a notice.
fn sample(texts: &[&str]) -> String {
    let mut parts: Vec<_> = texts
        .iter()
        .filter(|text| text.len() >= PROSE_BYTES)
        .collect();
    if parts.is_empty() {
        parts.extend(texts);
    }
    let share = SAMPLE_BYTES / parts.len().min(SAMPLE_PARTS);
    let mut sample = String::new();
    for part in parts.iter().step_by((parts.len() / SAMPLE_PARTS).max(1)) {
        sample.extend([start_of(part, share), " "]);
    }
    sample
}
