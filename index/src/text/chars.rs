//! Classes of characters, by ranges of our own.
//!
//! Listing what separates words, and taking all else for a letter, costs a few hundred bytes. It
//! also keeps the terms of a bundle apart from the Unicode version of whatever reads it.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Separator,
    /// Part of a word in a script that puts spaces between words. Digits are letters here.
    Letter,
    /// Of a script whose words cannot be found by spaces.
    Unspaced,
}

#[inline]
pub(super) fn class(c: char) -> Class {
    if c.is_ascii_alphanumeric() {
        Class::Letter
    } else if c.is_ascii() || within(c, SEPARATORS) {
        Class::Separator
    } else if is_unspaced(c) {
        Class::Unspaced
    } else {
        Class::Letter
    }
}

/// Chinese, Japanese, Thai, Lao, Burmese and Khmer; and Korean, whose particles join its words.
pub fn is_unspaced(c: char) -> bool {
    const RANGES: &[(u16, u16)] = &[
        (0x0E00, 0x0EFF),
        (0x1000, 0x109F),
        (0x1100, 0x11FF),
        (0x1780, 0x17FF),
        (0x3040, 0x31FF),
        (0xAC00, 0xD7FF),
        (0xFF66, 0xFFDC),
    ];
    is_ideograph(c) || within(c, RANGES)
}

pub(crate) fn is_ideograph(c: char) -> bool {
    matches!(c as u32, 0x3005..=0x3007 | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0x2_0000..=0x3_FFFF)
}

/// Of Korean.
pub(crate) fn is_syllable(c: char) -> bool {
    matches!(c, '가'..='힣')
}

/// Accents, vowel points and invisible hints, which a reader leaves out of a query.
pub(super) fn is_ignorable(c: char) -> bool {
    const RANGES: &[(u16, u16)] = &[
        (0x00AD, 0x00AD),
        (0x0300, 0x036F),
        (0x0591, 0x05C7),
        (0x0640, 0x0640),
        (0x064B, 0x065F),
        (0x0670, 0x0670),
        (0x1AB0, 0x1AFF),
        (0x1DC0, 0x1DFF),
        (0x200C, 0x200D),
        (0x2060, 0x2060),
    ];
    within(c, RANGES)
}

/// The bytes of the first character of unspaced text, with the signs written above or below it.
pub(crate) fn unit_length(text: &str) -> usize {
    const SIGNS: &[(u16, u16)] = &[
        (0x0E31, 0x0E31),
        (0x0E34, 0x0E3A),
        (0x0E47, 0x0E4E),
        (0x1160, 0x11FF),
        (0x3099, 0x309A),
        (0xFF9E, 0xFF9F),
    ];
    let mut rest = text.char_indices().skip(1);
    rest.find(|&(_, c)| !within(c, SIGNS))
        .map_or(text.len(), |(at, _)| at)
}

/// Punctuation, symbols and spaces beyond ASCII.
const SEPARATORS: &[(u16, u16)] = &[
    (0x0080, 0x00A9),
    (0x00AB, 0x00AC),
    (0x00AE, 0x00B4),
    (0x00B6, 0x00B9),
    (0x00BB, 0x00BF),
    (0x00D7, 0x00D7),
    (0x00F7, 0x00F7),
    (0x02B9, 0x02FF),
    (0x037E, 0x037E),
    (0x0384, 0x0385),
    (0x0387, 0x0387),
    (0x055A, 0x055F),
    (0x0589, 0x058A),
    (0x05BE, 0x05BE),
    (0x05C0, 0x05C0),
    (0x05C3, 0x05C3),
    (0x05F3, 0x05F4),
    (0x0600, 0x060F),
    (0x061B, 0x061F),
    (0x066A, 0x066D),
    (0x06D4, 0x06D4),
    (0x0964, 0x0965),
    (0x0E3F, 0x0E3F),
    (0x0E4F, 0x0E4F),
    (0x0E5A, 0x0E5B),
    (0x0F01, 0x0F14),
    (0x104A, 0x104B),
    (0x1360, 0x1368),
    (0x17D4, 0x17DB),
    (0x2000, 0x200B),
    (0x200E, 0x205F),
    (0x2061, 0x207F),
    (0x20A0, 0x2125),
    (0x2190, 0x2BFF),
    (0x2E00, 0x2E7F),
    (0x3000, 0x3004),
    (0x3008, 0x3020),
    (0x3030, 0x3030),
    (0x309B, 0x309C),
    (0x30A0, 0x30A0),
    (0x30FB, 0x30FB),
    (0xE000, 0xF8FF),
    (0xFE00, 0xFE6F),
    (0xFEFF, 0xFF0F),
    (0xFF1A, 0xFF20),
    (0xFF3B, 0xFF40),
    (0xFF5B, 0xFF65),
    (0xFFE0, 0xFFFF),
];

/// `ranges` ascend. Emoji count as U+FFFF, a separator; other characters beyond it are in no range.
fn within(c: char, ranges: &[(u16, u16)]) -> bool {
    let code = match c as u32 {
        0x1_F000..=0x1_FAFF | 0xE_0000.. => u16::MAX,
        0x1_0000.. => return false,
        code => code as u16,
    };
    let range = ranges.iter().find(|&&(_, last)| code <= last);
    range.is_some_and(|&(first, _)| first <= code)
}
