//! The way to the start page, on which the site may move: to https, or to or from `www.`.

use anyhow::Result;
use url::Url;

use super::fetch::Fetcher;
use crate::model::status::Status;
use crate::policy::{Limits, Site};
use crate::source::{Purpose, Reply};

/// Returns the start URL as the settled site spells it. The replies stay with the fetcher.
pub fn settle(site: &mut Site, fetcher: &mut Fetcher, limits: Limits) -> Result<Url> {
    let typed = site.start.clone();
    // `/docs/` comes before `/docs`: where a host serves both, relative links need the slash.
    let mut url = site.normalize(&typed).into_owned();
    let mut replies = Vec::new();
    // One more than the limit is for the second spelling.
    while !site.is_folder() && replies.len() <= usize::from(limits.redirects) + 1 {
        let reply = fetcher.get(site, &url, Purpose::Page)?;
        let mut next = match &reply {
            Reply::Redirect(to) => Some(to.clone()),
            Reply::Problem(problem)
                if problem.status() == Status::NotFound && replies.is_empty() =>
            {
                Some(typed.clone()).filter(|typed| *typed != url)
            }
            _ => None,
        };
        if let Some(next) = &mut next {
            next.set_fragment(None);
            site.follow_start(&url, next);
        }
        replies.push((url, reply));
        match next.filter(|next| site.path_of(next).is_some()) {
            Some(next) => url = next,
            None => break,
        }
    }
    for (url, reply) in replies {
        fetcher.keep(site.normalize(&url).into_owned(), reply);
    }
    fetcher.first = false;
    Ok(site.normalize(&typed).into_owned())
}
