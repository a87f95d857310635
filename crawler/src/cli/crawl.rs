//! `sitedig crawl`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::summary;
use crate::config::Options;
use crate::pipeline;
use crate::support::exit::Exit;
use crate::support::terminal::{self, count};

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
    let build = pipeline::build(&options)?;
    let crawled = &build.built.crawled;
    summary::bundle(&build.built, &build.out, started.elapsed());
    for line in &build.recrawl {
        terminal::say(line);
    }
    summary::links(crawled, &options);
    match build.injected {
        Some(pages) => terminal::say(&format!(
            "Added the search box's script to {}.",
            count(pages, "page")
        )),
        None => summary::snippet(&options, &crawled.site, &build.out)?,
    }

    let broken = crawled.report.broken().count();
    if options.fail_on_broken_links && broken > 0 {
        let links = count(broken, "broken link");
        return Err(Exit::Check.because(format!("{links}; the bundle was written")));
    }
    Ok(())
}
