//! Reads a sitemap: XML or a URL a line, gzipped or not. No entity that it defines is expanded.

use flate2::read::MultiGzDecoder;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::model::cause::{Cause, SitemapFate};
use crate::source::{Limit, Purpose};

/// The protocol's limit is 50,000, which generators overstep.
const MOST_URLS: usize = 250_000;

#[derive(Default)]
pub struct Sitemap {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
    /// Why it was not read to its end. What came before still counts.
    pub flaw: Option<Cause>,
}

pub fn parse(mut body: Vec<u8>) -> Result<Sitemap, Cause> {
    if body.starts_with(&[0x1f, 0x8b]) {
        let plain = Limit::new(Purpose::Sitemap, 0).read(MultiGzDecoder::new(&body[..]), 0);
        let damaged =
            |error: std::io::Error| Cause::Sitemap(SitemapFate::DamagedGzip(error.to_string()));
        body = plain.map_err(damaged)??.body;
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
        let mut is_index = None;
        // An entry's own `<loc>` is at depth 3, and that of an `<image:image>` in it at 4.
        let mut depth = 0_usize;
        let mut location = String::new();
        while !self.is_overfull() {
            match reader.read_event() {
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    location.clear();
                    if is_index.is_none() {
                        is_index = Some(root_is_index(tag.local_name().as_ref())?);
                    }
                }
                Ok(Event::End(tag)) => {
                    if depth == 3 && tag.local_name().as_ref().eq_ignore_ascii_case("loc") {
                        let list = if is_index == Some(true) {
                            &mut self.sitemaps
                        } else {
                            &mut self.pages
                        };
                        let url = location.trim();
                        list.extend(
                            unescape(url)
                                .ok()
                                .filter(|url| !url.is_empty())
                                .map(String::from),
                        );
                    }
                    depth = depth.saturating_sub(1);
                }
                Ok(Event::Text(text)) => location.push_str(&text.replace('&', "&amp;")),
                Ok(Event::CData(text)) => location.push_str(&text.replace('&', "&amp;")),
                Ok(Event::GeneralRef(name)) => location.extend(["&", &name, ";"]),
                Ok(Event::Eof) => break,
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

fn root_is_index(name: &str) -> Result<bool, Cause> {
    match name.to_ascii_lowercase().as_str() {
        "urlset" => Ok(false),
        "sitemapindex" => Ok(true),
        // Some hosts answer every unknown path with their home page.
        _ => Err(Cause::Sitemap(SitemapFate::NotASitemap)),
    }
}
