//! Refuses a dump of hashes or random letters. Compiling takes some 400 bytes for each distinct
//! word, so one such page would need more memory than the rest of its site.

use rustc_hash::FxHashSet;
use sitedig_index::text::tokenize;

use super::Refusal;
use crate::model::document::Document;

pub fn check(document: &Document, limit: usize) -> Result<(), Refusal> {
    // Nearly every page is too short to have that many.
    if document.texts().map(str::len).sum::<usize>() <= limit {
        return Ok(());
    }
    let mut words = FxHashSet::default();
    for text in document.texts() {
        tokenize(text, &mut |token| {
            if words.len() <= limit {
                words.insert(token.text);
            }
        });
        if words.len() > limit {
            let reason = format!("the page has more than {limit} distinct words (--max-words)");
            return Err(Refusal::past_limit(reason));
        }
    }
    Ok(())
}
