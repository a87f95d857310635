//! Finds the rule that decides a path, without trying every rule on it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use aho_corasick::AhoCorasick;
use percent_encoding::{AsciiSet, utf8_percent_encode};

use crate::policy::address::tidy_escapes;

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

/// The same holds for these in a query, but not in a path (RFC 9309, 2.2.2).
const SAME_IN_A_QUERY: [(&str, &str); 5] = [
    (":", "%3A"),
    ("/", "%2F"),
    ("?", "%3F"),
    ("@", "%40"),
    (",", "%2C"),
];

pub struct Rule {
    pub allow: bool,
    pub line: u32,
    /// Escaped, so that `*` is always a wildcard and `$` always the end.
    pub pattern: String,
}

impl Rule {
    pub fn new(allow: bool, line: u32, value: &str) -> Self {
        let (value, end) = split_anchor(value);
        let escape = |part| utf8_percent_encode(part, ALWAYS_ESCAPED).to_string();
        let parts: Vec<String> = value.split('*').map(escape).collect();
        // `Disallow: private/` matches nothing by the letter, but its meaning is plain.
        let slash = if value.starts_with(['/', '*']) {
            ""
        } else {
            "/"
        };
        Self {
            allow,
            line,
            pattern: format!("{slash}{}{end}", parts.join("*")),
        }
    }

    /// The texts between the wildcards. A path that the rule matches holds them all.
    fn literals(&self) -> impl Iterator<Item = &str> {
        let parts = split_anchor(&self.pattern).0.split('*');
        parts.filter(|part| !part.is_empty())
    }
}

/// Each rule is filed under one of its literals, and only tried on paths that hold that literal.
#[derive(Default)]
pub struct Rules {
    /// The rule that wins comes first.
    by_priority: Vec<Rule>,
    patterns: BTreeSet<String>,
    literals: Option<AhoCorasick>,
    /// For each of `literals`, the places in `by_priority` of those that are filed under it.
    filed: Vec<Vec<usize>>,
}

impl Rules {
    pub fn new(mut rules: Vec<Rule>) -> Self {
        rules.sort_by_key(|rule| (Reverse(rule.pattern.len()), !rule.allow));
        let mut uses = HashMap::<&str, usize>::new();
        for literal in rules.iter().flat_map(Rule::literals) {
            *uses.entry(literal).or_default() += 1;
        }
        let mut filed = BTreeMap::<&str, Vec<usize>>::new();
        for (place, rule) in rules.iter().enumerate() {
            let rarest = rule
                .literals()
                .min_by_key(|literal| (uses[literal], Reverse(literal.len())));
            // A bare `*` has no literal, and every path has a slash.
            filed.entry(rarest.unwrap_or("/")).or_default().push(place);
        }
        let literals = AhoCorasick::new(filed.keys()).expect("robots.txt is at most 2 MiB");
        Self {
            literals: (!filed.is_empty()).then_some(literals),
            filed: filed.into_values().collect(),
            patterns: rules.iter().map(|rule| rule.pattern.clone()).collect(),
            by_priority: rules,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.by_priority.iter()
    }

    pub fn has_one_under(&self, prefix: &str) -> bool {
        let next = self.patterns.range(prefix.to_owned()..).next();
        next.is_some_and(|pattern| pattern.starts_with(prefix))
    }

    pub fn winner(&self, path: &str) -> Option<&Rule> {
        let literals = self.literals.as_ref()?;
        let first_match = |path: String| {
            let found = literals.find_overlapping_iter(&path);
            let found: BTreeSet<usize> = found.map(|at| at.pattern().as_usize()).collect();
            let fits = |place: &&usize| matches(&self.by_priority[**place].pattern, &path);
            let firsts = found.iter().map(|at| self.filed[*at].iter().find(fits));
            firsts.flatten().min().copied()
        };
        let place = spellings(path).into_iter().filter_map(first_match).min()?;
        Some(&self.by_priority[place])
    }
}

/// A path as it is, and with its query's punctuation escaped and unescaped.
fn spellings(path: &str) -> BTreeSet<String> {
    let path = utf8_percent_encode(&tidy_escapes(path), ALWAYS_ESCAPED).to_string();
    let mut all = BTreeSet::new();
    if let Some((file, query)) = path.split_once('?') {
        let (mut plain, mut escaped) = (query.to_owned(), query.to_owned());
        for (character, escape) in SAME_IN_A_QUERY {
            plain = plain.replace(escape, character);
            escaped = escaped.replace(character, escape);
        }
        all.extend([plain, escaped].map(|query| format!("{file}?{query}")));
    }
    all.insert(path);
    all
}

fn split_anchor(pattern: &str) -> (&str, &str) {
    pattern
        .strip_suffix('$')
        .map_or((pattern, ""), |rest| (rest, "$"))
}

/// Taking the first place where each part fits leaves the most room for the rest, so there is no
/// backtracking, and the time is linear.
fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, end) = split_anchor(pattern);
    let anchored = !end.is_empty();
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
