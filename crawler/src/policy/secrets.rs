//! Credentials that were typed into a URL: a user and password, or a token in its query.

use percent_encoding::percent_decode_str;
use url::Url;

/// Stands for a token's value in all that a site sends. A URL loses a parameter with this value.
pub const REDACTED: &str = "sitedig-redacted";

/// The last letters of a parameter's name, as in `access_token` or `x-vercel-protection-bypass`.
const SECRET_NAMES: &[&str] = &[
    "token",
    "secret",
    "password",
    "passwd",
    "pwd",
    "auth",
    "signature",
    "bypass",
    "jwt",
    "credential",
    "apikey",
    "api_key",
    "api-key",
    "access_key",
    "accesskey",
];

/// These are as often ordinary, and count only with a value of [`SHORTEST_CODE`] or more.
const DOUBTFUL_NAMES: &[&str] = &[
    "key", "pass", "sig", "code", "share", "access", "preview", "ticket",
];
const SHORTEST_CODE: usize = 8;

/// Under any name but an id's, so many letters and digits are a token.
const SHORTEST_RANDOM: usize = 24;

/// Removes the user and password from a URL.
pub fn take_login(url: &mut Url) -> Option<(String, String)> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let login = (decode(url.username()), decode(url.password().unwrap_or("")));
    url.set_password(None).and(url.set_username("")).ok()?;
    Some(login)
}

/// Removes the tokens from a URL's query, and returns each one's name and value as they were written.
pub fn take_tokens(url: &mut Url) -> Vec<(String, String)> {
    let query = url.query().unwrap_or("").to_owned();
    let (mut tokens, mut rest) = (Vec::new(), Vec::new());
    for pair in query.split('&') {
        match pair.split_once('=') {
            Some((name, value)) if is_token(name, value) => {
                tokens.push((name.to_owned(), value.to_owned()));
            }
            _ => rest.push(pair),
        }
    }
    if !tokens.is_empty() {
        url.set_query(Some(rest.join("&").as_str()).filter(|query| !query.is_empty()));
    }
    tokens
}

fn is_token(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_one_of = |names: &[&str]| names.iter().any(|end| name.ends_with(end));
    let looks_random = |part: &str| {
        let is_uuid = part
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        part.len() >= SHORTEST_RANDOM
            && (is_uuid || part.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            && part.bytes().any(|byte| byte.is_ascii_digit())
    };
    !value.is_empty() && is_one_of(SECRET_NAMES)
        || value.len() >= SHORTEST_CODE && is_one_of(DOUBTFUL_NAMES)
        || !name.ends_with("id") && value.split('.').any(looks_random)
}
