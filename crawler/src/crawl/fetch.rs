//! The one way to a source: nothing is requested here that its host's robots.txt disallows.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use url::{Origin, Position, Url};

use crate::model::cause::Cause;
use crate::model::status::Status;
use crate::policy::{Robots, Site};
use crate::source::{LONGEST_WAIT, Purpose, Reply, Request, Source};

/// RFC 9309 asks for at least five.
const ROBOTS_REDIRECTS: usize = 10;

pub struct Fetcher<'a> {
    pub source: &'a dyn Source,
    /// True on the way to the start page.
    pub first: bool,
    token: &'a str,
    obey: bool,
    hosts: Mutex<HashMap<Origin, Arc<Host>>>,
    /// Replies on the way to the start page, so that it is requested once.
    early: Mutex<HashMap<Url, Reply>>,
}

#[derive(Default)]
pub struct Host {
    pub robots: Robots,
    /// Why nothing at all may be requested.
    closed: Option<Cause>,
}

impl<'a> Fetcher<'a> {
    /// `token` is our name in robots.txt, whose rules count only with `obey`.
    pub fn new(token: &'a str, obey: bool, source: &'a dyn Source) -> Self {
        Self {
            source,
            first: true,
            token,
            obey,
            hosts: Mutex::default(),
            early: Mutex::default(),
        }
    }

    pub fn keep(&mut self, url: Url, reply: Reply) {
        self.early.get_mut().unwrap().insert(url, reply);
    }

    pub fn get(&self, site: &Site, url: &Url, purpose: Purpose) -> Result<Reply> {
        if let Some(reply) = self.early.lock().unwrap().remove(url) {
            return Ok(reply);
        }
        if !self.obey {
            let mut reply = self.request(site, url, purpose, Duration::ZERO)?;
            if let Reply::Content(content) = &mut reply {
                content.robots_tags.clear();
            }
            return Ok(reply);
        }
        let host = self.host(site, url)?;
        let rule = || refusal(&host.robots, site, url);
        match host.closed.clone().or_else(rule) {
            Some(problem) => Ok(Reply::Problem(problem)),
            None => self.request(site, url, purpose, host.robots.delay),
        }
    }

    fn request(&self, site: &Site, url: &Url, purpose: Purpose, delay: Duration) -> Result<Reply> {
        let (own, first) = (site.is_own(url), self.first);
        self.source.get(&Request {
            url,
            purpose,
            validators: None,
            own,
            first,
            delay,
        })
    }

    /// The lock is held while robots.txt is fetched, which happens once for each host.
    pub fn host(&self, site: &Site, url: &Url) -> Result<Arc<Host>> {
        let mut hosts = self.hosts.lock().unwrap();
        let origin = url.origin();
        if let Some(host) = hosts.get(&origin) {
            return Ok(host.clone());
        }
        let file = if site.is_folder() {
            site.root.join("robots.txt")
        } else {
            url.join("/robots.txt")
        };
        let host = Arc::new(self.read_robots(site, file?)?);
        hosts.insert(origin, host.clone());
        Ok(host)
    }

    fn read_robots(&self, site: &Site, mut url: Url) -> Result<Host> {
        for _ in 0..=ROBOTS_REDIRECTS {
            match self.request(site, &url, Purpose::Robots, Duration::ZERO)? {
                Reply::Content(content) => {
                    return Ok(Host::new(Robots::parse(&content.body, self.token)));
                }
                Reply::Redirect(to) if matches!(to.scheme(), "http" | "https") => url = to,
                Reply::Problem(problem) => {
                    return Ok(Host {
                        closed: unavailable(problem),
                        ..Host::default()
                    });
                }
                _ => break,
            }
        }
        Ok(Host::default())
    }
}

impl Host {
    fn new(robots: Robots) -> Self {
        let closed = (robots.delay > LONGEST_WAIT).then_some(Cause::CrawlDelayOver(LONGEST_WAIT));
        Self { robots, closed }
    }
}

/// A robots.txt that is absent allows everything, and one that cannot be had allows nothing.
fn unavailable(cause: Cause) -> Option<Cause> {
    let is_unreadable = cause.code().is_none() && cause.status() == Status::Failed;
    (cause.is_transient() || is_unreadable).then(|| Cause::RobotsUnavailable(Box::new(cause)))
}

fn refusal(robots: &Robots, site: &Site, url: &Url) -> Option<Cause> {
    let path = &url[Position::BeforePath..Position::AfterQuery];
    if !site.is_folder() {
        return robots.refusal(path);
    }
    // Under `--base-url /docs/`, a folder's rules may be written with that prefix or without it.
    let root = site.root.path();
    let path = match path.strip_prefix(root.trim_end_matches('/')) {
        Some(inner) if !robots.mentions(root) => inner,
        _ => path,
    };
    // A rule that names `guide/index.html` also covers `guide/`, which is the same file.
    robots.refusal(path).or_else(|| {
        let file = format!("{}/index.html", path.strip_suffix('/')?);
        robots
            .refusal(&file)
            .filter(|cause| matches!(cause, Cause::Disallowed { pattern, .. } if pattern.contains("index.html")))
    })
}
