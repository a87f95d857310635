//! The options of a crawl. Each is both a flag and a key of `sitedig.toml`.

mod file;

use std::num::{NonZeroU8, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::compile::{IndexOptions, Settings};
use crate::extract::records;
use crate::extract::{ExtractOptions, Extractor};
use crate::model::document::Document;
use crate::policy;
use crate::policy::Site;
use crate::report;
use crate::source::Credentials;
use crate::state::RecrawlOptions;
use crate::support::exit::Exit;
use crate::support::units::{Seconds, Size};

/// The bundle's name in a crawled folder.
pub const DEFAULT_OUT: &str = "sitedig";

// No field has a clap default: a value that differs from `Default` is how a flag is known to have
// been given. The defaults are in the methods below.
#[derive(clap::Args, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[allow(clippy::struct_excessive_bools, reason = "they are independent flags")]
pub struct Options {
    /// The site: a start URL, or a folder of built pages
    #[arg(value_name = "URL|DIR")]
    pub source: Option<PathBuf>,
    /// The bundle's folder [default for a folder: DIR/sitedig]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also make the bundle work from file://
    #[arg(long)]
    pub offline: bool,
    /// Where the site is published, as a URL or a path such as /docs/
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Add the search box's script to the folder's pages
    #[arg(long)]
    pub inject: bool,
    /// Also index the records of this JSON Lines file (repeatable)
    #[arg(long, value_name = "FILE")]
    pub records: Vec<PathBuf>,

    /// Write the link report: .json, .csv or .html (repeatable)
    #[arg(long, value_name = "FILE", help_heading = "Checks")]
    pub report: Vec<PathBuf>,
    /// Write the bundle, but exit with 3 if a link is broken
    #[arg(long, help_heading = "Checks")]
    pub fail_on_broken_links: bool,
    /// Keep the old bundle and exit with 3 if fewer pages are found
    #[arg(long, value_name = "N", help_heading = "Checks")]
    pub min_pages: Option<usize>,

    /// Crawl only the paths that match, such as guide/* (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Scope")]
    pub include: Vec<String>,
    /// Leave out the paths that match (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Scope")]
    pub exclude: Vec<String>,
    /// Also crawl this host, or host:port (repeatable)
    #[arg(long, value_name = "HOST", help_heading = "Scope")]
    pub allow_host: Vec<String>,
    /// Follow at most this many links from the start page [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Scope")]
    pub max_depth: Option<u32>,
    /// Stop after this many distinct pages [default: 200000]
    #[arg(long, value_name = "N", help_heading = "Scope")]
    pub max_pages: Option<NonZeroUsize>,
    /// Set aside robots.txt and X-Robots-Tag, for your own preview
    #[arg(long, help_heading = "Scope")]
    pub ignore_robots: bool,

    /// The name that robots rules and the User-Agent header use [default: sitedig]
    #[arg(long, value_name = "NAME", help_heading = "Requests")]
    pub agent: Option<String>,
    /// Send "Name: value" to the site's own origin (repeatable)
    #[arg(long, value_name = "HEADER", help_heading = "Requests")]
    #[serde(skip_serializing)]
    pub header: Vec<String>,
    /// Requests at a time, from 1 to 255 [default: 8]
    #[arg(long, value_name = "N", help_heading = "Requests")]
    pub concurrency: Option<NonZeroU8>,
    /// Time between two requests to a host, such as 0.25 or 250ms [default: 0]
    #[arg(long, value_name = "SECONDS", help_heading = "Requests")]
    pub delay: Option<Seconds>,
    /// Time for one request, its body included [default: 30]
    #[arg(long, value_name = "SECONDS", help_heading = "Requests")]
    pub timeout: Option<Seconds>,
    /// Further tries after a 5xx or a broken connection [default: 2]
    #[arg(long, value_name = "N", help_heading = "Requests")]
    pub retries: Option<u8>,

    /// Size of one page or PDF after decompression [default: 32MiB]
    #[arg(long, value_name = "SIZE", help_heading = "Limits")]
    pub max_page_size: Option<Size>,
    /// Length of one URL [default: 4096]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_url_length: Option<NonZeroUsize>,
    /// Redirects in a row [default: 10]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_redirects: Option<u8>,
    /// Times that one name may occur in a URL's path [default: 3]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_repeats: Option<NonZeroUsize>,
    /// Query strings crawled for one path [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_queries: Option<usize>,
    /// Pages of one series, such as a calendar, that differ only in numbers [default: 2000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_lookalikes: Option<NonZeroUsize>,
    /// Distinct URLs that a crawl keeps track of [default: 1000000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_urls: Option<NonZeroUsize>,

    #[command(flatten, next_help_heading = "Recrawling")]
    #[serde(flatten)]
    pub recrawl: RecrawlOptions,
    #[command(flatten, next_help_heading = "Content")]
    #[serde(flatten)]
    pub extract: ExtractOptions,
    #[command(flatten, next_help_heading = "Index")]
    #[serde(flatten)]
    pub index: IndexOptions,

    /// A user and password that were typed into the start URL, which has lost them.
    #[arg(skip)]
    #[serde(skip)]
    pub login: Option<(String, String)>,
}

impl Options {
    /// Lays these flags over the config file, and checks the result.
    pub fn complete(self, config: Option<&Path>) -> Result<Self> {
        let usage = |error| Exit::Usage.because(format!("{error:#}"));
        self.check().map_err(usage)?;
        let mut options = file::beneath(self, config).map_err(usage)?;
        if let Some(mut url) = options.start_url().map_err(usage)? {
            options.login = policy::take_login(&mut url);
            options.source = Some(url.as_str().into());
        }
        if let Some(mut url) = options
            .base_url
            .as_deref()
            .and_then(|base| url::Url::parse(base).ok())
        {
            policy::take_login(&mut url);
            options.base_url = Some(url.into());
        }
        Ok(options)
    }

    /// Holds for any subset of the options, so that the file can be checked one key at a time.
    fn check(&self) -> Result<()> {
        self.start_url()?;
        Site::check(self)?;
        Credentials::check(&self.header)?;
        Extractor::new(&self.extract, self.token())?;
        Settings::new(&self.index)?;
        self.report
            .iter()
            .try_for_each(|path| report::check(path))?;
        ensure!(!self.timeout().is_zero(), "--timeout must be more than 0");
        let printable = self
            .user_agent()
            .bytes()
            .all(|byte| matches!(byte, b' '..=b'~'));
        ensure!(
            printable && !self.token().is_empty(),
            "--agent must start with a name in ASCII, such as phpdig"
        );
        Ok(())
    }

    /// `None` where the source is a folder.
    pub fn start_url(&self) -> Result<Option<url::Url>> {
        let source = self.source.as_deref().and_then(Path::to_str);
        source
            .filter(|text| text.contains("://"))
            .map(policy::parse_web_url)
            .transpose()
    }

    pub fn out(&self, site: &Site) -> Result<PathBuf> {
        let default = site.folder().map(|folder| folder.join(DEFAULT_OUT));
        let hint = "give the bundle's folder with --out, as in: --out public/sitedig";
        self.out
            .clone()
            .or(default)
            .ok_or_else(|| Exit::Usage.because(hint))
    }

    pub fn load_records(&self) -> Result<Vec<Document>> {
        let mut all = Vec::new();
        for path in &self.records {
            all.extend(records::load(path)?);
        }
        Ok(all)
    }

    /// The name by which robots rules address us.
    pub fn token(&self) -> &str {
        policy::product_token(self.agent.as_deref().unwrap_or("sitedig"))
    }

    pub fn user_agent(&self) -> String {
        match &self.agent {
            Some(agent) if agent != self.token() => agent.clone(),
            _ => format!("{}/{}", self.token(), env!("CARGO_PKG_VERSION")),
        }
    }

    pub fn concurrency(&self) -> usize {
        self.concurrency.map_or(8, |n| n.get().into())
    }

    pub fn delay(&self) -> Duration {
        self.delay.map_or(Duration::ZERO, |seconds| seconds.0)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
            .map_or(Duration::from_secs(30), |seconds| seconds.0)
    }

    pub fn retries(&self) -> u32 {
        self.retries.map_or(2, u32::from)
    }

    pub fn page_bytes(&self) -> u64 {
        self.max_page_size.map_or(32 << 20, |size| size.0)
    }

    pub fn limits(&self) -> policy::Limits {
        policy::Limits {
            depth: self.max_depth.unwrap_or(1000),
            pages: self.max_pages.map_or(200_000, NonZeroUsize::get),
            url_length: self.max_url_length.map_or(4096, NonZeroUsize::get),
            redirects: self.max_redirects.map_or(10, u16::from),
            repeats: self.max_repeats.map_or(3, NonZeroUsize::get),
            queries: self.max_queries.unwrap_or(10_000),
            lookalikes: self.max_lookalikes.map_or(2000, NonZeroUsize::get),
            urls: self.max_urls.map_or(1_000_000, NonZeroUsize::get),
        }
    }
}
