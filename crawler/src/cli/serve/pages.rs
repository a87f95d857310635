//! The pages that the preview adds to a site.

use std::path::Path;

use super::SEARCH_PAGE;
use super::folder::Folder;
use crate::bundle::read;

/// Enough pages that finding them all under a folder is no coincidence.
const SAMPLE: usize = 20;

pub(super) fn search(folder: &Folder, base_url: Option<&str>) -> String {
    let Some((dir, url)) = folder.bundle() else {
        return page(
            "No bundle yet",
            "<p>Run <code>sitedig crawl</code> on this folder, then reload this page.</p>",
        );
    };
    let base = base_url
        .or_else(|| local_root(folder, &dir, &url))
        .map(|base| format!(" base-url=\"{}\"", escape(base)))
        .unwrap_or_default();
    let script = format!("<script src=\"{url}sitedig-ui.js\" defer></script>");
    let snippet = escape(&format!("{script}\n<sitedig-search></sitedig-search>"));
    page(
        "Search this site",
        &format!(
            "{script}\n<sitedig-search mode=\"page\" autofocus{base}></sitedig-search>\n\
             <details><summary>Add this search to your pages</summary><pre>{snippet}</pre></details>"
        ),
    )
}

/// The folder above the bundle that holds its pages. Results then stay in the preview, even
/// where the bundle was made for a site that is deployed under another path or host.
fn local_root<'a>(folder: &Folder, dir: &Path, url: &'a str) -> Option<&'a str> {
    let pages = read::page_urls(dir)?;
    let holds = |root: &str, page: &str| {
        let path = page.split('?').next().unwrap_or_default();
        page.contains("://") || folder.find(&format!("{root}{path}")).is_some()
    };
    url.rmatch_indices('/')
        .map(|(slash, _)| &url[..=slash])
        .find(|root| pages.iter().take(SAMPLE).all(|page| holds(root, page)))
}

pub(super) fn not_found() -> String {
    page(
        "Not in this folder",
        &format!(
            "<p>If the bundle was crawled from a URL, give that URL to \
             <code>sitedig serve --base-url</code>, and results will lead to the live site.</p>\n\
             <p><a href=\"{SEARCH_PAGE}\">Search this site</a></p>"
        ),
    )
}

fn page(title: &str, body: &str) -> String {
    format!(include_str!("page.html"), title = title, body = body)
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).into_owned()
}
