//! robots.txt as RFC 9309 has it, plus `Crawl-delay` and `Sitemap`.
//!
//! The `robotstxt` crate only splits the file into lines. Its matcher would parse the file again
//! for every URL, and take seconds on one rule with many wildcards.

use std::cmp::Reverse;
use std::time::Duration;

use percent_encoding::{AsciiSet, percent_encode, utf8_percent_encode};
use robotstxt::RobotsParseHandler;

use super::address::tidy_escapes;
use crate::model::cause::Cause;

/// Characters that URLs and rules spell both ways, and that mean the same either way.
const ALWAYS_ESCAPED: &AsciiSet = &percent_encoding::CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}')
    .add(b'*')
    .add(b'$');

#[derive(Default)]
pub struct Robots {
    /// The rule that wins comes first.
    rules: Vec<Rule>,
    pub delay: Duration,
    pub sitemaps: Vec<String>,
}

#[derive(Clone)]
struct Rule {
    allow: bool,
    line: u32,
    /// Escaped, so that `*` is always a wildcard and `$` always the end.
    pattern: String,
}

/// The name in `sitedig/0.1 (+https://example.org)`.
pub fn product_token(agent: &str) -> &str {
    let end = agent.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    &agent[..end.unwrap_or(agent.len())]
}

impl Robots {
    pub fn parse(body: &[u8], token: &str) -> Self {
        // The crate loses the first group to a BOM, panics on a long line that is not ASCII, and
        // drops characters while it tidies escapes. It is given text with none of those.
        let decoded =
            encoding_rs::Encoding::for_bom(body).map(|encoding| encoding.0.decode(body).0);
        let bytes = decoded.as_ref().map_or(body, |text| text.as_bytes());
        let text = tidy_escapes(&percent_encode(bytes, &AsciiSet::EMPTY).to_string());
        let mut reader = Reader {
            token,
            ..Reader::default()
        };
        // Some hosts answer every unknown path with their home page.
        let start = text
            .trim_start()
            .get(..5)
            .unwrap_or("")
            .to_ascii_lowercase();
        if start != "<!doc" && start != "<html" {
            robotstxt::parse_robotstxt(&text, &mut reader);
        }
        let mut robots = reader.named.unwrap_or(reader.others);
        robots
            .rules
            .sort_by_key(|rule| (Reverse(rule.pattern.len()), !rule.allow));
        robots.sitemaps = reader.sitemaps;
        robots
    }

    /// The rule that disallows a path with its query.
    pub fn refusal(&self, path: &str) -> Option<Cause> {
        if self.rules.is_empty() {
            return None;
        }
        let path = utf8_percent_encode(&tidy_escapes(path), ALWAYS_ESCAPED).to_string();
        let rule = self
            .rules
            .iter()
            .find(|rule| matches(&rule.pattern, &path))?;
        (!rule.allow).then(|| Cause::Disallowed {
            line: rule.line,
            pattern: rule.pattern.clone(),
        })
    }

    pub fn mentions(&self, prefix: &str) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.pattern.starts_with(prefix))
    }
}

/// Taking the first place where each part fits leaves the most room for the rest, so there is no
/// backtracking, and the time is linear.
fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, anchored) = pattern
        .strip_suffix('$')
        .map_or((pattern, false), |rest| (rest, true));
    let mut parts = pattern.split('*');
    let Some(mut rest) = parts.next().and_then(|first| path.strip_prefix(first)) else {
        return false;
    };
    let Some(last) = parts.next_back() else {
        return !anchored || rest.is_empty();
    };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            return false;
        };
        rest = after;
    }
    if anchored {
        rest.ends_with(last)
    } else {
        rest.contains(last)
    }
}

#[derive(Default)]
struct Reader<'a> {
    token: &'a str,
    /// The groups for our token, merged. Even an empty one replaces those for `*`.
    named: Option<Robots>,
    others: Robots,
    sitemaps: Vec<String>,
    group_is_named: bool,
    group_is_for_all: bool,
    /// Only a rule ends a run of `User-agent` lines.
    group_has_rules: bool,
}

impl Reader<'_> {
    fn group(&mut self) -> Option<&mut Robots> {
        if self.group_is_named {
            self.named.as_mut()
        } else {
            self.group_is_for_all.then_some(&mut self.others)
        }
    }

    fn rule(&mut self, allow: bool, line: u32, value: &str) {
        self.group_has_rules = true;
        let Some(group) = self.group().filter(|_| !value.is_empty()) else {
            return;
        };
        let (value, end) = value
            .strip_suffix('$')
            .map_or((value, ""), |rest| (rest, "$"));
        let escape = |part| utf8_percent_encode(part, ALWAYS_ESCAPED).to_string();
        let parts: Vec<String> = value.split('*').map(escape).collect();
        // `Disallow: private/` matches nothing by the letter, but its meaning is plain.
        let slash = if value.starts_with(['/', '*']) {
            ""
        } else {
            "/"
        };
        let pattern = format!("{slash}{}{end}", parts.join("*"));
        group.rules.push(Rule {
            allow,
            line,
            pattern,
        });
    }
}

impl RobotsParseHandler for Reader<'_> {
    fn handle_robots_start(&mut self) {}

    fn handle_robots_end(&mut self) {}

    fn handle_user_agent(&mut self, _line: u32, agent: &str) {
        if std::mem::take(&mut self.group_has_rules) {
            (self.group_is_named, self.group_is_for_all) = (false, false);
        }
        if product_token(agent).eq_ignore_ascii_case(self.token) {
            self.group_is_named = true;
            self.named.get_or_insert_default();
        }
        self.group_is_for_all |= agent.split_whitespace().next() == Some("*");
    }

    fn handle_allow(&mut self, line: u32, value: &str) {
        self.rule(true, line, value);
    }

    fn handle_disallow(&mut self, line: u32, value: &str) {
        self.rule(false, line, value);
    }

    fn handle_sitemap(&mut self, _line: u32, value: &str) {
        self.sitemaps.push(value.to_owned());
    }

    fn handle_unknown_action(&mut self, _line: u32, key: &str, value: &str) {
        let seconds = value
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if let Some(delay) = seconds.filter(|_| key.eq_ignore_ascii_case("crawl-delay"))
            && let Some(group) = self.group()
        {
            group.delay = group.delay.max(delay);
        }
    }
}

#[cfg(test)]
mod tests;
