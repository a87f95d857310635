//! The one table of media types: which file extension and which `Content-Type` go to which reader.

use std::path::Path;

use bincode::{Decode, Encode};

use super::cause::Cause;

/// Each has a reader in `extract`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Format {
    Html,
    Xhtml,
    Text,
    Pdf,
}

struct MediaType {
    format: Format,
    extensions: &'static [&'static str],
    /// The first is the one that a folder gives its files.
    content_types: &'static [&'static str],
}

const fn row(
    format: Format,
    extensions: &'static [&'static str],
    content_types: &'static [&'static str],
) -> MediaType {
    MediaType {
        format,
        extensions,
        content_types,
    }
}

/// A general table, such as `mime_guess`, would not do: it calls source code and logs `text/plain`.
#[rustfmt::skip]
const MEDIA_TYPES: &[MediaType] = &[
    row(Format::Html, &["html", "htm", "shtml"], &["text/html"]),
    row(Format::Xhtml, &["xhtml", "xht"], &["application/xhtml+xml"]),
    row(Format::Text, &["txt", "text"], &["text/plain"]),
    row(Format::Pdf, &["pdf"], &["application/pdf", "application/x-pdf"]),
];

const UNKNOWN: &str = "application/octet-stream";

impl Format {
    pub fn is_html(self) -> bool {
        matches!(self, Self::Html | Self::Xhtml)
    }
}

fn by_extension(file: &Path) -> Option<&'static MediaType> {
    let extension = file.extension()?.to_str()?.to_ascii_lowercase();
    MEDIA_TYPES
        .iter()
        .find(|row| row.extensions.contains(&extension.as_str()))
}

/// Whether a folder's file is a web page.
pub fn is_html(file: &Path) -> bool {
    by_extension(file).is_some_and(|row| row.format.is_html())
}

/// Whether it is one that browsers read as XML.
pub fn is_xhtml(file: &Path) -> bool {
    by_extension(file).is_some_and(|row| row.format == Format::Xhtml)
}

/// The `Content-Type` that a static host would give a file.
pub fn content_type_of(file: &Path) -> &'static str {
    by_extension(file).map_or(UNKNOWN, |row| row.content_types[0])
}

/// The format and the charset that a `Content-Type` names.
pub fn format_of(content_type: &str) -> Result<(Format, Option<&str>), Cause> {
    let mut parts = content_type.split([';', ',']);
    let essence = parts.next().unwrap_or("").trim().to_ascii_lowercase();
    let row = MEDIA_TYPES
        .iter()
        .find(|row| row.content_types.contains(&essence.as_str()))
        .ok_or(Cause::UnsupportedType(essence))?;
    let charset = parts
        .filter_map(|part| part.split_once('='))
        .find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))
        .map(|(_, value)| value.trim().trim_matches(['"', '\'']));
    Ok((row.format, charset))
}
