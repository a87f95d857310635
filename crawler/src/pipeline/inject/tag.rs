//! The script tag that is injected. It hands the box each attribute as `data-NAME`.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;

use crate::support::exit::Exit;

pub(super) const SCRIPT: &str = "sitedig-ui.js";

/// The element's attributes, but for the `text-*` ones. `www/src/box-api.ts` explains them.
const NAMES: [&str; 15] = [
    "base-url",
    "bundle",
    "corner",
    "credentials",
    "facets",
    "field",
    "keys",
    "lang",
    "limit",
    "no-highlight",
    "no-recent",
    "path",
    "placeholder",
    "sort",
    "theme",
];

#[derive(Clone)]
pub(super) struct Attributes(BTreeMap<String, String>);

pub(super) struct Tag {
    pub source: String,
    attributes: Attributes,
}

impl Attributes {
    /// From `NAME=VALUE`, or `NAME` alone.
    pub fn new(given: &[String]) -> Result<Self> {
        let pairs = given.iter().map(|pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = name.trim().to_ascii_lowercase();
            if !is_known(&name) {
                return Err(Exit::Usage.because(format!(
                    "the box has no attribute `{name}`; --inject-attribute takes {} and text-*",
                    NAMES.join(", ")
                )));
            }
            Ok((name, value.to_owned()))
        });
        Ok(Self(pairs.collect::<Result<_>>()?))
    }
}

impl Tag {
    /// `lang` is the language of a page that does not declare it.
    pub fn new(source: String, attributes: &Attributes, lang: Option<String>) -> Self {
        let mut attributes = attributes.clone();
        if let Some(lang) = lang {
            attributes.0.entry("lang".to_owned()).or_insert(lang);
        }
        Self { source, attributes }
    }

    pub fn markup(&self, is_xml: bool) -> String {
        // XHTML wants a value for every attribute.
        let empty = if is_xml { "=\"\"" } else { "" };
        let mut tag = format!(
            "<script src=\"{}\" defer{empty} data-floating{empty}",
            escaped(&self.source)
        );
        for (name, value) in &self.attributes.0 {
            write!(tag, " data-{name}=\"{}\"", escaped(value)).expect("a String takes any text");
        }
        tag + "></script>"
    }
}

/// Whether a tag with these attributes is one that `--inject` wrote.
pub(super) fn is_injected<'a>(mut names: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    names.clone().any(|name| name == b"data-floating")
        && names.all(|name| match &*String::from_utf8_lossy(name) {
            "src" | "defer" | "data-floating" => true,
            name => name.strip_prefix("data-").is_some_and(is_known),
        })
}

fn is_known(name: &str) -> bool {
    let is_text = name.starts_with("text-")
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    is_text || NAMES.contains(&name)
}

/// In ASCII, so that it is right in a page of any encoding.
fn escaped(text: &str) -> String {
    let pieces = text.chars().map(|c| match c {
        ' '..='~' if !"\"&<>".contains(c) => c.to_string(),
        _ => format!("&#{};", u32::from(c)),
    });
    pieces.collect()
}
