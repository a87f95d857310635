//! The tokens of a start URL such as `/?token=…`. They are credentials: the site gets them, and they
//! are taken out of whatever it sends back, so that no file or message can hold them.

use std::sync::atomic::{AtomicBool, Ordering};

use aho_corasick::{AhoCorasick, MatchKind};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

use crate::policy::REDACTED;

/// A shorter value may stand in a page by chance, and is only taken out after its name.
const SHORTEST_ALONE: usize = 8;
/// What a site escapes when it puts one URL into another, as in `/login?next=…`, and how deep it may nest them.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
const NESTINGS: usize = 2;

pub struct Tokens {
    /// Each as `name=value`.
    pairs: Vec<String>,
    secrets: AhoCorasick,
    replacements: Vec<String>,
    /// True once the start page has repeated a token, as a site does that wants it on every link.
    echoed: AtomicBool,
}

impl Tokens {
    pub fn new(tokens: &[(String, String)]) -> Self {
        let mut replacements = Vec::new();
        for (name, value) in tokens {
            for value in [value, &*percent_decode_str(value).decode_utf8_lossy()] {
                replacements.push((format!("{name}={value}"), format!("{name}={REDACTED}")));
                if value.len() >= SHORTEST_ALONE {
                    replacements.push((value.to_owned(), REDACTED.to_owned()));
                }
            }
        }
        let escape = |text: &String| utf8_percent_encode(text, RESERVED).to_string();
        let mut nested = replacements.clone();
        for _ in 0..NESTINGS {
            nested = nested
                .iter()
                .map(|(secret, safe)| (escape(secret), escape(safe)))
                .collect();
            replacements.extend(nested.clone());
        }
        let (secrets, replacements): (Vec<_>, _) = replacements.into_iter().unzip();
        let mut builder = AhoCorasick::builder();
        Self {
            pairs: tokens
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect(),
            secrets: (builder
                .ascii_case_insensitive(true)
                .match_kind(MatchKind::LeftmostLongest)
                .build(secrets))
            .expect("a URL is short"),
            replacements,
            echoed: AtomicBool::new(false),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The URL to send. `first` is true for the start page.
    pub fn add_to(&self, url: &Url, first: bool) -> Url {
        let mut url = url.clone();
        if !self.is_empty() && (first || self.echoed.load(Ordering::Relaxed)) {
            let own = url.query().unwrap_or("").split('&');
            let own = own.filter(|pair| !pair.is_empty() && !pair.ends_with(REDACTED));
            let query: Vec<_> = own.chain(self.pairs.iter().map(String::as_str)).collect();
            url.set_query(Some(&query.join("&")));
        }
        url
    }

    pub fn redact(&self, bytes: Vec<u8>, first: bool) -> Vec<u8> {
        if self.is_empty() || !self.secrets.is_match(&bytes) {
            return bytes;
        }
        self.echoed.fetch_or(first, Ordering::Relaxed);
        self.secrets.replace_all_bytes(&bytes, &self.replacements)
    }

    pub fn redact_text(&self, text: String, first: bool) -> String {
        String::from_utf8_lossy(&self.redact(text.into(), first)).into_owned()
    }
}
