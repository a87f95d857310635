//! Finds a page by any URL that leads to it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub struct Targets<'a> {
    pages: FxHashMap<&'a str, u32>,
    aliases: &'a BTreeMap<String, String>,
}

impl<'a> Targets<'a> {
    /// Pages are numbered in the order of `urls`.
    pub fn new(urls: impl Iterator<Item = &'a str>, aliases: &'a BTreeMap<String, String>) -> Self {
        Self {
            pages: urls.zip(0..).collect(),
            aliases,
        }
    }

    /// Whether the site links to most of its `.html` pages without that ending.
    pub fn has_clean_links(&self) -> bool {
        let bare = self
            .pages
            .keys()
            .filter_map(|url| url.strip_suffix(".html"));
        let bare = bare.filter(|url| !url.ends_with("index") && !url.ends_with("404"));
        let (clean, plain): (Vec<_>, Vec<_>) = bare.partition(|bare| {
            self.aliases
                .get(*bare)
                .is_some_and(|page| page.strip_suffix(".html") == Some(bare))
        });
        clean.len() > plain.len()
    }

    pub fn page(&self, url: &str) -> Option<u32> {
        let hops =
            std::iter::successors(Some(url), |url| self.aliases.get(*url).map(String::as_str));
        // Redirects may loop.
        hops.take(10)
            .find_map(|url| {
                self.pages
                    .get(url)
                    .or_else(|| self.pages.get(url.strip_suffix("index.html")?))
            })
            .copied()
    }
}
