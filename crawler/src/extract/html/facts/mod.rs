//! Reads [`Facts`] from JSON-LD, microdata, meta tags, links to tags, and at last from the content.
//! For each fact, the first of those that gives a value counts.

mod microdata;
mod picture;
mod schema;

use serde_json::Value;

use super::Rules;
use super::body::Findings;
use super::element::Element;
use super::links::Links;
use super::scan::Scan;
use crate::extract::{Input, values};
use crate::model::facts::{Fact, Facts};

const MAX_SCRIPT_BYTES: usize = 1 << 20;

/// The names of meta tags, best first.
const METAS: &[(Fact, &[&str])] = &[
    (
        Fact::Date,
        &[
            "article:published_time",
            "datepublished",
            "date",
            "dc.date",
            "dcterms.date",
            "dcterms.issued",
            "dcterms.created",
        ],
    ),
    (Fact::Author, &["article:author", "author", "dc.creator"]),
    (Fact::Tag, &["article:tag"]),
    (Fact::Category, &["article:section", "product:category"]),
    (Fact::Brand, &["product:brand", "og:brand"]),
    (Fact::Price, &["product:price:amount", "og:price:amount"]),
    (
        Fact::Currency,
        &["product:price:currency", "og:price:currency"],
    ),
    (Fact::Sku, &["product:retailer_item_id"]),
];

pub fn read(scan: &Scan, found: &Findings, rules: &Rules, links: &Links, input: &Input) -> Facts {
    let mut facts = Facts::default();
    let shown = scan
        .describing
        .iter()
        .filter(|element| !element.is_kept_out(rules));
    let (tags, items): (Vec<&Element>, Vec<_>) = shown.partition(|element| element.tag == "a");
    let (scripts, scopes): (Vec<_>, Vec<_>) = items
        .into_iter()
        .partition(|element| element.tag == "script");
    let linked_data: Vec<Value> = scripts.into_iter().filter_map(json).collect();
    schema::read(&linked_data, &mut facts);
    schema::read(&microdata::items(&scopes, scan.first_h1, rules), &mut facts);

    let metas = |name: &str| -> Vec<&str> {
        // A meta tag with an `itemprop` may be about any item of the page.
        let own = scan.head.named(name).filter(|meta| {
            meta.attribute("itemprop").is_none() || meta.attribute("name").is_some()
        });
        own.filter(|meta| !meta.is_kept_out(rules))
            .filter_map(|meta| meta.attribute("content"))
            .collect()
    };
    for (fact, names) in METAS {
        for name in *names {
            let separator = |c: char| c == ',' && *fact == Fact::Tag;
            values::offer(
                &mut facts,
                *fact,
                metas(name)
                    .into_iter()
                    .flat_map(|list| list.split(separator)),
            );
        }
    }
    // A page with no text of its own is an index of tags.
    let is_own = |link: &&Element| {
        found.has_prose
            && !link
                .lineage()
                .any(|outer| matches!(outer.tag, "nav" | "aside"))
    };
    let (categories, tags): (Vec<&Element>, Vec<_>) = tags
        .into_iter()
        .filter(is_own)
        .partition(|link| link.lists("rel", &["category"]));
    for (fact, links) in [(Fact::Category, categories), (Fact::Tag, tags)] {
        values::offer(&mut facts, fact, links.iter().map(|link| link.text(rules)));
    }
    values::offer(&mut facts, Fact::Date, &found.byline_date);
    // What is filed under a tag is a post, wherever its theme puts the date.
    if [Fact::Tag, Fact::Category]
        .iter()
        .any(|fact| facts.values.contains_key(fact))
        && facts.first(Fact::Price).is_none()
    {
        values::offer(
            &mut facts,
            Fact::Date,
            found.first_date.iter().filter(|_| !found.is_edit_date),
        );
    }

    let declared = std::mem::take(&mut facts.pictures);
    let social = ["og:image", "og:image:url", "twitter:image"]
        .into_iter()
        .flat_map(metas);
    let sources = declared
        .iter()
        .map(String::as_str)
        .chain(social)
        .chain(found.pictures.iter().map(String::as_str));
    facts.pictures = picture::places(sources, scan, links, input);
    facts.dated = scan.head.date().or_else(|| found.first_date.clone());
    let version = scan.head.meta("docsearch:version");
    facts.version = version
        .and_then(|list| list.split(',').next())
        .map(values::short);
    facts
}

fn json(script: &Element) -> Option<Value> {
    let text: String = script.node.text().collect();
    // Templates often leave a line break within a string.
    let text = Some(text)
        .filter(|text| text.len() <= MAX_SCRIPT_BYTES)?
        .replace(['\n', '\r', '\t'], " ");
    serde_json::from_str(&text).ok()
}
