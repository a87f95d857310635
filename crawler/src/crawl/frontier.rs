//! Which URL is visited next.
//!
//! Any queued URL may be visited at any time, but visits are taken in strictly by depth and then
//! by order of discovery. So every decision is the one that a crawl with one connection would
//! make, whatever order the responses come in, and yet no connection waits for a level to end.

use std::collections::{BTreeSet, HashMap, HashSet};

use url::Url;

use super::admission::{Admission, Route};
use super::graph::{Fate, Graph, Id};
use super::progress::Tally;
use super::visit::{LinkKind, Outcome, Visit};
use crate::model::cause::Cause;
use crate::policy::{Limits, Site};

/// Workers stop running ahead of a slow page once this many of their links wait for it.
const LINKS_HELD: usize = 200_000;

/// A longer URL counts as several towards `--max-urls`, which then bounds memory too.
const ORDINARY_URL: usize = 256;

/// Links that are not followed get one part in this many of `--max-urls`, and crowd out no page.
const UNREQUESTED_SHARE: usize = 4;

pub struct Frontier<'a> {
    pub graph: Graph,
    admission: Admission<'a>,
    limits: Limits,
    routes: HashMap<Id, Route>,
    /// The depth and id of all that is queued.
    order: BTreeSet<(u32, Id)>,
    /// The part of `order` that no worker has taken.
    untaken: BTreeSet<(u32, Id)>,
    /// Visits that wait for their turn, and how many links they hold.
    delivered: HashMap<Id, Visit>,
    links_held: usize,
    distinct_pages: HashSet<u128>,
    visited: usize,
    urls: usize,
    unrequested: usize,
    warnings: BTreeSet<String>,
}

pub struct Job {
    pub id: Id,
    pub url: Url,
}

impl<'a> Frontier<'a> {
    pub fn new(site: &'a Site, limits: Limits, start: &Url) -> Self {
        let mut frontier = Self {
            graph: Graph::default(),
            admission: Admission::new(site, limits),
            limits,
            routes: HashMap::new(),
            order: BTreeSet::new(),
            untaken: BTreeSet::new(),
            delivered: HashMap::new(),
            links_held: 0,
            distinct_pages: HashSet::new(),
            visited: 0,
            urls: 0,
            unrequested: 0,
            warnings: BTreeSet::new(),
        };
        frontier.offer(
            start,
            Route {
                listed: true,
                ..Route::default()
            },
            None,
        );
        frontier
    }

    /// Notes a normalized URL, and queues it unless something objects. `None` past `--max-urls`.
    pub fn offer(&mut self, url: &Url, route: Route, objection: Option<Cause>) -> Option<Id> {
        let text = url.as_str();
        let name = &text[..text.len().min(self.limits.url_length + 1)];
        let known = self.graph.find(name);
        if let Some(id) = known {
            match self.graph.nodes[id].fate {
                Fate::Skipped(_) if objection.is_none() => {}
                Fate::Queued if objection.is_none() => return Some(self.shorten(id, route.depth)),
                _ => return Some(id),
            }
        } else if self.urls >= self.limits.urls {
            self.warn("the site has too many URLs, and the rest were ignored: see --max-urls");
            return None;
        }
        let fate = self.admission.judge(url, route, objection);
        let id = known.or_else(|| self.add(name, &fate))?;
        if matches!(fate, Fate::Queued) {
            self.routes.insert(id, route);
            self.order.insert((route.depth, id));
            self.untaken.insert((route.depth, id));
        }
        self.graph.nodes[id].fate = fate;
        Some(id)
    }

    fn add(&mut self, name: &str, fate: &Fate) -> Option<Id> {
        let weight = name.len().div_ceil(ORDINARY_URL);
        if !matches!(fate, Fate::Queued) {
            if self.unrequested >= self.limits.urls.div_ceil(UNREQUESTED_SHARE) {
                self.warn("the report leaves out some URLs that were not followed: see --max-urls");
                return None;
            }
            self.unrequested += weight;
        }
        self.urls += weight;
        Some(self.graph.add(name, Fate::Queued))
    }

