//! What some languages write onto a word and no stemmer takes off, and words that end in others.

/// Conjunctions, prepositions and the article, in Hebrew and then in Arabic.
const PREFIXES: &str = "ו ה ב כ ל מ ש וה וב וכ ול ומ וש שה שב של שמ מה כש כשה ושה ומה \
                        و ال وال بال فال كال لل ولل وبال";

/// Korean particles, the longer first.
const PARTICLES: &str = "에서는 으로는 에게서 이라고 에서 에게 으로 부터 까지 처럼 보다 하고 이나 에는 에도 한테 \
                         은 는 을 를 이 가 의 에 와 과 도 로 만";

/// Each word of three letters or more that a Hebrew or Arabic word may be, behind a prefix.
pub fn without_prefixes(word: &str) -> impl Iterator<Item = &str> {
    let rests = PREFIXES
        .split(' ')
        .filter_map(|prefix| word.strip_prefix(prefix));
    rests.filter(|rest| rest.chars().nth(2).is_some())
}

/// One syllable is left only before the particles in which few nouns end.
pub(crate) fn without_particle(word: &str) -> Option<&str> {
    let mut rests = PARTICLES
        .split(' ')
        .filter_map(|particle| word.strip_suffix(particle));
    let least = usize::from(!word.ends_with(['은', '는', '을', '를']));
    rests.find(|rest| rest.chars().nth(least).is_some())
}

/// The first and the last of the Korean syllables that `typed` can turn into with the next key.
/// A keyboard adds a vowel or a final consonant, or moves that consonant on to the next syllable.
pub(crate) fn syllables_in_reach(typed: char) -> Option<(char, char)> {
    const FINALS: u32 = 28;
    const VOWELS: u32 = 21;
    let number = ('가'..='힣')
        .contains(&typed)
        .then(|| typed as u32 - '가' as u32)?;
    let longer_vowels = match (number / FINALS % VOWELS, number % FINALS) {
        // ㅗ and ㅜ each start three vowels, and ㅡ starts one.
        (8 | 13, 0) => 3,
        (18, 0) => 1,
        _ => 0,
    };
    let first = typed as u32 - number % FINALS;
    char::from_u32(first).zip(char::from_u32(first + (1 + longer_vowels) * FINALS - 1))
}

/// Starts the terms that are words written backwards. It sorts them before all others.
const BACKWARDS: char = '\u{1}';

/// The term under which a word is found by its end.
pub fn backwards(word: &str) -> String {
    [BACKWARDS].into_iter().chain(word.chars().rev()).collect()
}

/// The word that [`backwards`] was given.
pub(crate) fn forwards(term: &str) -> String {
    term.chars().rev().take_while(|&c| c != BACKWARDS).collect()
}
