//! Reads `--records`: JSON Lines that describe content which is not a page.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use url::{Position, Url};

use crate::extract::text::{MAX_TITLE, shortened, tidy};
use crate::extract::{language, plain};
use crate::model::document::Document;

const EXAMPLE: &str = r#"{"url": "/tea/", "title": "Tea", "content": "Green and black"}"#;

/// The fields of Pagefind's custom records, and `title`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    url: String,
    title: Option<String>,
    content: String,
    #[serde(alias = "language")]
    lang: Option<String>,
    #[serde(default)]
    meta: BTreeMap<String, Value>,
    #[serde(default)]
    filters: BTreeMap<String, Value>,
    #[serde(default)]
    sort: BTreeMap<String, Value>,
}

pub fn load(path: &Path) -> Result<Vec<Document>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| format!("cannot read the records in {name}"))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !malformed,
        "{name} is not UTF-8, as JSON requires: save it as UTF-8"
    );
    let mut lines_by_url = BTreeMap::new();
    let mut documents = Vec::new();
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
    {
        let document = document(line).map_err(|error| {
            anyhow!("{name}, line {number}: {error}. Each line is one record, such as {EXAMPLE}")
        })?;
        if let Some(earlier) = lines_by_url.insert(document.url.clone(), number) {
            bail!(
                "{name}, line {number}: line {earlier} has the same url. Give each its own #fragment"
            );
        }
        documents.push(document);
    }
    Ok(documents)
}

fn document(line: &str) -> Result<Document> {
    ensure!(
        line.trim_start().starts_with('{'),
        "it is not a JSON object"
    );
    let record: Record = serde_json::from_str(line)
        .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column", " at column")))?;
    let mut meta = texts(record.meta)?;
    let title = record.title.as_deref().map(tidy).or(meta.remove("title"));
    let title = title
        .filter(|title| !title.is_empty())
        .context("it has no `title`")?;
    let mut filters = BTreeMap::new();
    for (key, values) in record.filters {
        let values = values
            .as_array()
            .map_or(std::slice::from_ref(&values), Vec::as_slice);
        let values = values.iter().map(|value| text(&key, value));
        filters.insert(tidy(&key), values.collect::<Result<BTreeSet<_>>>()?);
    }
    let tag =
        |lang: String| language::tag(&lang).context("`lang` is not a tag such as en or pt-BR");
    let mut document = Document {
        url: address(&record.url).context("`url` is neither a path nor an http(s) URL")?,
        title: shortened(title, MAX_TITLE),
        lang: record.lang.map(tag).transpose()?,
        sections: Vec::from_iter(plain::section(&record.content)),
        meta,
        filters,
        sort: texts(record.sort)?,
        ..Document::default()
    };
    if document.lang.is_none() {
        document.lang = language::detect(&document);
    }
    Ok(document)
}

/// In the form of [`Document::url`]. A path starts at the site's root, with or without a slash.
fn address(text: &str) -> Option<String> {
    let root = Url::parse("http://records.invalid/").ok()?;
    let mut url = root
        .join(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))?;
    if url.origin() == root.origin() {
        return Some(
            url[Position::BeforePath..]
                .trim_start_matches('/')
                .to_owned(),
        );
    }
    url.set_password(None).and(url.set_username("")).ok()?;
    Some(url.into())
}

fn texts(values: BTreeMap<String, Value>) -> Result<BTreeMap<String, String>> {
    values
        .into_iter()
        .map(|(key, value)| Ok((tidy(&key), text(&key, &value)?)))
        .collect()
}

fn text(key: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(tidy(text)),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => bail!("the value of {key:?} is not a string or a number"),
    }
}
