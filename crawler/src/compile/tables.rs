//! What pages and their owner declare: filters, sort keys, pins and boosts.

use std::collections::BTreeMap;

use sitedig_index::CODE_LISTING;
use sitedig_index::format::{Filter, Filters, Pin, SortKey, SortKeys};
use sitedig_index::text::{compose, fold, spell_out};
use url::{Position, Url};

use super::Settings;
use super::anchor_text::Targets;
use super::run::PageFacts;

pub(super) fn filters(pages: &[PageFacts]) -> Filters {
    let mut keys: BTreeMap<&String, BTreeMap<String, Vec<u32>>> = BTreeMap::new();
    for (number, page) in (0..).zip(pages) {
        for (key, values) in &page.filters {
            for value in values {
                keys.entry(key)
                    .or_default()
                    .entry(value.clone())
                    .or_default()
                    .push(number);
            }
        }
    }
    let filters = keys.into_iter().map(|(key, values)| Filter {
        key: key.clone(),
        values: values.into_iter().collect(),
    });
    filters.collect()
}

/// Each key costs a value for every page, so only the first this many are kept.
const MAX_SORT_KEYS: usize = 64;

pub(super) fn sort_keys(pages: &[PageFacts]) -> SortKeys {
    let mut keys: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for (number, page) in pages.iter().enumerate() {
        for (key, value) in &page.sort {
            if keys.len() < MAX_SORT_KEYS || keys.contains_key(key) {
                keys.entry(key)
                    .or_insert_with(|| vec![String::new(); pages.len()])[number] = sortable(value);
            }
        }
    }
    keys.into_iter()
        .map(|(key, values)| SortKey {
            key: key.clone(),
            values,
        })
        .collect()
}

/// Numbers sort by their size and before any text, and text without regard to case or accents.
fn sortable(value: &str) -> String {
    match value.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            let bits = (number + 0.0).to_bits();
            format!(
                " {:016x}",
                if number < 0.0 { !bits } else { bits | 1 << 63 }
            )
        }
        _ => fold(value),
    }
}

pub(super) fn pins(settings: &Settings, targets: &Targets, warnings: &mut Vec<String>) -> Vec<Pin> {
    let root = Url::parse("http://site.invalid/").expect("it is a URL");
    let mut pins = Vec::new();
    for (query, paths) in &settings.pins {
        let mut pages = Vec::new();
        for path in paths {
            let url = root.join(path).ok();
            let from_root = url
                .as_ref()
                .map(|url| &url[Position::BeforePath..Position::AfterQuery][1..]);
            match targets.page(path).or_else(|| targets.page(from_root?)) {
                Some(page) => pages.push(page),
                None => warnings.push(format!("`{path}` is pinned for `{query}`, and no indexed page has that path from the site's root")),
            }
        }
        pins.push(Pin {
            query: spell_out(&compose(query)),
            pages,
        });
    }
    pins
}

/// A page that several patterns match gets the product of their factors.
pub(super) fn boosts(settings: &Settings, urls: &[String], pages: &[PageFacts]) -> Vec<(u32, f32)> {
    let factors = urls.iter().zip(pages).map(|(url, page)| {
        let matching = settings
            .boosts
            .iter()
            .filter(|(patterns, _)| patterns.find(url).is_some());
        let own = page.is_code_listing.then_some(CODE_LISTING);
        matching
            .map(|(_, factor)| *factor)
            .chain(own)
            .reduce(|a, b| a * b)
    });
    (0..)
        .zip(factors)
        .filter_map(|(page, factor)| Some((page, factor?)))
        .collect()
}
