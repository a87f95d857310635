//! Dates in the one form that is stored: ISO 8601, and an instant in UTC.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::rfc2822;
use jiff::tz::TimeZone;

/// Other ways in which people write a date. `03/01/2024` is not among them, since it may be either of two days.
const DAYS: [&str; 8] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d %B %Y",
    "%d %b %Y",
    "%B %d, %Y",
    "%b %d, %Y",
    "%d-%b-%Y",
    "%d.%m.%Y",
];
const TIMES: [&str; 4] = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"];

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

/// The same in more spellings. A standard date keeps its offset, so that the day that is shown is the author's.
pub fn written_date(text: &str) -> Option<String> {
    let is_standard = text.parse::<Timestamp>().is_ok() && !text.contains([' ', '[']);
    if is_standard {
        return iso_date(text).map(|_| text.to_owned());
    }
    spelled_date(text).or_else(|| iso_date(text))
}

fn spelled_date(text: &str) -> Option<String> {
    let as_day = |day: &&str| Date::strptime(day, text).ok();
    let as_time = |day: &&str| {
        let read = |time: &&str| DateTime::strptime(format!("{day} {time}"), text).ok();
        TimeZone::UTC
            .to_timestamp(TIMES.iter().find_map(read)?)
            .ok()
    };
    let in_feed = || Some(rfc2822::parse(text).ok()?.timestamp());
    let instant = || DAYS.iter().find_map(as_time).or_else(in_feed);
    let day = DAYS.iter().find_map(as_day).map(|day| day.to_string());
    // A year of two digits is read as one of the first century.
    day.or_else(|| Some(format!("{:.0}", instant()?)))
        .filter(|date| !date.starts_with(['0', '-']))
}

#[cfg(test)]
mod tests {
    use super::{iso_date, written_date};

    #[test]
    fn a_date_is_read_unless_it_may_be_two() {
        for text in [
            "2024-3-1",
            "2024/03/01",
            "1 March 2024",
            "Mar 1, 2024",
            "01.03.2024",
        ] {
            assert_eq!(written_date(text).as_deref(), Some("2024-03-01"), "{text}");
        }
        for text in [
            "2024-03-01 9:00",
            "2024-03-01 9:00 AM",
            "Fri, 1 Mar 2024 04:00:00 EST",
        ] {
            assert_eq!(
                written_date(text).as_deref(),
                Some("2024-03-01T09:00:00Z"),
                "{text}"
            );
        }
        assert_eq!(
            written_date("2024-03-01 10:00 PM").as_deref(),
            Some("2024-03-01T22:00:00Z")
        );
        for text in ["03/01/2024", "03/01/24", "45352"] {
            assert_eq!(written_date(text), None, "{text}");
        }
    }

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
