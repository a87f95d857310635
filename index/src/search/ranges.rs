//! The values of sort keys, which are stored as texts that sort as the values do.

use std::cmp::Ordering;

use super::options::{Bound, Span};
use crate::text::fold;

/// A space, which puts it before any text, and hexadecimal digits that ascend with the number.
pub fn sortable_number(number: f64) -> String {
    let bits = (number + 0.0).to_bits();
    let bits = if number < 0.0 { !bits } else { bits | 1 << 63 };
    let mut text = String::from(" ");
    for place in (0..16).rev() {
        text.push(b"0123456789abcdef"[(bits >> (4 * place) & 15) as usize] as char);
    }
    text
}

/// Returns the test of a stored value. A page with no value is in no span that has an end.
pub(super) fn test_of(span: &Span) -> impl Fn(&str) -> bool {
    let stored = |bound: &Bound| (bound.number.map(sortable_number), fold(&bound.text));
    let ends = [(&span.min, Ordering::Less), (&span.max, Ordering::Greater)];
    let ends = ends.map(|(bound, beyond)| (bound.as_ref().map(stored), beyond));
    move |value| {
        ends.iter().all(|(end, beyond)| {
            let Some((number, text)) = end else {
                return true;
            };
            let end = if value.starts_with(' ') {
                number.as_ref()
            } else {
                Some(text)
            };
            end.is_some_and(|end| {
                !value.is_empty() && (value.starts_with(end) || value.cmp(end) != *beyond)
            })
        })
    }
}
