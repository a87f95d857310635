//! A page's text as a set of hashes, by which it is known again after an edit, a redesign or a move.
//!
//! A *mark* is the hash of three words in a row. A stored sample holds marks, so a change to how
//! they are made needs a new version of it.

use sitedig_index::text::is_unspaced;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const WORDS_IN_A_MARK: usize = 3;

pub type Mark = u32;

/// A paragraph, a heading or a title.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    /// True for text that a bundle may not show. Its marks are of single words, which the index has too.
    pub is_secret: bool,
}

impl<'a> Text<'a> {
    pub fn shown(text: &'a str) -> Self {
        Self {
            text,
            is_secret: false,
        }
    }

    /// The marks of those of its words of which `counts` holds.
    pub fn marks(self, counts: &dyn Fn(&str) -> bool) -> Vec<Mark> {
        let lower = self.text.to_lowercase();
        let words: Vec<&str> = words(&lower).filter(|word| counts(word)).collect();
        let size = if self.is_secret {
            1
        } else {
            WORDS_IN_A_MARK.min(words.len()).max(1)
        };
        let hash = |run: &[&str]| {
            run.iter()
                .fold(0, |seed, word| xxh3_64_with_seed(word.as_bytes(), seed))
        };
        words.windows(size).map(|run| hash(run) as Mark).collect()
    }

    /// Every mark that it has, whether it may be shown or not.
    pub fn all_marks(self) -> impl Iterator<Item = Mark> {
        let both = [false, true].into_iter();
        both.flat_map(move |is_secret| Self { is_secret, ..self }.marks(&|_| true))
    }
}

/// In a script without spaces, each character is a word.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphanumeric());
    runs.flat_map(|run| run.split_inclusive(is_unspaced))
}
