//! Where a bundle lies in its site. The browser needs it for results' links, and the owner for
//! the script tag.

use std::path::Path;

use anyhow::Result;

use crate::compile::Root;
use crate::policy::{self, ScopeOptions, Site, file_segment};

pub fn root(options: &ScopeOptions, site: &Site, out: &Path) -> Result<Root> {
    let base = policy::base_url(options)?;
    let as_given = |given: &String| {
        if given.starts_with('/') {
            base.path()
        } else {
            base.as_str()
        }
    };
    Ok(Root {
        base_url: options.base_url.as_ref().map(as_given).map(str::to_owned),
        site_path: (!site.is_folder()).then(|| site.root.path().to_owned()),
        up: within(site, out).map(|path| path.matches('/').count() as u32),
    })
}

/// The bundle's URL from the site's root, such as `assets/search/`, where it is in the crawled folder.
pub fn within(site: &Site, out: &Path) -> Option<String> {
    let (folder, out) = (
        site.folder()?.canonicalize().ok()?,
        out.canonicalize().ok()?,
    );
    Some(as_url(out.strip_prefix(folder).ok()?))
}

/// The bundle's URL from the site's root, once it is copied there.
pub fn beside(out: &Path) -> String {
    let out = out.canonicalize().unwrap_or_else(|_| out.to_owned());
    as_url(out.file_name().unwrap_or_default().as_ref())
}

fn as_url(path: &Path) -> String {
    path.iter()
        .map(|name| file_segment(name.as_encoded_bytes()).into_owned() + "/")
        .collect()
}
