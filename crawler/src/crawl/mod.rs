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
use crate::config::Options;
use crate::model::corpus::Corpus;
use crate::policy::Site;
use crate::report::Report;
use crate::source::Source;

const SPARE_WORKERS: usize = 6;

pub struct Crawled {
    /// Where the start URL's redirects left the site.
    pub site: Site,
    pub corpus: Corpus,
    pub report: Report,
    /// Indexed pages that no other page links to.
    pub orphans: usize,
}

/// A site that gives no page is no error here: the report says why.
pub fn run(options: &Options, mut site: Site, source: &dyn Source) -> Result<Crawled> {
    let progress = Progress::start();
    let corpus = Corpus::new()?;
    let mut fetcher = Fetcher::new(options, source);
    let start = start::settle(&mut site, &mut fetcher, options.limits())?;

    let mut frontier = Frontier::new(&site, options.limits(), &start);
    seeds::plant(&mut frontier, &site, &fetcher, options)?;
    let visitor = Visitor::new(options, &site, &fetcher, &corpus)?;
    // A worker whose page is being parsed holds no connection, and responses come in bursts.
    let waiting = if site.is_folder() {
        0
    } else {
        options.concurrency() + options.concurrency().min(SPARE_WORKERS)
    };
    let frontier = workers::run(frontier, &visitor, &progress, workers::cores() + waiting)?;
    drop(progress);

    let (mut graph, mut warnings) = frontier.finish();
    graph.fail_endless_redirects(options.limits().redirects);
    findings::honour_pagefind_body(&mut graph);
    warnings.extend(duplicates::group(&mut graph, &site));
    findings::prune(&corpus, &graph, &site);
    let (mut report, orphans) = findings::report(graph, &site, warnings);
    report
        .warnings
        .extend(hints::about(&report, &site, options)?);
    Ok(Crawled {
        site,
        corpus,
        report,
        orphans,
    })
}
