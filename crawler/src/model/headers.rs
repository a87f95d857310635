//! The response headers that say what a page's own `<head>` could.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageHeaders {
    /// The values of the `X-Robots-Tag` headers.
    pub robots_tags: Vec<String>,
    /// The target of `Link: <…>; rel=canonical`.
    pub canonical: Option<String>,
    pub refresh: Option<String>,
}

impl PageHeaders {
    /// Takes in those of a 304, which replace the stored ones of the same name (RFC 9111, 3.2).
    pub fn update(&mut self, newer: Self) {
        if !newer.robots_tags.is_empty() {
            self.robots_tags = newer.robots_tags;
        }
        self.canonical = newer.canonical.or(self.canonical.take());
        self.refresh = newer.refresh.or(self.refresh.take());
    }
}
