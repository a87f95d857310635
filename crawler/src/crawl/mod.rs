//! Walks a site, from its start page to a corpus of documents and a link report.
//!
//! `start` finds where the site really is, and `seeds` what is known without following a link.
//! Workers then `visit` URLs in any order, while the `frontier` takes in what they found in one
//! fixed order. Only at the end are `duplicates` grouped and the `findings` written down.

mod admission;
mod duplicates;
mod fetch;
mod findings;
mod frontier;
mod graph;
mod hints;
mod lookalikes;
mod progress;
mod seeds;
mod sitemap;
mod start;
mod visit;
mod workers;

use anyhow::Result;

use self::fetch::Fetcher;
use self::frontier::Frontier;
use self::progress::Progress;
use self::visit::Visitor;
use crate::extract::{ExtractOptions, Extractor};
use crate::model::corpus::Corpus;
use crate::policy::{Limits, ScopeOptions, Site};
use crate::report::Report;
use crate::source::{RequestOptions, Source};

const SPARE_WORKERS: usize = 6;

/// What a crawl reads of the options.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub scope: &'a ScopeOptions,
    pub requests: &'a RequestOptions,
    pub extract: &'a ExtractOptions,
    pub limits: Limits,
}

pub struct Crawled {
    /// Where the start URL's redirects left the site.
    pub site: Site,
    pub corpus: Corpus,
    pub report: Report,
    /// Indexed pages that no other page links to.
    pub orphans: usize,
}

/// A site that gives no page is no error here: the report says why.
pub fn run(settings: Settings, mut site: Site, source: &dyn Source) -> Result<Crawled> {
    let Settings {
        scope,
        requests,
        extract,
        limits,
    } = settings;
    let progress = Progress::start();
    let corpus = Corpus::new()?;
    let mut fetcher = Fetcher::new(requests.token(), !scope.ignore_robots, source);
    let start = start::settle(&mut site, &mut fetcher, limits)?;

    let mut frontier = Frontier::new(&site, limits, &start);
    seeds::plant(&mut frontier, &site, &fetcher, limits)?;
    let extractor = Extractor::new(extract, requests.token())?;
    let visitor = Visitor::new(extractor, &site, &fetcher, &corpus);
    // A worker whose page is being parsed holds no connection, and responses come in bursts.
    let waiting = if site.is_folder() {
        0
    } else {
        requests.concurrency() + requests.concurrency().min(SPARE_WORKERS)
    };
    let frontier = workers::run(
        frontier,
        &visitor,
        &progress,
        rayon::current_num_threads() + waiting,
    )?;
    drop(progress);

    let (mut graph, mut warnings) = frontier.finish();
    graph.fail_endless_redirects(limits.redirects);
    findings::honour_pagefind_body(&mut graph);
    warnings.extend(duplicates::group(&mut graph, &site));
    findings::prune(&corpus, &graph, &site);
    let (mut report, orphans) = findings::report(graph, &site, warnings);
    report
        .warnings
        .extend(hints::about(&report, &site, settings)?);
    Ok(Crawled {
        site,
        corpus,
        report,
        orphans,
    })
}
