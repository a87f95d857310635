//! `--state`: what one crawl leaves for the next.
//!
//! The state is a [`Source`] in front of the real one, and the crawl cannot tell the two apart.
//! `revalidate` answers from the stored `copies` where the site confirms them, and `replay`
//! answers from them alone, for `--only` and for `removal`.

mod copies;
mod database;
mod last_crawl;
mod prefix;
mod removal;
mod replay;
mod revalidate;
mod shrink;
mod statistics;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use self::database::Database;
pub use self::last_crawl::LastCrawl;
use self::prefix::Prefix;
use self::replay::{Branch, Replaying};
use self::revalidate::{Revalidating, Tally};
pub use self::shrink::check_shrink;
pub use self::statistics::{Changes, Statistics};
use crate::compile::Compiled;
use crate::config::Options;
use crate::crawl::{self, Crawled};
use crate::policy::Site;
use crate::report::Status;
use crate::source::Source;
use crate::support::exit::Exit;
use crate::support::terminal::{self, count};

#[derive(clap::Args, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct RecrawlOptions {
    /// Keep in this private folder what the next crawl can reuse
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
    /// Download every page, whatever the state holds
    #[arg(long)]
    pub force: bool,
    /// Refresh this page or branch, and keep the rest from the state (repeatable)
    #[arg(long, value_name = "PREFIX")]
    pub only: Vec<String>,
    /// Write the bundle even with under half the pages of the last one
    #[arg(long)]
    pub allow_shrink: bool,
}

/// Locked for as long as it lives.
pub struct State {
    database: Database,
    last: Option<LastCrawl>,
    tally: Tally,
}

impl State {
    /// `None` without `--state`. `out` must exist.
    pub fn for_crawl(options: &Options, site: &Site, out: &Path) -> Result<Option<Self>> {
        let RecrawlOptions { state, only, .. } = &options.recrawl;
        let Some(dir) = state else {
            let hint = "--only keeps the other pages from the last crawl, so it needs --state";
            return if only.is_empty() {
                Ok(None)
            } else {
                Err(Exit::Usage.because(hint))
            };
        };
        if !only.is_empty() {
            Database::require(dir)?;
        }
        let state = Self::open(dir, out, "crawl")?;
        if site.folder().is_some_and(|folder| is_inside(dir, folder)) {
            terminal::warn(
                "the state is in the site's folder: do not publish it, since it holds pages that are kept out of the search",
            );
        }
        Ok(Some(state))
    }

    pub fn for_removal(dir: &Path, out: &Path) -> Result<Self> {
        Database::require(dir)?;
        Self::open(dir, out, "remove")
    }

    fn open(dir: &Path, out: &Path, command: &str) -> Result<Self> {
        if is_inside(dir, out) {
            let hint =
                "--state is private, and may not be inside the bundle's folder, which is published";
            return Err(Exit::Usage.because(hint));
        }
        let database = Database::write(dir, command)?;
        database.begin_generation()?;
        Ok(Self {
            last: database.last_crawl()?,
            database,
            tally: Tally::default(),
        })
    }

    fn last(&self) -> Result<&LastCrawl> {
        self.last
            .as_ref()
            .with_context(|| database::no_crawl(&self.database.dir))
    }

    /// As [`crawl::run`], with the state in front of `source`.
    pub fn crawl(&self, options: &Options, site: Site, source: &dyn Source) -> Result<Crawled> {
        let (database, tally, only) = (&self.database, &self.tally, &options.recrawl.only);
        let is_folder = site.is_folder();
        let source = Revalidating {
            site: source,
            database,
            options,
            is_folder,
            tally,
        };
        if only.is_empty() {
            return crawl::run(options, site, &source);
        }

        let last = self.last()?;
        ensure!(
            last.root == site.root || Site::new(&last.options)?.root == site.root,
            "the state holds another site, {}; crawl once without --only",
            last.report.site
        );
        let prefixes: Vec<_> = only
            .iter()
            .map(|text| Prefix::new(text, &last.root, &site.start))
            .collect();
        let branch = Branch::Refreshed(&prefixes, &source);
        let crawled = crawl::run(
            options,
            site,
            &Replaying {
                database,
                options,
                last,
                branch,
            },
        )?;
        for prefix in &prefixes {
            let now = last_crawl::pages_read(&crawled.report, &last.root);
            let found = last
                .pages_read()
                .chain(now)
                .any(|(url, _)| prefix.covers(&url));
            ensure!(found, last.no_page_at(prefix));
        }
        Ok(crawled)
    }

    /// For a crawl that is refused.
    pub fn discard(&self) -> Result<()> {
        self.database.discard_generation()
    }

    /// For a crawl whose bundle was published. Returns lines for its summary.
    pub fn keep(
        &self,
        options: &Options,
        crawled: &Crawled,
        compiled: &Compiled,
        up: Option<u32>,
    ) -> Result<Vec<String>> {
        let stale = crawled
            .report
            .counts
            .get(&Status::Stale)
            .copied()
            .unwrap_or(0);
        let changes = self.changes(crawled)?;
        let mut lines = Vec::from_iter(
            changes
                .as_ref()
                .map(|changes| format!("Pages since the last crawl: {changes}.")),
        );
        let statistics = Statistics::new(compiled, changes);
        self.database
            .finish(&LastCrawl::new(options, crawled, up, statistics)?)?;

        let Tally {
            not_modified,
            not_due,
            resumed,
        } = &self.tally;
        let [not_modified, not_due, resumed] =
            [not_modified, not_due, resumed].map(|pages| pages.load(Ordering::Relaxed));
        for (pages, what) in [
            (not_modified, "not modified, and taken from the state."),
            (
                not_due,
                "not requested, as revisit-after asks. --force fetches everything.",
            ),
            (
                resumed,
                "taken from an interrupted run. --force fetches everything.",
            ),
            (
                stale,
                "failed for now, and stayed in as the last good copy (\"stale\" in the report).",
            ),
        ] {
            lines.extend((pages > 0).then(|| format!("{} {what}", count(pages, "page"))));
        }
        Ok(lines)
    }

    fn changes(&self, crawled: &Crawled) -> Result<Option<Changes>> {
        let Some(last) = &self.last else {
            return Ok(None);
        };
        Ok(Some(Changes::between(
            &last.report,
            crawled,
            &self.database.edited()?,
        )))
    }
}

/// `path` need not exist.
fn is_inside(path: &Path, folder: &Path) -> bool {
    let path = Path::new(".").join(path);
    let nearest = path.ancestors().find_map(|path| path.canonicalize().ok());
    nearest
        .zip(folder.canonicalize().ok())
        .is_some_and(|(path, folder)| path.starts_with(folder))
}
