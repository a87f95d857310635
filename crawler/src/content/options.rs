//! What an owner can change about what is inferred from a site.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, clap::Args, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ContentOptions {
    /// Take no date, picture, tags or price from JSON-LD, Open Graph and the like
    #[arg(long)]
    pub no_metadata: bool,
    /// Also show pictures from this host, such as cdn.example.org (repeatable)
    #[arg(long, value_name = "HOST")]
    pub image_host: Vec<String>,
    /// Do not group the versions of a manual
    #[arg(long)]
    pub no_versions: bool,
}

impl ContentOptions {
    /// As a URL's `host` has them.
    pub fn image_hosts(&self) -> Vec<String> {
        let host = |text: &String| {
            let authority = text
                .split_once("://")
                .map_or(text.as_str(), |(_, rest)| rest);
            authority.trim().trim_end_matches('/').to_lowercase()
        };
        self.image_host.iter().map(host).collect()
    }
}
