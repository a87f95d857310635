//! CSV as spreadsheets save it.

use csv::{ReaderBuilder, StringRecord};

pub struct Row {
    /// Where it starts, counting from 1.
    pub line: u64,
    pub cells: StringRecord,
    /// True where a cell's quote is not closed, so that it has swallowed the lines after it.
    pub is_unclosed: bool,
}

/// The rows that are not blank. The delimiter is the one that Excel's `sep=` line names, or else the
/// commonest in the first line.
pub fn rows(text: &str) -> impl Iterator<Item = Row> {
    let first = text.trim_start().lines().next().unwrap_or("");
    let named = first
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let commonest = [b'\t', b';', b',']
        .into_iter()
        .max_by_key(|sign| first.matches(char::from(*sign)).count());
    let mut reader = ReaderBuilder::new()
        .delimiter(named.or(commonest).unwrap_or(b','))
        .flexible(true)
        .has_headers(false)
        .from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        // Rows may differ in length, and the text is UTF-8, so none is an error.
        reader
            .read_record(&mut cells)
            .ok()
            .filter(|is_read| *is_read)?;
        let start = cells.position()?;
        let written = &text[start.byte() as usize..reader.position().byte() as usize];
        // The reader's position is before any blank lines, and between the two bytes of a CRLF.
        let blank = written.len() - written.trim_start_matches(['\r', '\n']).len();
        Some(Row {
            line: start.line() + written[..blank].matches('\n').count() as u64,
            is_unclosed: cells.as_slice().contains('\n') && written.matches('"').count() % 2 == 1,
            cells,
        })
    });
    all.filter(|row| !row.cells.as_slice().trim().is_empty())
        .skip(named.is_some().into())
}
