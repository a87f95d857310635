//! A [`Survey`] sees every page, in any order, and becomes a [`Cleaner`] for each of them.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::facts::{Filters, Tally};
use super::groups::{Counts, groups_of};
use super::listings::{self, Listed, Outline, Verdict};
use super::trail::Trails;
use super::versions::{self, Likeness};
use super::{ContentOptions, Targets, repeats, titles};
use crate::model::document::Document;

#[derive(Default)]
pub struct Survey(Mutex<Tally>);

/// All that is kept of a page: a few hundred bytes.
pub struct Summary {
    pub url: String,
    title: String,
    pub lang: Option<String>,
    parent: Option<String>,
    /// Hashes of the texts that may be the template's, and of the ends of the title.
    marks: Box<[u64]>,
    outline: Outline,
    pub likeness: Likeness,
}

pub struct Cleaner {
    counts: Counts,
    trails: Trails,
    /// By group, the commonest language of its pages, and whether it has twice as many as the rest.
    languages: FxHashMap<u64, (String, bool)>,
    listings: FxHashMap<String, Verdict>,
    facts: Tally,
    options: ContentOptions,
}

/// What cleaning learns of a page.
pub struct Inferred {
    pub filters: Filters,
    pub lists_posts: bool,
}

impl Survey {
    /// The facts of a duplicate do not count.
    pub fn summarise(&self, document: &Document, counts: bool) -> Summary {
        if counts {
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .add(document);
        }
        let mut marks = repeats::marks(document);
        marks.extend(titles::marks(&document.title));
        marks.sort_unstable();
        marks.dedup();
        Summary {
            url: document.url.clone(),
            title: document.title.clone(),
            lang: document.lang.clone(),
            parent: document.parent.clone(),
            marks: marks.into(),
            outline: Outline::of(document),
            likeness: Likeness::of(document),
        }
    }

    pub fn finish(
        self,
        mut pages: Vec<Summary>,
        aliases: &BTreeMap<String, String>,
        options: &ContentOptions,
    ) -> Cleaner {
        pages.sort_by(|a, b| a.url.cmp(&b.url));
        let mut members: FxHashMap<u64, Vec<&Summary>> = FxHashMap::default();
        for page in &pages {
            for group in groups_of(&page.url, page.lang.as_deref()) {
                members.entry(group).or_default().push(page);
            }
        }
        let mut counts = Counts::default();
        let mut languages = FxHashMap::default();
        for (group, pages) in members {
            counts.add(group, pages.iter().map(|page| &*page.marks));
            languages.extend(commonest_language(&pages).map(|lang| (group, lang)));
        }
        let mut trails = Trails::default();
        let mut listed = Vec::new();
        for page in &pages {
            let among = counts.among(&page.url, page.lang.as_deref());
            let title = titles::own_part(&page.title, &among);
            if let Some(title) = title {
                trails.add(page.url.clone(), title.to_owned(), page.parent.clone());
            }
            listed.push(Listed {
                url: &page.url,
                title: title.unwrap_or(&page.title),
                outline: &page.outline,
            });
        }
        let targets = Targets::new(pages.iter().map(|page| page.url.as_str()), aliases);
        Cleaner {
            listings: listings::judge(&listed, &|url| Some(targets.page(url)? as usize)),
            facts: self.0.into_inner().unwrap_or_else(PoisonError::into_inner),
            options: options.clone(),
            counts,
            trails,
            languages,
        }
    }
}

impl Cleaner {
    /// The later pages of listings, each with its first.
    pub(super) fn continuations(&self) -> impl Iterator<Item = (String, String)> {
        let listings = self.listings.iter();
        listings.filter_map(|(url, verdict)| Some((url.clone(), verdict.continues.clone()?)))
    }

    pub fn clean(&self, document: &mut Document) -> Inferred {
        let among = self.counts.among(&document.url, document.lang.as_deref());
        repeats::remove(document, &among);
        versions::remove_banner(document);
        let verdict = self.listings.get(&document.url);
        Verdict::apply(verdict, document);
        titles::clean(document, &among);
        if document.breadcrumb.is_empty() {
            document.breadcrumb = self.trails.above(&document.url, document.parent.as_deref());
        }
        let groups = groups_of(&document.url, None);
        let usual = groups.iter().rev().find_map(|id| self.languages.get(id));
        let usual = usual.map(|(lang, is_dominant)| (lang.clone(), *is_dominant));
        document.audience = match usual {
            Some((usual, _)) if document.lang.is_none() => {
                Some(document.lang.insert(usual).clone())
            }
            Some((usual, true)) if document.lang_detected => Some(usual),
            _ => document.lang.clone(),
        };
        Inferred {
            filters: self.facts.apply(document, &self.options),
            lists_posts: verdict.is_some_and(|verdict| verdict.lists_posts),
        }
    }
}

fn commonest_language(pages: &[&Summary]) -> Option<(String, bool)> {
    let mut counts = BTreeMap::new();
    for lang in pages.iter().filter_map(|page| page.lang.as_deref()) {
        *counts.entry(lang).or_insert(0_usize) += 1;
    }
    let all: usize = counts.values().sum();
    let (lang, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some((lang.to_owned(), count >= 2 * (all - count)))
}
