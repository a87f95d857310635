//! The check that keeps an outage or a login wall from replacing a good index.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::state::State;
use crate::bundle::read;
use crate::config::Options;
use crate::crawl::Crawled;
use crate::model::cause::Cause;
use crate::model::status::Status;
use crate::report::{Entry, Report};
use crate::support::exit::Exit;
use crate::support::terminal::count;

/// Fails where a crawl has under half the pages of the bundle in `out`, or of the state.
pub fn check_shrink(
    options: &Options,
    crawled: &Crawled,
    out: &Path,
    state: Option<&State>,
) -> Result<()> {
    if options.allow_shrink {
        return Ok(());
    }
    let report = &crawled.report;
    let is_missed = is_missed(options, crawled);
    let by_bundle =
        read::page_urls(out).map(|paths| paths.iter().filter(|path| is_missed(path)).count());
    let last = state.and_then(|state| state.last.as_ref());
    let by_state = last.map(|last| {
        last.report
            .searchable()
            .filter(|(path, _)| is_missed(path))
            .count()
    });
    let expected = by_bundle
        .max(by_state)
        .unwrap_or(0)
        .min(options.limits.limits().pages);

    let found = crawled.corpus.len();
    if found * 2 < expected {
        let advice = if report.pages() == 0 {
            report.why_empty()
        } else {
            let others = Some(report.others()).filter(|others| !others.is_empty());
            let others = others
                .map(|others| format!("other URLs: {others}. "))
                .unwrap_or_default();
            format!("{others}If the site did shrink, add --allow-shrink")
        };
        let found = count(found, "page");
        return Err(Exit::Check.because(format!(
            "found {found} where the last crawl had {expected}, so the bundle was left as it was; {advice}"
        )));
    }
    match outage(report) {
        Some(cause) => Err(Exit::Check.because(format!(
            "every page failed ({cause}), so the bundle was left as it was; --allow-shrink writes it from the stored copies"
        ))),
        None => Ok(()),
    }
}

/// Whether a page of the last crawl should be in this one: not where the owner's options leave it
/// out. A `noindex` or a robots.txt still counts as a loss, since a staging site's is often deployed by mistake.
fn is_missed<'a>(options: &Options, crawled: &'a Crawled) -> impl Fn(&str) -> bool + 'a {
    let entries = crawled.report.urls.iter();
    let by_path: HashMap<&str, &Entry> = entries
        .filter_map(|entry| Some((entry.path.as_deref()?, entry)))
        .collect();
    let is_too_deep = |entry: &Entry| {
        matches!(
            entry.cause,
            Some(Cause::TooDeep(_) | Cause::NotLinkedWithinDepth)
        )
    };
    // What lies behind a page that was too deep is never seen.
    let is_cut =
        options.limits.max_depth.is_some() && by_path.values().any(|entry| is_too_deep(entry));
    move |path| {
        let is_left_out = by_path.get(path).map_or(is_cut, |entry| {
            entry.status == Status::Excluded || is_too_deep(entry)
        });
        !is_left_out && crawled.site.exclusion(path).is_none()
    }
}

/// Why the first page failed, where only stale copies are left.
fn outage(report: &Report) -> Option<&str> {
    let stale = report
        .urls
        .iter()
        .find(|entry| entry.status == Status::Stale)?;
    stale
        .reason
        .as_deref()
        .filter(|_| !report.counts.contains_key(&Status::Indexed))
}
