//! One URL, from the request to a document in the corpus. It depends on no other visit.

use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::admission::Likeness;
use super::fetch::Fetcher;
use super::graph::Indexed;
use super::lookalikes::Look;
use super::workers::cores;
use crate::config::Options;
use crate::extract::{Extractor, Format, Input, Page};
use crate::model::corpus::Corpus;
use crate::model::document::Document;
use crate::policy::Site;
use crate::report::Status;
use crate::source::{Content, Problem, Purpose, Reply, format_of};
use crate::support::gate::Gate;

/// A tree takes some ten times its markup, so only this much markup is parsed at once.
const BYTES_PARSED: usize = 8 << 20;
/// Markup that is denser than a tag in this many bytes counts by its tags.
const TAG_BYTES: usize = 16;

/// Of a title, for the report.
const TITLE_LENGTH: usize = 200;

pub struct Visitor<'a> {
    site: &'a Site,
    fetcher: &'a Fetcher<'a>,
    corpus: &'a Corpus,
    extractor: Extractor,
    parsing: Gate,
    /// The least that a page weighs at the gate, so that no more are parsed than there are cores.
    share: usize,
}

pub struct Visit {
    pub outcome: Outcome,
    /// Normalized, in the page's order.
    pub leads: Vec<(Url, Lead)>,
    pub likeness: Likeness,
    pub look: Option<Look>,
}

pub enum Outcome {
    Page(Box<Indexed>),
    Redirect(Url),
    Refused(Problem),
    Broken(Problem),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Link,
    Nofollow,
    Canonical,
}

impl From<Outcome> for Visit {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            leads: Vec::new(),
            likeness: Likeness::default(),
            look: None,
        }
    }
}

impl<'a> Visitor<'a> {
    pub fn new(
        options: &Options,
        site: &'a Site,
        fetcher: &'a Fetcher,
        corpus: &'a Corpus,
    ) -> Result<Self> {
        let extractor = Extractor::new(&options.extract, options.token())?;
        let (parsing, share) = (Gate::new(BYTES_PARSED), BYTES_PARSED / cores());
        Ok(Self {
            site,
            fetcher,
            corpus,
            extractor,
            parsing,
            share,
        })
    }

    /// An error ends the crawl, and a panic costs one page.
    pub fn visit(&self, url: &Url) -> Result<Visit> {
        panic::catch_unwind(AssertUnwindSafe(|| self.fetch(url))).unwrap_or_else(|_| {
            let problem = Problem::new(Status::Failed, "a fault in sitedig while reading it");
            Ok(Outcome::Refused(problem).into())
        })
    }

    fn fetch(&self, url: &Url) -> Result<Visit> {
        let mut reply = self.fetcher.get(self.site, url, Purpose::Page)?;
        // A host that gets no cookie may insist on a session id, which the page's name leaves out.
        if let Reply::Redirect(to) = &reply
            && to.origin() == url.origin()
            && *self.site.normalize(to) == *url
        {
            let mut to = to.clone();
            to.set_fragment(None);
            reply = self.fetcher.get(self.site, &to, Purpose::Page)?;
        }
        let outcome = match reply {
            Reply::Content(content) if self.site.is_folder() => return self.read(url, content),
            // The allocator keeps what a thread has freed, so the many that wait for a host parse nothing.
            Reply::Content(content) => return rayon::scope(|_| self.read(url, content)),
            Reply::Redirect(to) => Outcome::Redirect(self.normalize(to)),
            Reply::Problem(problem) => match problem.status {
                Status::NotFound | Status::Failed => Outcome::Broken(problem),
                _ => Outcome::Refused(problem),
            },
            Reply::NotModified(_) => unreachable!("no validators were sent"),
        };
        Ok(outcome.into())
    }

