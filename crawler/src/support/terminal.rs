//! Printing text that a site wrote, so that it stays text in a terminal and in a CI log.

use std::io::{self, Write};

/// One line with no control character, no change of writing direction and no CI command.
///
/// Runners act on `::name::` at the start of a line, and on `##[name]`, `##vso[` and `##teamcity[`
/// anywhere in it.
pub fn plain(text: &str) -> String {
    let mut line: String = text
        .chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            c if c.is_control() => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect();
    for command in ["##[", "##vso[", "##teamcity["] {
        line = line.replace(command, &command.replace('[', " ["));
    }
    if line.trim_start().starts_with("::") {
        line = line.replacen("::", ": :", 1);
    }
    line
}

/// A line on stderr. A closed pipe is no reason to stop a crawl.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}

/// A line on stdout.
pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{}", plain(text));
}

pub fn warn(text: &str) {
    note(&format!("warning: {text}"));
}

/// `1 page`, `1,168 pages`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", indicatif::HumanCount(number as u64))
}
