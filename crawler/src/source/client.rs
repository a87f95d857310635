//! The HTTP client. It follows no redirect and keeps no cookie: both are decided hop by hop.

use anyhow::{Context, Result};
use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use url::{Host, Url};

use super::RequestOptions;

pub fn client(options: &RequestOptions, root: &Url) -> Result<Client> {
    // It fails only where a provider is installed already.
    #[allow(
        deprecated,
        reason = "the other provider is a far larger C build for `cargo install`"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = || {
        let builder = Client::builder()
            .redirect(Policy::none())
            .user_agent(options.user_agent());
        if is_loopback(root) {
            builder.no_proxy()
        } else {
            builder
        }
    };
    // A bare container has no certificates, and a site on http needs none.
    let client = builder()
        .build()
        .or_else(|_| builder().tls_certs_only([]).build());
    client.context("cannot set up HTTP")
}

/// A proxy's loopback is not ours.
fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        Some(Host::Domain(name)) => name.rsplit('.').next() == Some("localhost"),
        None => false,
    }
}
