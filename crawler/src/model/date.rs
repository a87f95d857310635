//! Dates in the one form that is stored: ISO 8601, and an instant in UTC.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;

/// A day stays a day. A time with no zone is taken to be in UTC.
pub fn iso_date(text: &str) -> Option<String> {
    let text = text.trim();
    let day = text
        .get(..10)
        .filter(|day| day.as_bytes()[4] == b'-')?
        .parse::<Date>()
        .ok()?;
    if text.len() == 10 {
        return Some(day.to_string());
    }
    // Go and Ruby write `2024-03-01 10:00:00 +0100 CET`.
    let mut words = text
        .split(' ')
        .filter(|word| !word.starts_with(char::is_alphabetic));
    let joined = [words.next(), words.next()]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("T")
        + words.next().unwrap_or("");
    let zoneless = || {
        TimeZone::UTC
            .to_timestamp(joined.parse::<DateTime>().ok()?)
            .ok()
    };
    let instant = joined.parse::<Timestamp>().ok().or_else(zoneless);
    Some(instant.map_or_else(|| day.to_string(), |instant| format!("{instant:.0}")))
}

/// The same, but a standard date keeps its offset, so that the day that is shown is the author's.
pub fn written_date(text: &str) -> Option<String> {
    let is_standard = text.parse::<Timestamp>().is_ok() && !text.contains([' ', '[']);
    iso_date(text).map(|utc| if is_standard { text.to_owned() } else { utc })
}

#[cfg(test)]
mod tests {
    use super::iso_date;

    #[test]
    fn every_spelling_of_an_instant_is_one() {
        for text in [
            "2024-03-01T10:00:00+01:00",
            "2024-03-01 10:00:00 +0100 CET",
            "2024-03-01T09:00",
            "2024-03-01 09:00:00.250",
        ] {
            assert_eq!(
                iso_date(text).as_deref(),
                Some("2024-03-01T09:00:00Z"),
                "{text}"
            );
        }
        assert_eq!(iso_date("March 2024 or so"), None);
    }
}
