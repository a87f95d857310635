//! The pages that are known without following a link: a folder's files, and a site's sitemaps.

use std::collections::{HashSet, VecDeque};

use anyhow::Result;
use url::Url;

use super::admission::Route;
use super::fetch::Fetcher;
use super::frontier::Frontier;
use super::graph::Fate;
use super::sitemap::{self, Sitemap};
use crate::model::cause::{Cause, SitemapFate};
use crate::model::status::Status;
use crate::policy::{Limits, Site};
use crate::source::{Purpose, Reply};

/// The protocol allows no index of indexes, but hosts write them.
const SITEMAP_NESTING: u8 = 4;
const SITEMAPS: usize = 1000;
const SITEMAP_REDIRECTS: usize = 5;

const ERROR_PAGES: &[&str] = &[
    "400",
    "401",
    "403",
    "404",
    "410",
    "500",
    "502",
    "503",
    "504",
    "50x",
    "_not-found",
];

pub fn plant(
    frontier: &mut Frontier,
    site: &Site,
    fetcher: &Fetcher,
    limits: Limits,
) -> Result<()> {
    // A sitemap or a folder lists every page, and would make `--max-depth` mean nothing.
    let links_only = limits.links_only.then_some(Cause::NotLinkedWithinDepth);
    let listed = fetcher.source.list()?;
    // Where pages go by numbers, `404.html` is one of them.
    let numbered = listed.iter().any(|url| name_of(url) == "399");
    let route = Route {
        depth: if limits.links_only {
            limits.depth.max(1)
        } else {
            1
        },
        listed: true,
        ..Route::default()
    };
    for url in &listed {
        let objection = if !site.is_folder() {
            None
        } else if !numbered
            && ERROR_PAGES
                .iter()
                .any(|name| name.eq_ignore_ascii_case(name_of(url)))
        {
            Some(Cause::ErrorPage)
        } else {
            links_only.clone()
        };
        let id = frontier.offer(&site.normalize(url), route, objection);
        // A theme's language menu or a sample link must not bring this one in.
        let is_not_found_page = site
            .path_of(url)
            .is_some_and(|path| path.eq_ignore_ascii_case("404.html"));
        if let Some(id) = id.filter(|_| site.is_folder() && !numbered && is_not_found_page) {
            let fate = &mut frontier.graph.nodes[id].fate;
            if matches!(fate, Fate::Skipped(_)) {
                *fate = Fate::Refused(Cause::ErrorPage);
            }
        }
    }
    if site.is_folder() {
        return Ok(());
    }
    read_sitemaps(frontier, site, fetcher, links_only.as_ref())
}

/// `404` for both `404.html` and `404/index.html`.
fn name_of(url: &Url) -> &str {
    let file = url
        .path()
        .trim_end_matches("/index.html")
        .rsplit('/')
        .next()
        .unwrap_or("");
    file.rsplit_once('.').map_or(file, |(name, _)| name)
}

fn read_sitemaps(
    frontier: &mut Frontier,
    site: &Site,
    fetcher: &Fetcher,
    objection: Option<&Cause>,
) -> Result<()> {
    let host = fetcher.host(site, &site.root)?;
    let top = site.root.join("/")?;
    // Each with its nesting, or with none where it is only a guess.
    let mut queue = VecDeque::new();
    let named = host
        .robots
        .sitemaps
        .iter()
        .filter_map(|text| locate(site, &top, text));
    queue.extend(named.map(|url| (url, Some(0))));
    queue.extend([
        (top.join("sitemap.xml")?, None),
        (site.root.join("sitemap.xml")?, None),
    ]);

    let mut seen = HashSet::new();
    while let Some((url, nesting)) = queue.pop_front() {
        if !seen.insert(url.clone()) {
            continue;
        }
        if seen.len() > SITEMAPS {
            frontier.warn(&format!("only the first {SITEMAPS} sitemaps were read"));
            break;
        }
        let read = if nesting > Some(SITEMAP_NESTING) {
            Err(Cause::Sitemap(SitemapFate::NestedTooDeep(SITEMAP_NESTING)))
        } else {
            fetch(site, fetcher, url.clone())?
        };
        let (sitemap, verdict) = match read {
            Ok(mut sitemap) => {
                let verdict = sitemap
                    .flaw
                    .take()
                    .unwrap_or(Cause::Sitemap(SitemapFate::Read));
                (sitemap, verdict)
            }
            Err(problem) if nesting.is_none() && !may_exist(&problem) => continue,
            Err(problem) => (Sitemap::default(), problem),
        };
        if matches!(
            verdict.status(),
            Status::TooLarge | Status::Failed | Status::NotFound
        ) {
            frontier.warn(&format!(
                "the sitemap {url} was not read in full: {verdict}"
            ));
        }
        // Left open to a link, for a host that answers this URL with a page.
        let known = frontier.graph.find(url.as_str());
        let from =
            known.unwrap_or_else(|| frontier.graph.add(url.as_str(), Fate::Skipped(verdict)));

        let inner = sitemap
            .sitemaps
            .iter()
            .filter_map(|text| locate(site, &url, text));
        queue.extend(
            inner
                .take(SITEMAPS)
                .map(|url| (url, Some(nesting.unwrap_or(0) + 1))),
        );
        let pages = sitemap
            .pages
            .iter()
            .filter_map(|text| locate(site, &url, text));
        // A host's sitemap may list far more than the folder that is being crawled.
        for page in pages.filter(|page| site.path_of(page).is_some()) {
            let route = Route {
                depth: 1,
                ..Route::default()
            };
            if let Some(to) = frontier.offer(&page, route, objection.cloned()) {
                frontier.refer(from, to, false);
            }
        }
    }
    Ok(())
}

/// Whether a sitemap that was only a guess is worth a warning.
fn may_exist(problem: &Cause) -> bool {
    problem.status() == Status::TooLarge || problem.is_transient() && problem.code().is_some()
}

/// A preview's sitemap names the production host, whose paths are the preview's too.
fn locate(site: &Site, base: &Url, text: &str) -> Option<Url> {
    let url = base
        .join(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let url = if site.is_allowed_host(&url) {
        url
    } else {
        site.rehost(&url)
    };
    Some(site.normalize(&url).into_owned())
}

fn fetch(site: &Site, fetcher: &Fetcher, mut url: Url) -> Result<Result<Sitemap, Cause>> {
    for _ in 0..=SITEMAP_REDIRECTS {
        match fetcher.get(site, &url, Purpose::Sitemap)? {
            Reply::Content(content) => return Ok(sitemap::parse(content.body)),
            Reply::Problem(problem) => return Ok(Err(problem)),
            Reply::Redirect(to) => match locate(site, &url, to.as_str()) {
                Some(next) if next != url => url = next,
                _ => break,
            },
            Reply::NotModified(_) => break,
        }
    }
    Ok(Err(Cause::Sitemap(SitemapFate::RedirectsAway)))
}
