//! Sorts the lines of robots.txt into the group that is ours, and notes the usual slips in them.

use std::time::Duration;

use robotstxt::RobotsParseHandler;

use super::product_token;
use super::rules::Rule;

/// As it is escaped from UTF-8. It gets into a file that was pasted from a web page.
const NO_BREAK_SPACE: &str = "%C2%A0";
const MOST_MISTAKES: usize = 10;

#[derive(Default)]
pub struct Group {
    pub rules: Vec<Rule>,
    pub delay: Duration,
}

/// Whom a run of `User-agent` lines names. It is ordered from the weakest claim on us.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Addressee {
    #[default]
    AnotherRobot,
    Everyone,
    Us,
}

#[derive(Default)]
pub struct Reader<'a> {
    token: &'a str,
    /// The groups for our token, merged. Even an empty one replaces those for `*`.
    pub named: Option<Group>,
    pub others: Group,
    pub sitemaps: Vec<String>,
    pub mistakes: Vec<String>,
    pub has_agent: bool,
    /// For rules, only a rule ends a run of `User-agent` lines, as RFC 9309 says.
    rules_for: Addressee,
    after_rule: bool,
    /// For a delay, a `Crawl-delay` ends one too: each robot is given its own, with no rule between.
    delay_for: Addressee,
    after_delay: bool,
}

impl<'a> Reader<'a> {
    pub fn new(token: &'a str) -> Self {
        Self {
            token,
            ..Self::default()
        }
    }

    fn group(&mut self, addressee: Addressee) -> Option<&mut Group> {
        match addressee {
            Addressee::Us => self.named.as_mut(),
            Addressee::Everyone => Some(&mut self.others),
            Addressee::AnotherRobot => None,
        }
    }

    fn note(&mut self, line: u32, mistake: &str) {
        if self.mistakes.len() < MOST_MISTAKES {
            self.mistakes
                .push(format!("robots.txt, line {line}: {mistake:.400}"));
        }
    }

    fn trim<'v>(&mut self, line: u32, text: &'v str) -> &'v str {
        let mut rest = text;
        while let Some(less) =
            (rest.strip_prefix(NO_BREAK_SPACE)).or_else(|| rest.strip_suffix(NO_BREAK_SPACE))
        {
            rest = less.trim();
        }
        if rest != text {
            self.note(
                line,
                "a no-break space, which other robots misread, was taken for a plain space: type one in its place",
            );
        }
        rest
    }

    /// The paths that a `Disallow` was meant to name, where it names none to the letter.
    fn meant<'v>(&mut self, line: u32, value: &'v str) -> Vec<&'v str> {
        let words = value.split([' ', '\t', ',', ';']);
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let is_path = |word: &&str| word.starts_with(['/', '*']) || path_in(word).is_some();
        let is_list =
            words.len() > 1 && words[1..].iter().all(is_path) && value.contains([' ', '\t']);
        let (slip, written) = if is_list {
            ("one line takes one path", words)
        } else if path_in(value).is_some() {
            ("a rule takes a path, and not a whole URL", vec![value])
        } else {
            return Vec::new();
        };
        let paths: Vec<_> = (written.into_iter())
            .map(|word| path_in(word).unwrap_or(word))
            .collect();
        let lines: Vec<_> = paths
            .iter()
            .map(|path| format!("`Disallow: {path}`"))
            .collect();
        let lines = lines.join(" and ");
        self.note(
            line,
            &format!("{slip}. It was read as {lines}: write that, for other robots' sake"),
        );
        paths
    }

    fn rule(&mut self, allow: bool, line: u32, value: &str) {
        (self.after_rule, self.after_delay) = (true, true);
        if !self.has_agent && !allow && !value.is_empty() {
            self.note(line, "the rule is ignored, since no User-agent line comes before it: add `User-agent: *` above");
        }
        if self.rules_for == Addressee::AnotherRobot {
            return;
        }
        let value = self.trim(line, value);
        let mut paths = if allow {
            Vec::new()
        } else {
            self.meant(line, value)
        };
        paths.extend(Some(value).filter(|value| !value.is_empty()));
        if let Some(group) = self.group(self.rules_for) {
            let rules = paths.iter().map(|path| Rule::new(allow, line, path));
            group.rules.extend(rules);
        }
    }
}

/// `/a` in `https://example.org/a`.
fn path_in(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("://")?;
    let is_web = ["http", "https"]
        .iter()
        .any(|web| scheme.eq_ignore_ascii_case(web));
    Some(&rest[rest.find('/').filter(|_| is_web)?..])
}

impl RobotsParseHandler for Reader<'_> {
    fn handle_robots_start(&mut self) {}

    fn handle_robots_end(&mut self) {}

    fn handle_user_agent(&mut self, line: u32, agent: &str) {
        let agent = self.trim(line, agent);
        let token = self.token;
        let addressee_of = |name: &str| {
            if product_token(name).eq_ignore_ascii_case(token) {
                Addressee::Us
            } else if name.split_whitespace().next() == Some("*") {
                Addressee::Everyone
            } else {
                Addressee::AnotherRobot
            }
        };
        let addressee = addressee_of(agent);
        let mut listed = agent.split([',', ';', ' ']);
        if let Some(name) = listed.find(|name| addressee_of(name) > addressee) {
            self.note(line, &format!("one line names one robot, so these rules are not for `{name}`: add the line `User-agent: {name}`"));
        }
        if addressee == Addressee::Us {
            self.named.get_or_insert_default();
        }
        self.has_agent = true;
        for (run, has_ended) in [
            (&mut self.rules_for, &mut self.after_rule),
            (&mut self.delay_for, &mut self.after_delay),
        ] {
            *run = if std::mem::take(has_ended) {
                addressee
            } else {
                addressee.max(*run)
            };
        }
    }

    fn handle_allow(&mut self, line: u32, value: &str) {
        self.rule(true, line, value);
    }

    fn handle_disallow(&mut self, line: u32, value: &str) {
        self.rule(false, line, value);
    }

    fn handle_sitemap(&mut self, line: u32, value: &str) {
        let url = self.trim(line, value);
        self.sitemaps.push(url.to_owned());
    }

    fn handle_unknown_action(&mut self, line: u32, key: &str, value: &str) {
        match self.trim(line, key).to_ascii_lowercase().as_str() {
            "user-agent" => self.handle_user_agent(line, value),
            "allow" => self.handle_allow(line, value),
            "disallow" => self.handle_disallow(line, value),
            "sitemap" => self.handle_sitemap(line, value),
            "crawl-delay" => {
                self.after_delay = true;
                let seconds = self.trim(line, value).parse().ok();
                let delay = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                if let Some((delay, group)) = delay.zip(self.group(self.delay_for)) {
                    group.delay = group.delay.max(delay);
                }
            }
            _ => {}
        }
    }
}