    fn read(&self, url: &Url, content: Content) -> Result<Visit> {
        let _pass = self.parsing.enter(self.weight(&content.body));
        let (mut page, format) = match self.extract(url, &content) {
            Ok(extracted) => extracted,
            Err(problem) => return Ok(Outcome::Refused(problem).into()),
        };
        let content_hash = page.content_hash();
        let likeness = Likeness {
            bytes: xxh3_64(&content.body),
            text: content_hash as u64,
            folders: url.path().matches('/').count(),
        };
        // A folder has an end.
        let look = (!self.site.is_folder())
            .then(|| Look::of(&page.document))
            .flatten();
        drop(content.body);
        if let Some(after) = page.revisit_after {
            self.fetcher.source.revisit_after(url, after);
        }
        page.canonical = page.canonical.map(|canonical| self.normalize(canonical));
        let leads = self.leads(&mut page);

        let path = self
            .site
            .path_of(url)
            .expect("only URLs of the site are visited");
        let refresh = page
            .redirect
            .take()
            .map(|to| self.normalize(to))
            .filter(|to| to != url);
        let outcome = if let Some(to) = refresh {
            Outcome::Redirect(to)
        } else if let Some(reason) = self.site.exclusion(&path) {
            Outcome::Refused(Problem::new(Status::Excluded, reason))
        } else if let Some(reason) = page.noindex {
            Outcome::Refused(Problem::new(Status::Noindex, reason))
        } else {
            page.document.url = path;
            self.corpus.insert(&page.document)?;
            let is_markup = !matches!(format, Format::Pdf | Format::Text);
            Outcome::Page(Box::new(Indexed {
                title: page.document.title.chars().take(TITLE_LENGTH).collect(),
                content_hash,
                in_own_language: in_own_language(&page.document),
                canonical: page.canonical,
                stale: content.stale,
                notices: page.notices,
                pagefind_body: is_markup.then_some(page.pagefind_body),
            }))
        };
        Ok(Visit {
            outcome,
            leads,
            likeness,
            look,
        })
    }

    fn weight(&self, body: &[u8]) -> usize {
        if body.len() * TAG_BYTES <= self.share {
            return self.share;
        }
        let tags = body.split(|byte| *byte == b'<').count();
        body.len().max(tags * TAG_BYTES).max(self.share)
    }

    fn extract(&self, url: &Url, content: &Content) -> Result<(Page, Format), Problem> {
        let (format, charset) = format_of(&content.content_type)?;
        let input = Input {
            url,
            format,
            charset,
            body: &content.body,
            robots_tags: &content.robots_tags,
            path_of: &|url| self.site.path_of(url),
        };
        let page = self.extractor.extract(&input).map_err(|refusal| {
            let status = if refusal.too_large {
                Status::TooLarge
            } else {
                Status::Failed
            };
            Problem::new(status, refusal.reason)
        })?;
        Ok((page, format))
    }

    fn leads(&self, page: &mut Page) -> Vec<(Url, Lead)> {
        let mut leads: Vec<_> = std::mem::take(&mut page.links)
            .into_iter()
            .map(|link| {
                (
                    self.normalize(link.url),
                    if link.nofollow {
                        Lead::Nofollow
                    } else {
                        Lead::Link
                    },
                )
            })
            .collect();
        let nofollow = !leads.is_empty() && leads.iter().all(|(_, lead)| *lead == Lead::Nofollow);
        // A folder's pages are all listed, so its canonicals lead to nothing new.
        if !self.site.is_folder() && !nofollow {
            let canonical = page
                .canonical
                .clone()
                .filter(|url| self.site.path_of(url).is_some());
            leads.extend(canonical.map(|url| (url, Lead::Canonical)));
        }
        leads
    }

    fn normalize(&self, url: Url) -> Url {
        match self.site.normalize(&url) {
            std::borrow::Cow::Owned(changed) => changed,
            std::borrow::Cow::Borrowed(_) => url,
        }
    }
}

fn in_own_language(document: &Document) -> bool {
    let primary = |tag: &str| Some(tag.split(['-', '_']).next()?.to_owned());
    let lang = document.lang.as_deref().and_then(primary);
    let mut folders = document.url.rsplit('/').skip(1);
    lang.is_some() && folders.any(|folder| primary(folder) == lang)
}
