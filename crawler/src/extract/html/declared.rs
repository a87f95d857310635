//! Filters, sort keys and metadata that a page declares in attributes, in Pagefind's syntax:
//! `key` takes the element's text, `key[attribute]` an attribute, and `key:value` the rest.

use super::Rules;
use super::element::Element;
use crate::extract::text::{shortened, tidy};
use crate::model::document::Document;

/// Values are sent with results, and filters with every first answer that shows them.
const MAX_VALUE: usize = 2000;
const MAX_KEY_BYTES: usize = 100;
const MAX_KEYS: usize = 20;
const MAX_VALUES: usize = 1000;

const KINDS: [&str; 4] = ["filter", "sort", "meta", "default-meta"];

pub fn declares(element: &Element) -> bool {
    KINDS.iter().any(|kind| element.marker(kind).is_some())
}

pub fn read(elements: &[Element], rules: &Rules, document: &mut Document) {
    let is_silenced = |element: &Element| {
        element
            .lineage()
            .any(|outer| outer.marker("ignore") == Some("all") || outer.tag == "template")
    };
    let elements: Vec<_> = elements
        .iter()
        .take(MAX_VALUES)
        .filter(|element| !is_silenced(element))
        .collect();
    for kind in KINDS {
        let pairs = elements
            .iter()
            .filter_map(|element| Some(pairs(element, element.marker(kind)?, rules)));
        for (key, value) in pairs.flatten().take(MAX_VALUES) {
            match kind {
                "filter" => drop(document.filters.entry(key).or_default().insert(value)),
                "sort" => drop(document.sort.insert(key, value)),
                "meta" => drop(document.meta.insert(key, value)),
                _ => drop(document.meta.entry(key).or_insert(value)),
            }
        }
    }
}

fn pairs<'a>(
    element: &'a Element,
    list: &'a str,
    rules: &'a Rules,
) -> impl Iterator<Item = (String, String)> {
    let mut rest = Some(list);
    let items = std::iter::from_fn(move || {
        let list = rest.take()?;
        let item = list.split_once(',').map_or(list, |(item, _)| item);
        let (key, value) = match (item.split_once('['), list.split_once(':')) {
            (Some((key, attribute)), _) if !key.contains(':') => {
                let name = attribute.trim().trim_end_matches(']').to_ascii_lowercase();
                (key, tidy(element.attribute(&name).unwrap_or("")))
            }
            (_, Some((key, value))) if key.len() < item.len() => {
                return Some((tidy(key), tidy(value)));
            }
            _ => (item, element.text(rules)),
        };
        rest = list.get(item.len() + 1..);
        Some((tidy(key), value))
    });
    items
        .take(MAX_KEYS)
        .filter(|(key, value)| (1..=MAX_KEY_BYTES).contains(&key.len()) && !value.is_empty())
        .map(|(key, value)| (key, shortened(value, MAX_VALUE)))
}
