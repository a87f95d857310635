//! `sitedig remove`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::report::StateArgs;
use super::{crawl, placement, summary};
use crate::bundle::publish::{self, Publisher};
use crate::compile::Root;
use crate::policy::Site;
use crate::state::State;
use crate::support::exit::Exit;
use crate::support::terminal::{self, count, say};

#[derive(clap::Args)]
pub struct RemoveArgs {
    /// The page or branch: a URL, or a path from the site's root
    #[arg(value_name = "URL_PREFIX")]
    prefix: String,
    /// The bundle's folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    state: StateArgs,
}

pub fn run(args: RemoveArgs) -> Result<()> {
    let started = Instant::now();
    let (dir, configured) = args.state.complete()?;
    let out = args
        .out
        .or_else(|| configured.out(&Site::new(&configured).ok()?).ok());
    let out = out
        .or(configured.out)
        .ok_or_else(|| Exit::Usage.because("give the bundle's folder with --out"))?;
    let mut publisher = Publisher::open(&out, false, "remove")?;
    let state = State::for_removal(&dir, &out)?;

    let removal = state.remove(&args.prefix)?;
    if !publish::is_bundle(&out) {
        terminal::warn(&format!(
            "{} held no bundle; any other copy still has the pages",
            out.display()
        ));
    }
    let (options, crawled) = (&removal.options, &removal.crawled);
    publisher.offline = options.offline;
    let root = Root {
        up: removal.up,
        ..placement::root(options, &crawled.site, &out)?
    };
    let (compiled, bundle) = crawl::publish(options, crawled, &root, publisher)?;
    let (pages, has_records) = (removal.pages, removal.has_records);
    let flags: Vec<_> = removal
        .patterns
        .iter()
        .map(|pattern| format!("--exclude '{pattern}'"))
        .collect();
    state.keep_removal(removal, &compiled)?;

    say(&format!("Removed {}.", count(pages, "page")));
    summary::bundle(&compiled, &bundle, &out, started.elapsed());
    if !flags.is_empty() {
        say(
            "The next crawl brings back what the site still has. To keep it out, use noindex, or crawl with:",
        );
        say(&format!("  {}", flags.join(" ")));
    }
    if has_records {
        say("Delete the records from the --records file too, or the next crawl brings them back.");
    }
    Ok(())
}
