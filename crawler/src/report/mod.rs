//! The link report: every URL that a crawl saw, with one status each.

mod csv;
mod empty;
mod html;
mod tree;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use crate::model::cause::Cause;
use crate::model::status::Status;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// The root URL, or the folder.
    pub site: String,
    /// The URL at which the crawl began.
    pub start: String,
    pub counts: BTreeMap<Status, usize>,
    pub warnings: Vec<String>,
    /// Sorted by URL.
    pub urls: Vec<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// A whole URL, or for a file in a folder its path with a leading slash.
    pub url: String,
    pub status: Status,
    pub reason: Option<String>,
    /// What `reason` words. A report that is read from a state has only the words.
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// True for a page that is little more than a form for a password.
    #[serde(skip)]
    pub asks_to_sign_in: bool,
    /// The HTTP status code of a refusal.
    pub code: Option<u16>,
    /// Where a redirect leads, or the page that was kept instead of a duplicate.
    pub target: Option<String>,
    pub title: Option<String>,
    /// In the form of `Document::url`. Absent outside the site.
    pub path: Option<String>,
    /// True where a link leads here, at once or through redirects, and fails.
    pub broken: bool,
    /// All of them for a broken link, otherwise the first hundred.
    pub referrers: Vec<String>,
    pub referrer_count: usize,
    /// For a broken URL, the referrers whose link leads here through redirects, and the URL in each one's link.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub via: BTreeMap<String, String>,
}

impl Report {
    pub fn new(site: String, start: String, mut urls: Vec<Entry>, warnings: Vec<String>) -> Self {
        urls.sort_unstable_by(|a, b| a.url.cmp(&b.url));
        let mut counts = BTreeMap::new();
        for entry in &urls {
            *counts.entry(entry.status).or_default() += 1;
        }
        Self {
            site,
            start,
            counts,
            warnings,
            urls,
        }
    }

    pub fn pages(&self) -> usize {
        self.counts
            .iter()
            .filter(|(status, _)| status.is_searchable())
            .map(|(_, n)| n)
            .sum()
    }

    pub fn find(&self, url: &str) -> Option<&Entry> {
        let place = self
            .urls
            .binary_search_by(|entry| entry.url.as_str().cmp(url));
        Some(&self.urls[place.ok()?])
    }

    /// The pages in the index, each with its path from the site's root.
    pub fn searchable(&self) -> impl Iterator<Item = (&str, &Entry)> {
        let entries = self
            .urls
            .iter()
            .filter(|entry| entry.status.is_searchable());
        entries.filter_map(|entry| Some((entry.path.as_deref()?, entry)))
    }

    pub fn broken(&self) -> impl Iterator<Item = &Entry> {
        self.urls.iter().filter(|entry| entry.broken)
    }

    /// `3 redirect, 1 not-found`: all but the pages that can be searched.
    pub fn others(&self) -> String {
        let others = self
            .counts
            .iter()
            .filter(|(status, _)| !status.is_searchable());
        let counted =
            others.map(|(status, n)| format!("{} {}", HumanCount(*n as u64), status.name()));
        counted.collect::<Vec<_>>().join(", ")
    }
}

type Writer = fn(&Report, &mut dyn Write) -> Result<()>;

fn writer(path: &Path) -> Result<Writer> {
    Ok(
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("json") => json,
            Some("csv") => csv::write,
            Some("html" | "htm") => html::write,
            _ => bail!("--report takes a file that ends in .json, .csv or .html"),
        },
    )
}

/// Fails where the file's name gives no format.
pub fn check(path: &Path) -> Result<()> {
    writer(path).map(drop)
}

pub fn write(report: &Report, path: &Path) -> Result<()> {
    let write = writer(path)?;
    let save = || -> Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let mut file = BufWriter::new(File::create(path)?);
        write(report, &mut file)?;
        Ok(file.flush()?)
    };
    save().with_context(|| format!("cannot write the report to {}", path.display()))
}

fn json(report: &Report, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, report)?;
    Ok(writeln!(out)?)
}
