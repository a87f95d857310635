//! `--login`: signs in through the site's own form. The session is then in the crawl's cookies.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::blocking::Client;
use reqwest::header;
use url::{Position, Url};

use super::form::{self, Submission};
use super::{Credentials, headers};
use crate::policy::{Site, take_login};
use crate::support::exit::Exit;

const REDIRECTS: usize = 10;
/// Far more than a sign-in page has.
const PAGE_BYTES: u64 = 2 << 20;

pub struct Login {
    url: Url,
    /// Only these origins get the password or a cookie: the site's, and that of `url`.
    trusted: [Url; 2],
    timeout: Duration,
}

/// Where a request ended, after its redirects.
struct Landing {
    url: Url,
    code: u16,
    markup: String,
}

impl Login {
    /// `text` is a URL, or a path from the start URL.
    pub fn new(text: &str, site: &Site, timeout: Duration) -> Result<Self> {
        let url = site
            .root
            .join(text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| {
            Exit::Usage.because("--login takes the URL of the page with the sign-in form")
        })?;
        take_login(&mut url);
        Ok(Self {
            trusted: [site.root.clone(), url.clone()],
            url,
            timeout,
        })
    }

    pub fn sign_in(&self, client: &Client, credentials: &Credentials) -> Result<()> {
        let Some(account) = &credentials.form else {
            return Ok(());
        };
        let attempt = || {
            let page = self.request(client, credentials, self.url.clone(), None)?;
            let Submission { action, body } = form::fill(&page.markup, &page.url, account).with_context(|| {
                format!(
                    "it answers HTTP {} with no form that has one password field. If a script draws the form, \
                     sign in with a browser and pass its cookie: --header \"Cookie: …\"",
                    page.code
                )
            })?;
            ensure!(
                self.trusts(&action),
                "its form would send the password to {}, which is not the site",
                action.origin().ascii_serialization()
            );
            let answer = self.request(client, credentials, action, Some(body))?;
            let asks_again = form::fill(&answer.markup, &answer.url, account).is_some();
            ensure!(
                !asks_again && !matches!(answer.code, 400..=403 | 405..),
                "the site did not accept SITEDIG_USER and SITEDIG_PASSWORD (HTTP {})",
                answer.code
            );
            Ok(())
        };
        attempt().with_context(|| format!("cannot sign in at {}", &self.url[..Position::AfterPath]))
    }

    /// A move from http to https stays within an origin that is trusted.
    fn trusts(&self, url: &Url) -> bool {
        self.trusted.iter().any(|known| {
            let is_upgrade =
                url.scheme() == "https" && url.port().is_none() && known.port().is_none();
            known.origin() == url.origin() || is_upgrade && known.host() == url.host()
        })
    }

    /// With a `body` it is a POST, whatever the form's method: a GET would put the password in logs.
    fn request(
        &self,
        client: &Client,
        credentials: &Credentials,
        mut url: Url,
        mut body: Option<String>,
    ) -> Result<Landing> {
        for _ in 0..=REDIRECTS {
            let builder = match &body {
                // Frameworks check these two against forged requests.
                Some(body) => client
                    .post(url.clone())
                    .header(header::ORIGIN, url.origin().ascii_serialization())
                    .header(header::REFERER, self.url.as_str())
                    .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded")
                    .body(body.clone()),
                None => client.get(url.clone()),
            };
            let is_own =
                url.host() == self.trusted[0].host() && url.port() == self.trusted[0].port();
            let builder = credentials.sign(builder.timeout(self.timeout), &url, is_own);
            let response = builder
                .send()
                .map_err(|error| anyhow!(error.without_url()))?;
            credentials.keep_cookies(response.headers(), &url);
            let code = response.status().as_u16();
            let location = headers::text(response.headers(), header::LOCATION);
            let next = location
                .and_then(|to| url.join(&to).ok())
                .filter(|_| response.status().is_redirection());
            let Some(next) = next.filter(|next| self.trusts(next)) else {
                let mut bytes = Vec::new();
                headers::decoded(response)
                    .take(PAGE_BYTES)
                    .read_to_end(&mut bytes)?;
                let markup = String::from_utf8_lossy(&bytes).into_owned();
                return Ok(Landing { url, code, markup });
            };
            (url, body) = (next, body.filter(|_| matches!(code, 307 | 308)));
        }
        bail!("it redirects more than {REDIRECTS} times")
    }
}
