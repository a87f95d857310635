//! CSV as spreadsheets save it.

use csv::{Reader, ReaderBuilder};

/// The delimiter is the one that Excel's `sep=` line names, or else the commonest in the first line.
/// Also returns the number of lines that were passed over.
pub fn reader(text: &str) -> (Reader<&[u8]>, u64) {
    let first = text.lines().next().unwrap_or("");
    let named = first
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let commonest = [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|sign| first.matches(char::from(*sign)).count());
    let rows = if named.is_some() {
        text.split_once('\n').map_or("", |(_, rest)| rest)
    } else {
        text
    };
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(named.or(commonest).unwrap_or(b','))
        .flexible(true)
        .has_headers(false);
    (builder.from_reader(rows.as_bytes()), named.is_some().into())
}
