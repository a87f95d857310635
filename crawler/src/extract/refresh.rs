//! The value of a `Refresh` header, or of the meta tag that stands for one.

/// A page that waits longer before it moves on is there to be read.
const MAX_REDIRECT_SECONDS: u32 = 30;

pub struct Refresh<'a> {
    pub href: &'a str,
    /// False where a reader with JavaScript would stay, or has time to read the page.
    pub is_redirect: bool,
}

impl<'a> Refresh<'a> {
    /// Reads `5; url=next.html` as loosely as the HTML standard does.
    pub fn parse(value: &'a str) -> Option<Self> {
        let (delay, rest) = value.trim().split_once([';', ',', ' '])?;
        let seconds: f32 = delay.parse().ok()?;
        let rest = rest.trim_start_matches([';', ',', ' ']);
        let named = rest
            .get(..3)
            .filter(|name| name.eq_ignore_ascii_case("url"));
        let href = named
            .and_then(|_| rest[3..].trim_start().strip_prefix('='))
            .unwrap_or(rest)
            .trim();
        let href = match href.chars().next()? {
            quote @ ('\'' | '"') => href[1..].split(quote).next()?,
            _ => href,
        };
        Some(Self {
            href,
            is_redirect: seconds as u32 <= MAX_REDIRECT_SECONDS,
        })
    }
}
