//! A live site: one request a call, tried again where the failure is transient.

use std::error::Error;
use std::time::{Duration, Instant, SystemTime};
use std::{io, iter, thread};

use anyhow::Result;
use reqwest::blocking::{Client, Response};
use reqwest::header::{self, HeaderMap, HeaderName};
use rustls::CertificateError;
use url::Url;

use super::body::Limit;
use super::client::client;
use super::pace::{LONGEST_WAIT, Pace};
use super::{Content, Credentials, Purpose, Reply, Request, RequestOptions, Source, Validators};
use crate::model::cause::Cause;
use crate::model::media::format_of;
use crate::policy::take_login;
use crate::support::gate::Gate;

const ACCEPT: &str = "text/html,application/xhtml+xml,*/*;q=0.8";
const FIRST_BACK_OFF: Duration = Duration::from_millis(250);

/// A host that goes down in mid-crawl would otherwise cost every retry of every URL left.
const LOSSES_UNTIL_ONE_TRY: u32 = 16;
const LOSSES_UNTIL_SILENCE: u32 = 200;

pub struct Http {
    client: Client,
    credentials: Credentials,
    connections: Gate,
    pace: Pace,
    delay: Duration,
    timeout: Duration,
    retries: u32,
    page_bytes: u64,
}

impl Http {
    pub fn new(options: &RequestOptions, root: &Url) -> Result<Self> {
        Ok(Self {
            client: client(options, root)?,
            credentials: Credentials::new(options)?,
            connections: Gate::new(options.concurrency()),
            pace: Pace::default(),
            delay: options.delay(),
            timeout: options.timeout(),
            retries: options.retries(),
            page_bytes: options.page_bytes(),
        })
    }

    fn send(&self, request: &Request) -> reqwest::Result<Response> {
        let mut builder = self.client.get(request.url.clone());
        builder = builder.timeout(self.timeout).header(header::ACCEPT, ACCEPT);
        if let Some(Validators {
            etag,
            last_modified,
        }) = request.validators
        {
            for (name, value) in [
                (header::IF_NONE_MATCH, etag),
                (header::IF_MODIFIED_SINCE, last_modified),
            ] {
                if let Some(value) = value {
                    builder = builder.header(name, value);
                }
            }
        }
        if request.own {
            builder = self.credentials.sign(builder, request.url);
        }
        builder.send()
    }

    fn answer(&self, request: &Request, response: Response) -> Result<Reply, Cause> {
        let (code, headers) = (response.status().as_u16(), response.headers());
        self.pace.answered(request.url, code);
        if request.own && request.first {
            self.credentials.keep_cookies(headers, request.url);
        }
        match code {
            200 | 203 => self.download(request.purpose, response).map(Reply::Content),
            304 if request.validators.is_some() => Ok(Reply::NotModified(robots_tags(headers))),
            301 | 302 | 303 | 307 | 308 => {
                let location = text(headers, &header::LOCATION);
                let mut target = location
                    .and_then(|to| request.url.join(&to).ok())
                    .ok_or(Cause::RedirectWithoutLocation)?;
                take_login(&mut target);
                Ok(Reply::Redirect(target))
            }
            _ => Err(Cause::Http(code)),
        }
    }

    fn download(&self, purpose: Purpose, mut response: Response) -> Result<Content, Cause> {
        let content_type = text(response.headers(), &header::CONTENT_TYPE).unwrap_or_default();
        if purpose == Purpose::Page {
            format_of(&content_type)?;
        }
        let declared = response.content_length().unwrap_or(0);
        let read = Limit::new(purpose, self.page_bytes).read(&mut response, declared);
        let headers = response.headers();
        Ok(Content {
            content_type,
            robots_tags: robots_tags(headers),
            validators: Validators {
                etag: text(headers, &header::ETAG),
                last_modified: text(headers, &header::LAST_MODIFIED),
            },
            ..read.map_err(|error| broken(&error))??
        })
    }

    fn persist(&self, request: &Request, retries: u32) -> Reply {
        let mut failures = 0;
        loop {
            let connection = self.connections.enter(1);
            self.pace.wait(request.url, self.delay.max(request.delay));
            let started = Instant::now();
            let sent = self
                .send(request)
                .map_err(|error| broken(&error.without_url()));
            let asked = sent.as_ref().ok().and_then(retry_after);
            let mut cause = match sent.and_then(|response| self.answer(request, response)) {
                Ok(reply) => return reply,
                Err(cause) => cause,
            };
            // A 429 says nothing about the page, so it gets more tries. A timeout takes long, and gets fewer.
            let mut retries = retries * if cause == Cause::Http(429) { 2 } else { 1 };
            if matches!(cause, Cause::Connection(_)) && started.elapsed() >= self.timeout {
                cause = Cause::TimedOut(self.timeout);
                retries = retries.min(1);
            }
            match (asked.filter(|_| cause.is_transient()), cause.code()) {
                (Some(time), Some(code)) if time > LONGEST_WAIT => {
                    return Reply::Problem(Cause::RetryAfterTooLong(code));
                }
                (Some(time), _) => self.pace.close(request.url, time.min(LONGEST_WAIT)),
                (None, _) => {}
            }
            drop(connection);
            if !cause.is_transient() || failures >= retries {
                return Reply::Problem(cause);
            }
            thread::sleep(FIRST_BACK_OFF * (1 << failures.min(6)));
            failures += 1;
        }
    }
}

impl Source for Http {
    fn get(&self, request: &Request) -> Result<Reply> {
        let losses = self.pace.losses(request.url);
        if losses >= LOSSES_UNTIL_SILENCE {
            return Ok(Reply::Problem(Cause::HostSilent));
        }
        let retries = if losses < LOSSES_UNTIL_ONE_TRY {
            self.retries
        } else {
            0
        };
        let reply = self.persist(request, retries);
        let lost = matches!(&reply, Reply::Problem(cause)
            if cause.is_transient() && matches!(cause.code(), None | Some(429 | 503)));
        self.pace.finished(request.url, lost);
        Ok(reply)
    }
}

fn text(headers: &HeaderMap, name: &HeaderName) -> Option<String> {
    Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()).into_owned())
}

fn robots_tags(headers: &HeaderMap) -> Vec<String> {
    let values = headers.get_all("x-robots-tag").iter();
    values
        .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        .collect()
}

/// Seconds, or a date.
fn retry_after(response: &Response) -> Option<Duration> {
    let value = text(response.headers(), &header::RETRY_AFTER)?;
    let until = || {
        httpdate::parse_http_date(&value)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()
    };
    value.parse().ok().map(Duration::from_secs).or_else(until)
}

/// The innermost error is the one that names the cause.
fn broken(error: &(dyn Error + 'static)) -> Cause {
    // An `io::Error` passes over the error that it wraps, and gives that one's source as its own.
    let chain = iter::successors(Some(error), |error| {
        match error.downcast_ref::<io::Error>() {
            Some(wrapper) => wrapper.get_ref().map(|inner| inner as _),
            None => (*error).source(),
        }
    });
    let innermost = chain.last().unwrap_or(error);
    match innermost.downcast_ref() {
        Some(rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer)) => {
            Cause::Certificate(innermost.to_string())
        }
        _ => Cause::Connection(innermost.to_string()),
    }
}
