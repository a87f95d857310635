//! Language tags.

/// Whether two language tags name one language, whatever their regions.
pub(super) fn same_language(a: &str, b: &str) -> bool {
    fn primary(tag: &str) -> &str {
        match tag.split(['-', '_']).next().unwrap_or(tag) {
            "nb" | "nn" => "no",
            primary => primary,
        }
    }
    primary(a).eq_ignore_ascii_case(primary(b))
}
