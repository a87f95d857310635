//! `--inject`: adds the search box's script to every page of a folder.
//!
//! Pages are edited as bytes, so that their encoding, line ends and markup stay as they are.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use walkdir::WalkDir;

use crate::model::media::is_html;
use crate::support::exit::Exit;

const SCRIPT: &str = "sitedig-ui.js";

/// What is left is safe in a URL, in an attribute and in every encoding.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// The bundle's folder must exist. Returns its path within the site.
pub fn check(site: &Path, bundle: &Path) -> Result<PathBuf> {
    let real = |path: &Path| {
        path.canonicalize()
            .with_context(|| format!("cannot find {}", path.display()))
    };
    real(bundle)?
        .strip_prefix(real(site)?)
        .map(Path::to_owned)
        .map_err(|_| {
            Exit::Usage.because(
                "--inject links pages to the bundle, so --out must be inside the crawled folder",
            )
        })
}

/// Returns the number of pages that changed.
pub fn run(site: &Path, bundle: &Path) -> Result<usize> {
    let bundle = check(site, bundle)?;
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut changed = 0;
    // What cannot be listed is in the crawl's report already.
    for entry in WalkDir::new(site)
        .into_iter()
        .filter_entry(is_visible)
        .flatten()
    {
        let path = entry.path();
        if is_html(path) && entry.file_type().is_file() {
            let source = script_path(path.strip_prefix(site)?, &bundle);
            let context = || format!("cannot add the script to {}", path.display());
            changed += usize::from(edit(path, &source).with_context(context)?);
        }
    }
    Ok(changed)
}

/// Both paths start at the site's root.
fn script_path(page: &Path, bundle: &Path) -> String {
    let folder = page.parent().unwrap_or(page);
    let shared = folder
        .iter()
        .zip(bundle)
        .take_while(|(a, b)| a == b)
        .count();
    let down = bundle
        .iter()
        .skip(shared)
        .map(|name| percent_encode(name.as_encoded_bytes(), ESCAPED).to_string() + "/");
    "../".repeat(folder.iter().count() - shared) + &down.collect::<String>() + SCRIPT
}

fn edit(path: &Path, source: &str) -> Result<bool> {
    let old = fs::read(path)?;
    let Some(new) = with_script(&old, source).filter(|new| *new != old) else {
        return Ok(false);
    };
    // A page is replaced whole or not at all, whenever the run ends.
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(&new)?;
    file.as_file()
        .set_permissions(fs::metadata(path)?.permissions())?;
    file.persist(path)?;
    Ok(true)
}

fn with_script(page: &[u8], source: &str) -> Option<Vec<u8>> {
    // XHTML wants a value for every attribute.
    let value = if page.starts_with(b"<?xml") || page.starts_with(b"\xef\xbb\xbf<?xml") {
        "=\"\""
    } else {
        ""
    };
    let tag = format!("<script src=\"{source}\" defer{value} data-floating{value}></script>");
    let (encoding, start) = Encoding::for_bom(page).unwrap_or((UTF_8, 0));
    let (bom, page) = page.split_at(start);
    let splice = |markup: &[u8]| {
        let range = place_for_script(markup)?;
        Some([&markup[..range.start], tag.as_bytes(), &markup[range.end..]].concat())
    };
    if encoding == UTF_8 {
        return Some([bom, &splice(page)?].concat());
    }
    let text = encoding.decode_without_bom_handling_and_without_replacement(page)?;
    let text = String::from_utf8(splice(text.as_bytes())?).ok()?;
    let bytes = if encoding == UTF_16LE {
        u16::to_le_bytes
    } else {
        u16::to_be_bytes
    };
    Some(
        bom.iter()
            .copied()
            .chain(text.encode_utf16().flat_map(bytes))
            .collect(),
    )
}

/// The end of the head, or before a `<base>` that would misdirect the path, or the tag of an
/// earlier run. `None` for a page that loads the script by itself, and for what is no whole page.
fn place_for_script(markup: &[u8]) -> Option<Range<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut tokens = Tokenizer::new_with_emitter(markup, emitter).flatten();
    let may_have_script = markup
        .windows(SCRIPT.len())
        .any(|window| window == SCRIPT.as_bytes());
    let (mut place, mut is_page) = (None, false);
    while let Some(token) = tokens.next().filter(|_| may_have_script || place.is_none()) {
        match token {
            Token::StartTag(tag) if loads_box(&tag) => {
                let is_ours =
                    tag.attributes.contains_key(&b"data-floating"[..]) && tag.attributes.len() == 3;
                let end = tag.span.end + "</script>".len();
                return (is_ours && markup.get(tag.span.end..end) == Some(b"</script>"))
                    .then_some(tag.span.start..end);
            }
            Token::StartTag(tag) => match &tag.name[..] {
                b"html" | b"head" | b"title" | b"meta" => is_page = true,
                b"link" | b"style" | b"script" => {}
                name => {
                    is_page |= matches!(name, b"body" | b"h1");
                    place = place.or(Some(tag.span.start));
                }
            },
            Token::EndTag(tag) if tag.name == b"head" => place = place.or(Some(tag.span.start)),
            Token::Doctype(_) => is_page = true,
            _ => {}
        }
    }
    let at = place.unwrap_or(markup.len());
    is_page.then_some(at..at)
}

fn loads_box(tag: &StartTag<usize>) -> bool {
    let source = tag
        .attributes
        .get(&b"src"[..])
        .and_then(|source| source.split(|byte| *byte == b'?').next());
    tag.name == b"script" && source.is_some_and(|source| source.ends_with(SCRIPT.as_bytes()))
}
