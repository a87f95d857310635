//! Where a page's pictures are. A folder or a preview names them by the host that it will be published on.

use url::{Position, Url};

use crate::extract::Input;
use crate::extract::html::links::Links;
use crate::extract::html::scan::Scan;

/// The first may be the site's logo, and the next on another host.
const MOST: usize = 5;
const MAX_URL_BYTES: usize = 1000;

/// In the form of [`crate::model::facts::Facts::pictures`].
pub fn places<'a>(
    sources: impl Iterator<Item = &'a str>,
    scan: &Scan,
    links: &Links,
    input: &Input,
) -> Vec<String> {
    let published = scan.head.canonical.or_else(|| scan.head.meta("og:url"));
    let published = published.and_then(|href| links.resolve(href));
    let own_path = (input.path_of)(input.url).unwrap_or_default();
    // A canonical URL that ends otherwise is another page's, perhaps on another site.
    let root = published.as_ref().and_then(|url| {
        let root = bare(&url[..Position::AfterPath]).strip_suffix(bare(&own_path))?;
        Some(root.trim_end_matches('/').to_owned() + "/")
    });
    let place = |url: Url| {
        let in_published = || Some(url.as_str().strip_prefix(root.as_ref()?)?.to_owned());
        let is_own_host = url.origin() == input.url.origin()
            || root.is_some()
                && published
                    .as_ref()
                    .is_some_and(|own| own.origin() == url.origin());
        let start = if is_own_host && !url.path().starts_with("//") {
            Position::BeforePath
        } else {
            Position::BeforeScheme
        };
        (input.path_of)(&url)
            .or_else(in_published)
            .unwrap_or_else(|| url[start..].to_owned())
    };
    let urls = sources
        .filter(|source| !source.trim().is_empty())
        .filter_map(|source| links.resolve(source));
    let urls = urls.filter(|url| {
        matches!(url.scheme(), "http" | "https")
            && url.password().is_none()
            && url.as_str().len() <= MAX_URL_BYTES
    });
    let mut places: Vec<_> = urls.map(place).collect();
    places.dedup();
    places.truncate(MOST);
    places
}

/// Without what hosts add or leave out at a page's end.
fn bare(path: &str) -> &str {
    path.trim_end_matches("index.html")
        .trim_end_matches(".html")
        .trim_end_matches('/')
}
