//! The values of facts, as pages and records write them.

use std::collections::BTreeSet;

use super::text::{shortened, tidy};
use crate::model::date::written_date;
use crate::model::facts::{Fact, Facts};

const MAX_CHARACTERS: usize = 100;
const MAX_VALUES: usize = 30;

/// Takes those of `texts` that are usable, unless the fact has a value already.
pub fn offer(facts: &mut Facts, fact: Fact, texts: impl IntoIterator<Item = impl AsRef<str>>) {
    let values = texts
        .into_iter()
        .filter_map(|text| value(fact, &short(text.as_ref())));
    let values: BTreeSet<_> = match fact {
        // Of several offers, a result shows the cheapest.
        Fact::Price => values
            .min_by(|a, b| number(a).total_cmp(&number(b)))
            .into_iter()
            .collect(),
        _ => values
            .take(if fact.is_filter() { MAX_VALUES } else { 1 })
            .collect(),
    };
    if !values.is_empty() {
        facts.values.entry(fact).or_insert(values);
    }
}

pub fn short(text: &str) -> String {
    shortened(tidy(text), MAX_CHARACTERS)
}

/// `None` for a text that cannot be read as such a fact.
pub fn value(fact: Fact, text: &str) -> Option<String> {
    match fact {
        // Hugo dates an undated page to the year 1.
        Fact::Date => written_date(text).filter(|date| !date.starts_with("0001")),
        Fact::Price => price(text),
        Fact::Currency => (text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .then(|| text.to_ascii_uppercase()),
        // An author is often a link to a profile.
        _ => Some(text.trim_start_matches('#').to_owned())
            .filter(|text| !text.is_empty() && !text.contains("://")),
    }
}

fn number(price: &str) -> f64 {
    price.parse().unwrap_or(f64::MAX)
}

/// `$1,299.50`, `1.299,50 €` and `1299.5`. A lone comma before three digits groups them, and so does
/// a point where a sign follows, as in `1.299 €`.
fn price(text: &str) -> Option<String> {
    let amount = text.trim_matches(|c: char| !c.is_ascii_digit());
    let (before, after) = text.split_once(amount)?;
    // A negative number, or a spreadsheet's `#DIV/0!`.
    if before.ends_with(['-', '−']) || before.starts_with(['-', '−', '#']) {
        return None;
    }
    // The point of `$.50` is the number's, and that of `Rs.50` the currency's.
    let unit = before.strip_suffix('.');
    if unit.is_some_and(|unit| !unit.ends_with(char::is_alphabetic)) {
        return price(&format!("0.{amount}"));
    }
    let ends_in_sign = (1..=2).contains(&after.trim().chars().count());
    let point = amount.rfind(['.', ',']).filter(|at| {
        let (sign, rest) = amount[*at..].split_at(1);
        let is_alone = amount.matches(['.', ',']).count() == 1;
        let groups = rest.len() == 3
            && is_alone
            && !amount.starts_with('0')
            && (sign == "," || ends_in_sign);
        !groups && amount.matches(sign).count() == 1
    });
    let (whole, fraction) = point.map_or((amount, ""), |at| (&amount[..at], &amount[at + 1..]));
    let whole = whole.replace(['.', ',', ' ', '\'', '’'], "");
    let price = if fraction.is_empty() {
        whole
    } else {
        format!("{whole}.{fraction}")
    };
    (!price.is_empty()
        && price
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.'))
    .then_some(price)
}

#[cfg(test)]
mod tests {
    use super::price;

    #[test]
    fn a_price_is_read_as_any_shop_writes_it() {
        for text in [
            "1299.50",
            "$1,299.50",
            "1.299,50 €",
            "CHF 1'299.50",
            "1 299,50",
        ] {
            assert_eq!(price(text).as_deref(), Some("1299.50"), "{text}");
        }
        assert_eq!(price("¥1,299").as_deref(), Some("1299"));
        for (text, read) in [
            (".99", "0.99"),
            ("$.50", "0.50"),
            ("Rs.50", "50"),
            ("0,125", "0.125"),
            ("1.299 €", "1299"),
            ("1.299", "1.299"),
        ] {
            assert_eq!(price(text).as_deref(), Some(read), "{text}");
        }
        for text in ["free", "10 to 20", "-5", "-$5", "#DIV/0!"] {
            assert_eq!(price(text), None, "{text}");
        }
    }
}
