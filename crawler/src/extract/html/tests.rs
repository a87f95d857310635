//! Seeded tag soup, against the promises that hold for any page.

use unicode_normalization::is_nfc;
use url::Url;

use crate::extract::{ExtractOptions, Extractor, Input};
use crate::model::document::{Document, SectionKind};
use crate::model::headers::PageHeaders;
use crate::model::media::Format;

const TAGS: &str = "a b span p div pre h1 h2 h3 dl dt dd ul li table tr td th nav main header \
    footer aside section article button sup br hr img svg form font";
const ATTRIBUTES: &[&str] = &[
    "",
    "",
    "",
    "id=a",
    "id=b",
    "name=c",
    "href=#a",
    "href=p.html",
    "href=q.html rel=next",
    "class=menu",
    "class=toc",
    "class=note",
    "class=sig",
    "hidden",
    "data-nosnippet",
    "alt=picture",
    "data-sitedig-body",
    "data-sitedig-weight=3",
    "data-sitedig-filter='k, x[id], y:z'",
];
const TEXTS: &[&str] = &[
    "word",
    " ",
    "\n",
    "e\u{301}",
    "漢字",
    "¶",
    "[1]",
    "&amp;",
    "&nbsp;",
    "\u{ad}",
    "< ",
    "A | B",
    "(",
    "A sentence that is long enough to be taken for prose by any of the rules.",
    "<!-- sitedig:off -->secret<b>secret</b><img alt=secret><!-- sitedig:on -->",
];

fn soup(random: &mut fastrand::Rng) -> String {
    let tags: Vec<_> = TAGS.split(' ').collect();
    let text = |random: &mut fastrand::Rng| TEXTS[random.usize(..TEXTS.len() - 1)];
    let title: String = (0..random.usize(..6)).map(|_| text(random)).collect();
    let part = |random: &mut fastrand::Rng| {
        let tag = tags[random.usize(..tags.len())];
        match random.u8(..3) {
            0 => format!("<{tag} {}>", random.choice(ATTRIBUTES).unwrap()),
            1 => format!("</{tag}>"),
            _ => (*random.choice(TEXTS).unwrap()).to_owned(),
        }
    };
    let body: String = (0..random.usize(..120)).map(|_| part(random)).collect();
    format!("<html lang=en><title>{title}</title>{body}")
}

fn read(markup: &str, number: usize) -> Document {
    let input = Input {
        url: &Url::parse(&format!("http://site.invalid/{}/{number}.html", number % 3)).unwrap(),
        format: Format::Html,
        charset: None,
        body: markup.as_bytes(),
        headers: &PageHeaders::default(),
        path_of: &|url| Some(url.path()[1..].to_owned()),
    };
    let extractor = Extractor::new(&ExtractOptions::default(), "sitedig").unwrap();
    extractor.extract(&input).unwrap().document
}

#[test]
fn any_markup_gives_tidy_text_and_nothing_that_was_switched_off() {
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..3000 {
        let markup = soup(&mut random);
        let document = read(&markup, number);
        assert!(!format!("{document:?}").contains("secret"), "{markup}");
        for section in &document.sections {
            let heading = (section.kind != SectionKind::Plain).then_some(&section.heading);
            for text in section
                .blocks
                .iter()
                .map(|block| &block.text)
                .chain(heading)
            {
                let is_tidy = text
                    .split(' ')
                    .all(|word| !word.is_empty() && word.trim() == word);
                assert!(is_tidy && is_nfc(text), "{text:?} in {markup}");
            }
        }
    }
}