    fn shorten(&mut self, id: Id, depth: u32) -> Id {
        if let Some(route) = self.routes.get_mut(&id).filter(|route| depth < route.depth) {
            for queue in [&mut self.order, &mut self.untaken] {
                if queue.remove(&(route.depth, id)) {
                    queue.insert((depth, id));
                }
            }
            route.depth = depth;
        }
        id
    }

    pub fn refer(&mut self, from: Id, to: Id, is_link: bool) {
        let node = &mut self.graph.nodes[to];
        if from != to {
            node.linked |= is_link;
            if node.referrers.last() != Some(&(from as u32)) {
                node.referrers.push(from as u32);
            }
        }
    }

    pub fn warn(&mut self, text: &str) {
        self.warnings.insert(text.to_owned());
    }

    /// Never a URL that `--max-pages` might turn out to leave unvisited.
    pub fn take(&mut self) -> Option<Job> {
        let next = *self.untaken.first()?;
        let taken = self.order.len() - self.untaken.len();
        let room = self.distinct_pages.len() + taken < self.limits.pages;
        if !(self.order.first() == Some(&next) || room && self.links_held < LINKS_HELD) {
            return None;
        }
        let (_, id) = self.untaken.pop_first()?;
        let url = Url::parse(&self.graph.nodes[id].url).expect("a queued URL is whole");
        Some(Job { id, url })
    }

    pub fn deliver(&mut self, id: Id, visit: Visit) {
        self.graph.nodes[id].in_corpus = matches!(visit.outcome, Outcome::Page(_));
        self.links_held += visit.links.len();
        self.delivered.insert(id, visit);
        while let Some(&(depth, id)) = self.order.first() {
            let full = self.distinct_pages.len() >= self.limits.pages;
            let visit = self.delivered.remove(&id);
            if visit.is_none() && !(full && self.untaken.remove(&(depth, id))) {
                break;
            }
            self.links_held -= visit.as_ref().map_or(0, |visit| visit.links.len());
            self.order.pop_first();
            let route = self.routes.remove(&id).unwrap_or_default();
            self.graph.nodes[id].fate = match visit {
                Some(visit) if !full => self.take_in(id, route, visit),
                _ => self.over_the_cap(),
            };
        }
    }

    fn over_the_cap(&mut self) -> Fate {
        let cause = Cause::TooManyPages(self.limits.pages);
        self.warn(&cause.to_string());
        Fate::Refused(cause)
    }

    fn take_in(&mut self, id: Id, route: Route, visit: Visit) -> Fate {
        self.visited += 1;
        let fate = match visit.outcome {
            Outcome::Page(page) => {
                self.distinct_pages.insert(page.content_hash);
                Fate::Page(page)
            }
            Outcome::Refused(problem) => Fate::Refused(problem),
            Outcome::Broken(problem) => Fate::Broken(problem),
            Outcome::Redirect(url) => {
                match self.offer(
                    &url,
                    Route {
                        hops: route.hops + 1,
                        listed: false,
                        ..route
                    },
                    None,
                ) {
                    Some(target) => {
                        self.refer(id, target, false);
                        Fate::Redirect(target)
                    }
                    None => Fate::Refused(Cause::TooManyUrls),
                }
            }
        };
        let onward = self.admission.onward(route, visit.likeness, visit.look);
        for (url, kind) in &visit.links {
            let objection = (*kind == LinkKind::Nofollow).then_some(Cause::Nofollow);
            if let Some(target) = self.offer(url, onward, objection) {
                self.refer(id, target, *kind != LinkKind::Canonical);
            }
        }
        fate
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn tally(&self) -> Tally {
        Tally {
            pages: self.distinct_pages.len(),
            visited: self.visited,
            left: self.order.len(),
        }
    }

    pub fn finish(self) -> (Graph, Vec<String>) {
        (self.graph, self.warnings.into_iter().collect())
    }
}

#[cfg(test)]
mod tests;
