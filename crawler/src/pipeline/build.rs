//! From a site to a live bundle. All that can be checked without a request is checked before the
//! first one.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::state::State;
use super::{Built, guard, inject, load_records, placement, publish};
use crate::bundle::publish::Publisher;
use crate::config::Options;
use crate::crawl::{self, Crawled};
use crate::policy::Site;
use crate::support::exit::Exit;
use crate::support::terminal::{self, count};
use crate::{report, source};

pub struct Build {
    pub built: Built,
    /// The bundle's folder.
    pub out: PathBuf,
    /// What the state changed about this run, a sentence each.
    pub recrawl: Vec<String>,
    /// With `--inject`, how many pages were edited.
    pub injected: Option<usize>,
}

pub fn build(options: &Options) -> Result<Build> {
    let site = Site::new(&options.scope)?;
    let out = options.out(&site)?;
    let source = source::open(&options.requests, &site)?;
    let records = load_records(options)?;
    let publisher = Publisher::open(&out, options.offline, "crawl")?;
    if options.inject {
        inject::check(inject_into(&site)?, &out)?;
    }
    let state = State::for_crawl(options, &site, &out)?;

    terminal::note(&format!("Crawling {}", site.name()));
    let crawled = match &state {
        Some(state) => state.crawl(options, site, &*source)?,
        None => crawl::run(options.for_crawl(), site, &*source)?,
    };
    for record in records {
        crawled.corpus.insert(&record)?;
    }
    for warning in &crawled.report.warnings {
        terminal::warn(warning);
    }
    for path in &options.report {
        report::write(&crawled.report, path)?;
    }
    let checked = guard::check_shrink(options, &crawled, &out, state.as_ref())
        .and_then(|()| check_pages(options, &crawled));
    if let (Err(_), Some(state)) = (&checked, &state) {
        state.discard()?;
    }
    checked?;

    let root = placement::root(&options.scope, &crawled.site, &out)?;
    let built = publish(options, crawled, &root, publisher)?;
    let kept = state.map(|state| state.keep(options, &built.crawled, &built.compiled, root.up));
    let recrawl = kept.transpose()?.unwrap_or_default();
    let injected = options
        .inject
        .then(|| inject::run(inject_into(&built.crawled.site)?, &out));
    Ok(Build {
        injected: injected.transpose()?,
        built,
        out,
        recrawl,
    })
}

fn inject_into(site: &Site) -> Result<&Path> {
    let hint = "--inject edits pages on disk: crawl the site's folder, and not its URL";
    site.folder().ok_or_else(|| Exit::Usage.because(hint))
}

fn check_pages(options: &Options, Crawled { corpus, report, .. }: &Crawled) -> Result<()> {
    // Records alone are a site only where there was nothing else to find.
    let is_empty = report.pages() == 0 && (corpus.len() == 0 || !report.urls.is_empty());
    if let Some(least) = options.min_pages.filter(|least| corpus.len() < *least) {
        let cause = if is_empty {
            report.why_empty()
        } else {
            "--report says why".to_owned()
        };
        return Err(Exit::Check.because(format!(
            "found {}, and --min-pages is {least}, so no bundle was written; {cause}",
            count(corpus.len(), "page"),
        )));
    }
    if is_empty {
        bail!(report.why_empty());
    }
    Ok(())
}
