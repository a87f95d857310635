//! robots.txt as RFC 9309 has it, plus `Crawl-delay` and `Sitemap`.
//!
//! The `robotstxt` crate only splits the file into lines. Its matcher would parse the file again
//! for every URL, and take seconds on one rule with many wildcards.

mod reader;
mod rules;

use std::time::Duration;

use percent_encoding::{AsciiSet, percent_encode};

use self::reader::Reader;
use self::rules::Rules;
use super::address::tidy_escapes;
use crate::model::cause::Cause;

#[derive(Default)]
pub struct Robots {
    rules: Rules,
    pub delay: Duration,
    pub sitemaps: Vec<String>,
    /// A warning for each line that, to the letter, does not do what its author plainly meant.
    pub mistakes: Vec<String>,
}

/// The name in `sitedig/0.1 (+https://example.org)`.
pub fn product_token(agent: &str) -> &str {
    let end = agent.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    &agent[..end.unwrap_or(agent.len())]
}

impl Robots {
    /// `None` for an HTML page or an error message, with which some hosts answer every unknown path.
    pub fn parse(body: &[u8], token: &str) -> Option<Self> {
        // The crate loses the first group to a BOM, panics on a long line that is not ASCII, and
        // drops characters while it tidies escapes. It is given text with none of those.
        let decoded =
            encoding_rs::Encoding::for_bom(body).map(|encoding| encoding.0.decode(body).0);
        let bytes = decoded.as_ref().map_or(body, |text| text.as_bytes());
        let text = tidy_escapes(&percent_encode(bytes, &AsciiSet::EMPTY).to_string());
        let start = text.trim_start().to_ascii_lowercase();
        if start.starts_with("<!doc") || start.starts_with("<html") {
            return None;
        }
        let mut reader = Reader::new(token);
        robotstxt::parse_robotstxt(&text, &mut reader);
        // A real file may follow a script's stray markup.
        if start.starts_with('<') && !reader.has_agent {
            return None;
        }
        let has_text =
            (text.lines().map(str::trim)).any(|line| !line.is_empty() && !line.starts_with('#'));
        let says_nothing =
            !reader.has_agent && reader.sitemaps.is_empty() && reader.mistakes.is_empty();
        if has_text && says_nothing {
            return None;
        }
        let group = reader.named.unwrap_or(reader.others);
        Some(Self {
            rules: Rules::new(group.rules),
            delay: group.delay,
            sitemaps: reader.sitemaps,
            mistakes: reader.mistakes,
        })
    }

    /// The rule that disallows a path with its query.
    pub fn refusal(&self, path: &str) -> Option<Cause> {
        let rule = self.rules.winner(path).filter(|rule| !rule.allow)?;
        Some(Cause::Disallowed {
            line: rule.line,
            pattern: rule.pattern.clone(),
        })
    }

    pub fn disallows_anything(&self) -> bool {
        self.rules.iter().any(|rule| !rule.allow)
    }

    pub fn mentions(&self, prefix: &str) -> bool {
        self.rules.has_one_under(prefix)
    }
}

#[cfg(test)]
mod tests;
