//! Reads a sitemap: XML, an RSS or Atom feed, or a URL a line, gzipped or not. No entity that it defines is expanded.

use std::borrow::Cow;

use flate2::read::MultiGzDecoder;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::model::cause::{Cause, SitemapFate};
use crate::source::{Limit, Purpose};

/// The protocol's limit is 50,000, which generators overstep.
const MOST_URLS: usize = 250_000;
/// A feed may hold whole pages, but no real one nests its elements deeper.
const DEEPEST: usize = 1000;

#[derive(Default)]
pub struct Sitemap {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
    /// Why it was not read to its end. What came before still counts.
    pub flaw: Option<Cause>,
}

/// What the root element says that the file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pages,
    Index,
    Rss,
    Atom,
}

pub fn parse(body: &[u8]) -> Result<Sitemap, Cause> {
    let mut body = Cow::from(body);
    if body.starts_with(&[0x1f, 0x8b]) {
        let plain = Limit::new(Purpose::Sitemap, 0).read(MultiGzDecoder::new(&body[..]), 0);
        let damaged =
            |error: std::io::Error| Cause::Sitemap(SitemapFate::DamagedGzip(error.to_string()));
        body = plain.map_err(damaged)??.body.into();
    }
    let text = encoding_rs::UTF_8.decode(&body).0;
    let mut sitemap = Sitemap::default();
    if text.trim_start().starts_with('<') {
        sitemap.read_xml(&text)?;
    } else {
        let lines = text
            .lines()
            .map(str::trim)
            .filter(|line| line.contains("://"));
        sitemap.pages = lines.take(MOST_URLS + 1).map(str::to_owned).collect();
        if sitemap.pages.is_empty() {
            return Err(Cause::Sitemap(SitemapFate::NotASitemap));
        }
    }
    if sitemap.is_overfull() {
        sitemap.flaw = Some(Cause::Sitemap(SitemapFate::TooManyUrls(MOST_URLS)));
    }
    Ok(sitemap)
}

impl Sitemap {
    fn is_overfull(&self) -> bool {
        self.pages.len() + self.sitemaps.len() > MOST_URLS
    }

    fn read_xml(&mut self, text: &str) -> Result<(), Cause> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().check_end_names = false;
        let mut kind = None;
        // The names of the open elements, in lower case and with any prefix.
        let mut open: Vec<String> = Vec::new();
        let mut location = String::new();
        while !self.is_overfull() {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag))
                    if kind == Some(Kind::Atom) && is_entry_link(&tag, &open) =>
                {
                    self.pages.extend(attribute(&tag, "href"));
                }
                Ok(Event::Start(tag)) if open.len() < DEEPEST => {
                    open.push(tag.name().as_ref().to_ascii_lowercase());
                    location.clear();
                    if kind.is_none() {
                        kind = Some(Kind::of(tag.local_name().as_ref())?);
                    }
                }
                Ok(Event::Start(_)) => return Err(Cause::Sitemap(SitemapFate::NotASitemap)),
                Ok(Event::End(tag))
                    if kind == Some(Kind::Atom)
                        && tag.name().as_ref() == "link"
                        && open.last().is_some_and(|name| name == "entry") => {}
                Ok(Event::End(_)) => {
                    if let Some(kind) = kind.filter(|kind| kind.has_url_in(&open)) {
                        let list = if kind == Kind::Index {
                            &mut self.sitemaps
                        } else {
                            &mut self.pages
                        };
                        let url = unescape(location.trim()).ok().filter(|url| !url.is_empty());
                        list.extend(url.map(String::from));
                    }
                    open.pop();
                }
                Ok(Event::Text(text)) => location.push_str(&text.replace('&', "&amp;")),
                Ok(Event::CData(text)) => location.push_str(&text.replace('&', "&amp;")),
                Ok(Event::GeneralRef(name)) => location.extend(["&", &name, ";"]),
                Ok(Event::Eof) => {
                    self.flaw = (!open.is_empty()).then_some(Cause::Sitemap(SitemapFate::CutShort));
                    break;
                }
                Ok(_) => {}
                Err(error) => {
                    self.flaw = Some(Cause::Sitemap(SitemapFate::InvalidXml(error.to_string())));
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Kind {
    fn of(root: &str) -> Result<Self, Cause> {
        match root.to_ascii_lowercase().as_str() {
            "urlset" => Ok(Self::Pages),
            "sitemapindex" => Ok(Self::Index),
            "rss" | "rdf" => Ok(Self::Rss),
            "feed" => Ok(Self::Atom),
            // Some hosts answer every unknown path with their home page.
            _ => Err(Cause::Sitemap(SitemapFate::NotASitemap)),
        }
    }

    /// Whether the innermost of these elements holds an entry's URL.
    fn has_url_in(self, open: &[String]) -> bool {
        match (self, open) {
            // That of an `<image:image>` is one level deeper.
            (Self::Pages | Self::Index, [_, _, name]) => name.rsplit(':').next() == Some("loc"),
            (Self::Rss, [.., item, name]) => item == "item" && name == "link",
            _ => false,
        }
    }
}

/// An Atom entry's other links lead to its comments, its files and the like.
fn is_entry_link(tag: &BytesStart, open: &[String]) -> bool {
    tag.name().as_ref() == "link"
        && open.last().is_some_and(|name| name == "entry")
        && attribute(tag, "rel").is_none_or(|rel| rel == "alternate")
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(unescape(&value).ok()?.into_owned())
}
