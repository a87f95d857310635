//! What proves who we are. No message here repeats a value.

use std::env;

use anyhow::{Context, Result};
use reqwest::blocking::RequestBuilder;
use reqwest::cookie::{CookieStore, Jar};
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use url::Url;

use super::RequestOptions;
use super::tokens::Tokens;
use crate::support::exit::Exit;

pub struct Credentials {
    /// For HTTP's basic authentication.
    basic: Option<Account>,
    /// For the form of `--login`.
    pub(super) form: Option<Account>,
    pub(super) tokens: Tokens,
    headers: HeaderMap,
    cookies: Jar,
}

/// A user and a password.
pub(super) type Account = (String, String);

impl Credentials {
    pub fn new(options: &RequestOptions) -> Result<Self> {
        // CI systems set a secret that is missing to the empty string.
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let (mut user, mut password) = (variable("SITEDIG_USER"), variable("SITEDIG_PASSWORD"));
        let mut form = None;
        if options.login.is_some() {
            let hint = "--login needs SITEDIG_USER and SITEDIG_PASSWORD in the environment";
            let password = password.take().ok_or_else(|| Exit::Usage.because(hint))?;
            form = Some((user.take().unwrap_or_default(), password));
        }
        let basic = match (user, password, options.typed_login.clone()) {
            (_, password, Some((user, typed))) if typed.is_empty() => {
                Some((user, password.unwrap_or_default()))
            }
            (None, None, typed) | (_, _, typed @ Some(_)) => typed,
            (user, password, None) => {
                Some((user.unwrap_or_default(), password.unwrap_or_default()))
            }
        };
        Ok(Self {
            basic,
            form,
            tokens: Tokens::new(&options.typed_tokens),
            headers: parse(&options.header)?,
            cookies: Jar::default(),
        })
    }

    pub fn check(headers: &[String]) -> Result<()> {
        parse(headers).map(drop)
    }

    /// True where what is sent may open pages that the public cannot see.
    pub fn are_secret(&self) -> bool {
        let public =
            |name: &HeaderName| name.as_str().starts_with("accept") || name == header::USER_AGENT;
        self.basic.is_some()
            || self.form.is_some()
            || !self.tokens.is_empty()
            || !self.headers.keys().all(public)
    }

    /// An origin that is not the site's `own` gets only the cookies that it has set itself.
    pub(super) fn sign(&self, mut request: RequestBuilder, url: &Url, own: bool) -> RequestBuilder {
        if let Some((user, password)) = self.basic.as_ref().filter(|_| own) {
            request = request.basic_auth(user, Some(password));
        }
        let mut headers = if own {
            self.headers.clone()
        } else {
            HeaderMap::new()
        };
        // HTTP/1.1 allows one `Cookie` header.
        let kept = self.cookies.cookies(url);
        let given = headers.get_all(header::COOKIE).iter();
        let cookies: Vec<&[u8]> = given.chain(&kept).map(HeaderValue::as_bytes).collect();
        if let Ok(value) = HeaderValue::from_bytes(&cookies.join(&b"; "[..]))
            && !value.is_empty()
        {
            headers.insert(header::COOKIE, value);
        }
        request.headers(headers)
    }

    pub(super) fn keep_cookies(&self, headers: &HeaderMap, url: &Url) {
        self.cookies
            .set_cookies(&mut headers.get_all(header::SET_COOKIE).iter(), url);
    }
}

fn parse(lines: &[String]) -> Result<HeaderMap> {
    let header = |line: &String| {
        let (name, value) = line.split_once(':')?;
        let mut value = HeaderValue::from_bytes(value.trim().as_bytes()).ok()?;
        value.set_sensitive(true);
        Some((HeaderName::try_from(name.trim()).ok()?, value))
    };
    let headers: Option<HeaderMap> = lines.iter().map(header).collect();
    headers.context("--header takes one line of the form \"Name: value\"")
}
