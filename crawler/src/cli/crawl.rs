//! `sitedig crawl`: the stages in their order. All that can be checked without a request is
//! checked before the first one.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};

use super::{placement, summary};
use crate::bundle::publish::{Published, Publisher};
use crate::compile::{self, Compiled, Root, Settings};
use crate::config::Options;
use crate::crawl::{self, Crawled};
use crate::pipeline::inject;
use crate::policy::Site;
use crate::report;
use crate::source;
use crate::state::{self, State};
use crate::support::exit::Exit;
use crate::support::terminal::{self, count};

/// From here on, compiling takes long enough to say so.
const MANY_PAGES: usize = 2000;

#[derive(clap::Args)]
pub struct CrawlArgs {
    /// Read options from this file [default: sitedig.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: CrawlArgs) -> Result<()> {
    let started = Instant::now();
    let options = args.options.complete(args.config.as_deref())?;
    let site = Site::new(&options)?;
    let out = options.out(&site)?;
    let source = source::open(&options, &site)?;
    let records = options.load_records()?;
    let publisher = Publisher::open(&out, options.offline, "crawl")?;
    if options.inject {
        inject::check(inject_into(&site)?, &out)?;
    }
    let state = State::for_crawl(&options, &site, &out)?;

    terminal::note(&format!("Crawling {}", site.name()));
    let crawled = match &state {
        Some(state) => state.crawl(&options, site, &*source)?,
        None => crawl::run(&options, site, &*source)?,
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
    let checked = state::check_shrink(&options, &crawled, &out, state.as_ref())
        .and_then(|()| check_pages(&options, &crawled));
    if let (Err(_), Some(state)) = (&checked, &state) {
        state.discard()?;
    }
    checked?;

    let root = placement::root(&options, &crawled.site, &out)?;
    let (compiled, bundle) = publish(&options, &crawled, &root, publisher)?;
    let kept = state.map(|state| state.keep(&options, &crawled, &compiled, root.up));
    let recrawl = kept.transpose()?.unwrap_or_default();
    summary::bundle(&compiled, &bundle, &out, started.elapsed());
    for line in recrawl {
        terminal::say(&line);
    }
    summary::links(&crawled, &options);
    if options.inject {
        let changed = inject::run(inject_into(&crawled.site)?, &out)?;
        terminal::say(&format!(
            "Added the search box's script to {}.",
            count(changed, "page")
        ));
    } else {
        summary::snippet(&options, &crawled.site, &out)?;
    }

    let broken = crawled.report.broken().count();
    if options.fail_on_broken_links && broken > 0 {
        let links = count(broken, "broken link");
        return Err(Exit::Check.because(format!("{links}; the bundle was written")));
    }
    Ok(())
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

pub fn publish(
    options: &Options,
    crawled: &Crawled,
    root: &Root,
    publisher: Publisher,
) -> Result<(Compiled, Published)> {
    if crawled.corpus.len() >= MANY_PAGES {
        terminal::note(&format!("Indexing {}", count(crawled.corpus.len(), "page")));
    }
    let settings = Settings::new(&options.index)?;
    let compiled = compile::compile(&crawled.corpus, root, &settings, &publisher)?;
    compiled
        .warnings
        .iter()
        .for_each(|warning| terminal::warn(warning));
    let bundle = publisher.commit(&compiled.manifest, &compiled.stemmers)?;
    Ok((compiled, bundle))
}
