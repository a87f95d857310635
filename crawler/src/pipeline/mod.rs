//! The order of the stages. `build` and `removal` each come by their pages in a way of their own,
//! and hand them to [`publish`].

mod build;
mod guard;
pub mod inject;
mod last_crawl;
pub mod placement;
mod removal;
mod state;
mod statistics;

use anyhow::Result;

pub use self::build::build;
pub use self::last_crawl::LastCrawl;
pub use self::removal::remove;
pub use self::statistics::{Changes, Statistics};
use crate::bundle::publish::{Published, Publisher};
use crate::compile::{self, Compiled, Root, Settings};
use crate::config::Options;
use crate::crawl::Crawled;
use crate::extract::records;
use crate::model::document::Document;
use crate::support::terminal::{self, count};

/// From here on, compiling takes long enough to say so.
const MANY_PAGES: usize = 2000;

/// A run whose bundle is live.
pub struct Built {
    pub crawled: Crawled,
    pub compiled: Compiled,
    pub published: Published,
}

fn load_records(options: &Options) -> Result<Vec<Document>> {
    let mut all = Vec::new();
    for path in &options.records {
        all.extend(records::load(path)?);
    }
    Ok(all)
}

/// Compiles the pages, and makes their bundle the live one.
fn publish(
    options: &Options,
    crawled: Crawled,
    root: &Root,
    publisher: Publisher,
) -> Result<Built> {
    if crawled.corpus.len() >= MANY_PAGES {
        terminal::note(&format!("Indexing {}", count(crawled.corpus.len(), "page")));
    }
    let settings = Settings::new(&options.index)?;
    let compiled = compile::compile(&crawled.corpus, root, &settings, &publisher)?;
    for warning in &compiled.warnings {
        terminal::warn(warning);
    }
    let published = publisher.commit(&compiled.manifest, &compiled.stemmers)?;
    Ok(Built {
        crawled,
        compiled,
        published,
    })
}
