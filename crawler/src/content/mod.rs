//! What only the whole site can tell about a page: which of its text is the template's, which
//! part of its title is the site's name, which pages are above it, and its likely language.
//!
//! A [`Survey`] sees every page, in any order, and becomes a [`Cleaner`] for each of them.

mod groups;
mod repeats;
#[cfg(test)]
mod tests;
mod titles;
mod trail;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use self::groups::{Counts, groups_of};
use self::trail::Trails;
use crate::model::document::Document;

#[derive(Default)]
pub struct Survey(Mutex<Vec<Summary>>);

/// All that is kept of a page: a few hundred bytes.
struct Summary {
    url: String,
    title: String,
    lang: Option<String>,
    parent: Option<String>,
    /// Hashes of the texts that may be the template's, and of the ends of the title.
    marks: Box<[u64]>,
}

pub struct Cleaner {
    counts: Counts,
    trails: Trails,
    /// By group, the commonest language of its pages, and whether it has twice as many as the rest.
    languages: FxHashMap<u64, (String, bool)>,
}

impl Survey {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&self, document: &Document) {
        let mut marks = repeats::marks(document);
        marks.extend(titles::marks(&document.title));
        marks.sort_unstable();
        marks.dedup();
        let summary = Summary {
            url: document.url.clone(),
            title: document.title.clone(),
            lang: document.lang.clone(),
            parent: document.parent.clone(),
            marks: marks.into(),
        };
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(summary);
    }

    pub fn finish(self) -> Cleaner {
        let pages = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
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
        for page in pages {
            let among = counts.among(&page.url, page.lang.as_deref());
            if let Some(title) = titles::own_part(&page.title, &among) {
                trails.add(page.url, title.to_owned(), page.parent);
            }
        }
        Cleaner {
            counts,
            trails,
            languages,
        }
    }
}

impl Cleaner {
    pub fn clean(&self, document: &mut Document) {
        let among = self.counts.among(&document.url, document.lang.as_deref());
        repeats::remove(document, &among);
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
