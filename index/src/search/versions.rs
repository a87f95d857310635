//! Shows each page of a versioned manual once: in the reader's version, or else in the nearest.

use super::answer::Map;
use super::candidate::Candidate;
use super::options::Options;
use super::paths::starts_with;
use crate::format::{Edition, Version};
use crate::store::Bundle;

/// One bundle's versions as one reader sees them. It is empty for a site that has none.
#[derive(Default)]
pub(super) struct Editions<'a> {
    versions: &'a [Version],
    list: &'a [Edition],
    /// For each version: 0 for the reader's own, and more the less it is wanted.
    distances: Vec<u32>,
    /// For each page that is in a version.
    pages: Vec<Option<Versioned>>,
}

#[derive(Clone, Copy)]
struct Versioned {
    /// The edition whose URL the page is stored under.
    stored: Edition,
    /// The nearest of those that lie in the options' path.
    shown: Option<Edition>,
}

impl<'a> Editions<'a> {
    pub fn new(bundle: &'a Bundle, options: &Options) -> Self {
        let Some(file) = bundle.versions() else {
            return Self::default();
        };
        let mut all = Self {
            versions: &file.versions,
            list: &file.editions,
            distances: distances(
                &file.versions,
                options.path.as_ref().or(options.from.as_ref()),
            ),
            pages: vec![None; bundle.page_count()],
        };
        for &edition in all.list {
            let page = edition.page as usize;
            let mut versioned = all.pages[page].unwrap_or(Versioned {
                stored: edition,
                shown: None,
            });
            let is_in_path = options.path.as_ref().is_none_or(|path| {
                let url = bundle.paths().and_then(|paths| paths.get(page));
                url.is_some_and(|url| starts_with(&all.moved(url, versioned.stored, edition), path))
            });
            if is_in_path
                && versioned
                    .shown
                    .is_none_or(|shown| all.distance(edition) < all.distance(shown))
            {
                versioned.shown = Some(edition);
            }
            all.pages[page] = Some(versioned);
        }
        all
    }

    /// `None` for a page that is in no version.
    pub fn is_in_path(&self, page: usize) -> Option<bool> {
        Some(self.pages.get(page)?.as_ref()?.shown.is_some())
    }

    pub fn is_other_version(&self, page: u32) -> bool {
        self.shown(page)
            .is_some_and(|shown| self.distance(shown) > 0)
    }

    /// Of each family among a bundle's candidates, keeps the nearest.
    pub fn collapse(&self, bundle: usize, candidates: &mut Vec<Candidate>) {
        let shown = |candidate: &Candidate| {
            self.shown(candidate.page)
                .filter(|_| candidate.bundle == bundle)
        };
        let mut nearest = vec![u32::MAX; self.pages.len()];
        for edition in candidates.iter().filter_map(shown) {
            let least = &mut nearest[edition.family as usize];
            *least = self.distance(edition).min(*least);
        }
        candidates.retain(|candidate| {
            shown(candidate)
                .is_none_or(|edition| self.distance(edition) == nearest[edition.family as usize])
        });
    }

    /// A page's URL as it is shown, the name of that version, and its URL in each of the others.
    pub fn describe(&self, page: u32, stored_url: &str) -> (String, Option<String>, Map<String>) {
        let Some(Some(Versioned {
            stored,
            shown: Some(shown),
        })) = self.pages.get(page as usize)
        else {
            return (stored_url.to_owned(), None, Map::default());
        };
        let mut others = Map::default();
        let family: Vec<_> = self
            .list
            .iter()
            .filter(|edition| edition.family == shown.family)
            .collect();
        for (number, version) in (0..)
            .zip(self.versions)
            .filter(|(number, _)| *number != shown.version)
        {
            if let Some(edition) = family.iter().find(|edition| edition.version == number) {
                others.0.push((
                    version.name.clone(),
                    self.moved(stored_url, *stored, **edition),
                ));
            }
        }
        let name = self.versions[shown.version as usize].name.clone();
        (self.moved(stored_url, *stored, *shown), Some(name), others)
    }

    fn shown(&self, page: u32) -> Option<Edition> {
        self.pages.get(page as usize)?.as_ref()?.shown
    }

    fn distance(&self, edition: Edition) -> u32 {
        self.distances[edition.version as usize]
    }

    fn moved(&self, url: &str, from: Edition, to: Edition) -> String {
        let folder = |edition: Edition| &self.versions[edition.version as usize].folder;
        folder(to).clone() + url.get(folder(from).len()..).unwrap_or("")
    }
}

/// In each manual, the reader's own version is the one named as that which `place` lies in, or else the current one.
fn distances(versions: &[Version], place: Option<&String>) -> Vec<u32> {
    // A host may serve `/v1/` as `/v1`.
    let place = place.map(|place| place.clone() + "/");
    let around = versions.iter().filter(|version| {
        place
            .as_ref()
            .is_some_and(|place| starts_with(place, &version.folder))
    });
    let name = around
        .max_by_key(|version| version.folder.len())
        .map(|version| &version.name);
    let mut distances = Vec::new();
    for manual in versions.chunk_by(|a, b| a.manual == b.manual) {
        let own = manual
            .iter()
            .position(|version| Some(&version.name) == name);
        for at in 0..manual.len() {
            distances.push(if at == own.unwrap_or(0) {
                0
            } else {
                at as u32 + 1
            });
        }
    }
    distances
}
