//! What a page says about itself: title, language, description, date, canonical URL, refresh.

use encoding_rs::Encoding;

use super::element::Element;
use crate::extract::directives::Directives;
use crate::extract::language;
use crate::extract::refresh::Refresh;
use crate::model::date::iso_date;

/// Names of the page's date, best first.
const DATES: &[&str] = &[
    "article:published_time",
    "datepublished",
    "date",
    "dc.date",
    "dcterms.date",
    "dcterms.issued",
    "dcterms.created",
    "article:modified_time",
    "datemodified",
    "dcterms.modified",
    "last-modified",
];

/// Of each, the first in the page counts.
#[derive(Default)]
pub struct Head<'a> {
    pub title: Option<Element<'a>>,
    pub base: Option<&'a str>,
    pub canonical: Option<&'a str>,
    pub parent: Option<&'a str>,
    root: Option<Element<'a>>,
    /// By their `name`, `property`, `itemprop` or `http-equiv`, in lower case.
    metas: Vec<(String, Element<'a>)>,
    pub encoding: Option<&'static Encoding>,
}

impl<'a> Head<'a> {
    pub fn read(&mut self, element: Element<'a>) {
        match element.tag {
            "html" => self.root = Some(element),
            "title" if element.is_html() => self.title = self.title.or(Some(element)),
            "base" => self.base = self.base.or(element.href),
            "meta" => self.read_meta(element),
            "link" if element.lists("rel", &["canonical"]) => {
                self.canonical = self.canonical.or(element.href);
            }
            "link" | "a" if element.lists("rel", &["up"]) || element.lists("accesskey", &["u"]) => {
                self.parent = self.parent.or(element.href);
            }
            _ => {}
        }
    }

    fn read_meta(&mut self, meta: Element<'a>) {
        let keys = ["name", "property", "itemprop", "http-equiv"].into_iter();
        let keys = keys.filter_map(|key| meta.attribute(key));
        self.metas
            .extend(keys.map(|key| (key.trim().to_ascii_lowercase(), meta)));
        let in_type = || {
            meta.attribute("content")
                .filter(|_| meta.lists("http-equiv", &["content-type"]))
        };
        let label = meta
            .attribute("charset")
            .or_else(|| value_after(in_type()?, "charset"));
        self.encoding = self.encoding.or_else(|| encoding(label?));
    }

    pub fn meta(&self, key: &str) -> Option<&'a str> {
        let mut texts = self.named(key).filter_map(|meta| meta.attribute("content"));
        texts.find(|text| !text.trim().is_empty())
    }

    pub fn named(&self, key: &str) -> impl Iterator<Item = &Element<'a>> {
        let metas = self.metas.iter().filter(move |(name, _)| name == key);
        metas.map(|(_, meta)| meta)
    }

    pub fn tell(&self, directives: &mut Directives) {
        for (name, meta) in &self.metas {
            directives.read_meta(name, meta.attribute("content").unwrap_or(""));
        }
    }

    pub fn lang(&self) -> Option<String> {
        let of_root = ["lang", "xml:lang"].map(|name| self.root?.attribute(name));
        let of_metas = ["content-language", "dc.language", "og:locale"].map(|key| self.meta(key));
        of_root
            .into_iter()
            .chain(of_metas)
            .flatten()
            .find_map(language::tag)
    }

    pub fn date(&self) -> Option<String> {
        DATES.iter().find_map(|key| iso_date(self.meta(key)?))
    }

    pub fn refresh(&self) -> Option<Refresh<'a>> {
        let (_, meta) = self.metas.iter().find(|(name, _)| name == "refresh")?;
        meta.attribute("http-equiv")?;
        let mut refresh = Refresh::parse(meta.attribute("content")?)?;
        refresh.is_redirect &= meta.lineage().all(|element| element.tag != "noscript");
        Some(refresh)
    }
}

/// The encoding in `<?xml version="1.0" encoding="…"?>`.
pub fn xml_encoding(markup: &str) -> Option<&'static Encoding> {
    let (declaration, _) = markup.strip_prefix("<?xml")?.split_once('>')?;
    encoding(value_after(declaration, "encoding")?)
}

/// A page that could be read as ASCII up to its label is not in UTF-16, whatever it says.
fn encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn value_after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let rest = &text[text.to_ascii_lowercase().find(name)? + name.len()..];
    let value = rest
        .trim_start()
        .strip_prefix('=')?
        .trim_start_matches([' ', '"', '\'']);
    value.split([' ', '"', '\'', ';', '?']).next()
}
