//! Reads `--records`, which describe content that is not a page: JSON Lines, a JSON array, or CSV.

mod fields;
mod files;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Extractor;
use crate::model::document::Document;
use crate::support::terminal;

const EXAMPLE: &str = r#"{"url": "/tea/", "title": "Tea", "content": "Green and black"}"#;

pub fn load(path: &Path, extractor: &Extractor) -> Result<Vec<Document>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| format!("cannot read the records in {name}"))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !malformed,
        "{name} is not UTF-8: save it as UTF-8, which a spreadsheet calls \"CSV UTF-8\""
    );
    let mut places_by_url = BTreeMap::new();
    let (mut documents, mut unused) = (Vec::new(), fields::Unused::default());
    for (place, record) in files::records(&text) {
        let document = record.and_then(|record| fields::document(record, extractor, &mut unused));
        let document = document
            .map_err(|error| anyhow!("{name}, {place}: {error}. A record looks like {EXAMPLE}"))?;
        if let Some(earlier) = places_by_url.insert(document.url.clone(), place) {
            bail!("{name}, {place}: {earlier} has the same url. Give each its own #fragment");
        }
        documents.push(document);
    }
    for (key, text) in unused.values {
        terminal::warn(&format!(
            "{name} has a `{key}` that was passed over, as are any others like it: `{text:.40}`. \
             Write a date as 2024-03-01, a price as 12.50 and a currency as EUR"
        ));
    }
    if !unused.keys.is_empty() {
        let keys: Vec<_> = unused
            .keys
            .iter()
            .take(10)
            .map(|key| format!("`{key:.40}`"))
            .collect();
        terminal::warn(&format!(
            "{name} has keys that were passed over: {}; a value of your own goes in `meta`, `filters` or `sort`, \
             and in CSV in a column such as `filter.colour`",
            keys.join(", ")
        ));
    }
    Ok(documents)
}
