//! `sitedig remove`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::report::StateArgs;
use super::summary;
use crate::pipeline;
use crate::policy::Site;
use crate::support::exit::Exit;
use crate::support::terminal::{count, say};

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
        .or_else(|| configured.out(&Site::new(&configured.scope).ok()?).ok());
    let out = out
        .or(configured.out)
        .ok_or_else(|| Exit::Usage.because("give the bundle's folder with --out"))?;
    let removal = pipeline::remove(&args.prefix, &dir, &out)?;
    let flags: Vec<_> = removal
        .patterns
        .iter()
        .map(|pattern| format!("--exclude '{pattern}'"))
        .collect();

    say(&format!("Removed {}.", count(removal.pages, "page")));
    summary::bundle(&removal.built, &out, started.elapsed());
    if !flags.is_empty() {
        say(
            "The next crawl brings back what the site still has. To keep it out, use noindex, or crawl with:",
        );
        say(&format!("  {}", flags.join(" ")));
    }
    if removal.has_records {
        say("Delete the records from the --records file too, or the next crawl brings them back.");
    }
    Ok(())
}
