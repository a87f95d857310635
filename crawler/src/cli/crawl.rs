//! `sitedig crawl`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches};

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

/// Lets a switch take `=false`, which turns off what the config file has turned on.
pub fn with_optional_value(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    arg.action(ArgAction::Set)
        .num_args(0..=1)
        .require_equals(true)
        .default_value("false")
        .default_missing_value("true")
        .value_name("BOOL")
        .hide_default_value(true)
        .hide_possible_values(true)
}

/// The config keys of the flags that were typed.
fn given(matches: &ArgMatches) -> Vec<String> {
    let ids = matches.ids().map(clap::Id::as_str);
    let typed = ids.filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
    typed.map(|id| id.replace('_', "-")).collect()
}

pub fn run(args: CrawlArgs, matches: &ArgMatches) -> Result<()> {
    let started = Instant::now();
    let options = args
        .options
        .complete(&given(matches), args.config.as_deref())?;
    let build = pipeline::build(&options)?;
    let crawled = &build.built.crawled;
    summary::bundle(&build.built, &build.out, started.elapsed());
    for line in &build.recrawl {
        terminal::say(line);
    }
    summary::links(crawled, &options);
    match build.injected {
        Some(pages) if options.uninject => terminal::say(&format!(
            "Took the search box's script out of {}.",
            count(pages, "page")
        )),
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
