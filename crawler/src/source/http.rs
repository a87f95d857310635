//! A live site: one request a call, tried again where the failure may pass.

use std::error::Error;

use std::time::{Duration, Instant, SystemTime};
use std::{iter, thread};

use anyhow::Result;
use reqwest::blocking::{Client, Response};
use reqwest::header::{self, HeaderMap, HeaderName};
use url::Url;

use super::body::{Limit, format_of};
use super::client::client;
use super::pace::{LONGEST_WAIT, Pace};
use super::{Content, Credentials, Problem, Purpose, Reply, Request, Source, Validators};
use crate::config::Options;
use crate::policy::take_login;
use crate::report::Status;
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
    pub fn new(options: &Options, root: &Url) -> Result<Self> {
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

    fn answer(&self, request: &Request, response: Response) -> Result<Reply, Problem> {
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
                    .ok_or_else(|| {
                        Problem::new(Status::Failed, "a redirect with no valid Location")
                    })?;
                take_login(&mut target);
                Ok(Reply::Redirect(target))
            }
            _ => Err(refusal(response.status())),
        }
    }

    fn download(&self, purpose: Purpose, mut response: Response) -> Result<Content, Problem> {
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
            let mut problem = match sent.and_then(|response| self.answer(request, response)) {
                Ok(reply) => return reply,
                Err(problem) => problem,
            };
            // A refusal to serve so fast says nothing about the page, and a timeout is dear.
            let mut retries = retries * if problem.code == Some(429) { 2 } else { 1 };
            if problem.passing && problem.code.is_none() && started.elapsed() >= self.timeout {
                problem.reason = format!("timed out after {:?}: see --timeout", self.timeout);
                retries = retries.min(1);
            }
            match asked.filter(|_| problem.passing) {
                Some(time) if time > LONGEST_WAIT => {
                    problem.reason += ", with a Retry-After too long to wait for";
                    retries = 0;
                }
                Some(time) => self.pace.close(request.url, time),
                None => {}
            }
            drop(connection);
            if !problem.passing || failures >= retries {
                return Reply::Problem(problem);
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
            let problem = Problem::new(Status::Failed, "the host has stopped answering");
            return Ok(Reply::Problem(Problem {
                passing: true,
                ..problem
            }));
        }
        let retries = if losses < LOSSES_UNTIL_ONE_TRY {
            self.retries
        } else {
            0
        };
        let reply = self.persist(request, retries);
        let lost = matches!(
            reply,
            Reply::Problem(Problem {
                passing: true,
                code: None | Some(429 | 503),
                ..
            })
        );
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

fn refusal(code: reqwest::StatusCode) -> Problem {
    let status = match code.as_u16() {
        404 | 410 => Status::NotFound,
        401 | 403 | 407 => Status::Protected,
        204 => Status::Unsupported,
        _ => Status::Failed,
    };
    let name = code.canonical_reason().unwrap_or("");
    Problem {
        status,
        reason: format!("HTTP {} {name}", code.as_u16())
            .trim_end()
            .to_owned(),
        code: Some(code.as_u16()),
        passing: code.is_server_error() || matches!(code.as_u16(), 408 | 425 | 429),
    }
}

/// The innermost error is the one that names the cause.
fn broken(error: &(dyn Error + 'static)) -> Problem {
    let cause = iter::successors(Some(error), |error| (*error).source()).last();
    let mut reason = cause.unwrap_or(error).to_string();
    if reason.contains("UnknownIssuer") {
        reason += " (add its issuer to the system's certificates, or set SSL_CERT_FILE)";
    }
    Problem {
        passing: true,
        ..Problem::new(Status::Failed, reason)
    }
}
