//! The vocabulary of schema.org, whether it came as JSON-LD or as microdata.

use std::slice;

use scraper::Html;
use serde_json::Value;

use crate::extract::values;
use crate::model::facts::{Fact, Facts};

/// The kinds of thing that a page can be about, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Product,
    Post,
    Work,
    Page,
}

/// Where each fact is, from the page's subject on. The best place comes first.
const PLACES: &[(Fact, &[&str])] = &[
    (Fact::Date, &["datePublished", "uploadDate"]),
    (Fact::Author, &["author"]),
    (Fact::Tag, &["keywords"]),
    (
        Fact::Category,
        &["articleSection", "category", "recipeCategory"],
    ),
    (Fact::Brand, &["brand"]),
    (Fact::Sku, &["sku", "offers.sku"]),
    (
        Fact::Price,
        &[
            "offers.price",
            "offers.lowPrice",
            "offers.priceSpecification.price",
            "hasVariant.offers.price",
        ],
    ),
    (
        Fact::Currency,
        &[
            "offers.priceCurrency",
            "offers.priceSpecification.priceCurrency",
            "hasVariant.offers.priceCurrency",
        ],
    ),
];

/// References are looked up among this many nodes.
const MAX_NODES: usize = 200;

pub fn read(documents: &[Value], facts: &mut Facts) {
    let tops = documents.iter().flat_map(items);
    let nodes = tops
        .flat_map(|top| [top, &top["@graph"], &top["mainEntity"]])
        .flat_map(items);
    let graph = Graph(
        nodes
            .filter(|node| node.is_object())
            .take(MAX_NODES)
            .collect(),
    );
    for kind in [Kind::Product, Kind::Post, Kind::Work, Kind::Page] {
        let subjects: Vec<_> = graph
            .0
            .iter()
            .filter(|node| kind_of(node) == Some(kind))
            .collect();
        let name = |node: &'_ Value| {
            [node["headline"].clone(), node["name"].clone()]
                .into_iter()
                .find(Value::is_string)
        };
        // A page with several different ones is a list of them. A theme and a plug-in may both describe one.
        if subjects
            .iter()
            .any(|subject| name(subject) != name(subjects[0]))
        {
            continue;
        }
        for subject in subjects {
            facts.is_post |= kind == Kind::Post;
            graph.describe(subject, kind, facts);
        }
    }
}

/// A value may be one thing or a list of them.
fn items(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(slice::from_ref(value), Vec::as_slice)
}

fn kind_of(node: &Value) -> Option<Kind> {
    items(&node["@type"]).iter().find_map(|name| {
        Some(match name.as_str()?.rsplit(['/', ':']).next()? {
            "Product" | "ProductGroup" | "IndividualProduct" => Kind::Product,
            name if name.ends_with("Posting") || name.ends_with("NewsArticle") => Kind::Post,
            "Recipe" | "Book" | "Review" | "Report" | "HowTo" | "VideoObject"
            | "PodcastEpisode" => Kind::Work,
            name if name.ends_with("Article") => Kind::Work,
            "WebPage" | "ItemPage" => Kind::Page,
            _ => return None,
        })
    })
}

struct Graph<'a>(Vec<&'a Value>);

impl<'a> Graph<'a> {
    fn describe(&self, subject: &'a Value, kind: Kind, facts: &mut Facts) {
        for (fact, paths) in PLACES {
            // A CMS gives every page a date and an author, which say nothing of a product or a plain page.
            let is_telling = !matches!((kind, fact), (Kind::Page, _) | (Kind::Product, Fact::Date));
            for path in paths.iter().filter(|_| is_telling) {
                let texts = self
                    .follow(subject, path)
                    .into_iter()
                    .filter_map(|value| text(value, &["name", "@value"]));
                let texts: Vec<_> = texts.collect();
                match &texts[..] {
                    [list] if *fact == Fact::Tag => values::offer(facts, *fact, list.split(',')),
                    _ => values::offer(facts, *fact, &texts),
                }
            }
        }
        let pictures = ["image", "thumbnailUrl", "primaryImageOfPage"]
            .into_iter()
            .flat_map(|path| self.follow(subject, path));
        facts.pictures.extend(
            pictures
                .filter_map(|value| text(value, &["contentUrl", "url"]))
                .take(1),
        );
    }

    fn follow(&self, from: &'a Value, path: &str) -> Vec<&'a Value> {
        path.split('.').fold(vec![from], |nodes, key| {
            let values = nodes.into_iter().flat_map(|node| items(&node[key]));
            let values = values.take(MAX_NODES).map(|value| self.resolve(value));
            in_one_currency(values.collect())
        })
    }

    /// The node that a reference names, or else the value itself.
    fn resolve(&self, value: &'a Value) -> &'a Value {
        let id = &value["@id"];
        let named = self
            .0
            .iter()
            .find(|node| id.is_string() && node["@id"] == *id);
        named.copied().unwrap_or(value)
    }
}

/// A plain value, or the first of `keys` that an object has.
fn text(value: &Value, keys: &[&str]) -> Option<String> {
    match value {
        Value::Number(number) => Some(number.to_string()),
        // A CMS escapes these as if they stood in HTML.
        Value::String(text) if text.contains('&') && text.contains(';') && !text.contains('<') => {
            Some(Html::parse_fragment(text).root_element().text().collect())
        }
        Value::String(text) => Some(text.clone()),
        _ => keys
            .iter()
            .find_map(|key| text(items(&value[key]).first()?, &[])),
    }
}

/// Offers in other currencies than the first cannot be compared with it.
fn in_one_currency(mut nodes: Vec<&Value>) -> Vec<&Value> {
    let first = nodes.iter().find_map(|node| node["priceCurrency"].as_str());
    nodes.retain(|node| {
        node["priceCurrency"]
            .as_str()
            .is_none_or(|own| Some(own) == first)
    });
    nodes
}
