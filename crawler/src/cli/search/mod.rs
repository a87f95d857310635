//! `sitedig search`: the browser's engine, reading a bundle from the disk.

mod print;

use std::path::PathBuf;

use anyhow::Result;
use sitedig_index::Options;

use crate::bundle::read;
use crate::support::terminal;

#[derive(Debug, clap::Args)]
pub struct SearchArgs {
    /// The bundle's folder
    bundle: PathBuf,
    /// Words, "a phrase", -excluded, this OR that
    #[arg(allow_hyphen_values = true)]
    query: String,
    /// Print the answer as the JavaScript API gives it
    #[arg(long)]
    json: bool,
    /// Results to print
    #[arg(long, value_name = "N", default_value_t = Options::default().limit)]
    limit: usize,
    /// Results to pass over first
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
    /// Put pages in this language first
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Only pages whose path from the site's root starts with this
    #[arg(long)]
    path: Option<String>,
    /// Only pages that declare this value; repeat it for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    filter: Vec<(String, String)>,
    /// Count the pages for each filter value
    #[arg(long)]
    count_filters: bool,
    /// Order by a key that pages declare; `-date` is the newest first
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Sections to name in each result
    #[arg(long, value_name = "N", default_value_t = Options::default().sections)]
    sections: usize,
    /// Characters in an excerpt
    #[arg(long, value_name = "N", default_value_t = Options::default().excerpt_length)]
    excerpt_length: usize,
    /// Show why each page ranks where it does
    #[arg(long, conflicts_with = "json")]
    explain: bool,
}

pub fn run(args: &SearchArgs) -> Result<()> {
    let mut filters: Vec<(String, Vec<String>)> = Vec::new();
    for (key, value) in args.filter.iter().cloned() {
        match filters.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => filters.push((key, vec![value])),
        }
    }
    let options = Options {
        limit: args.limit,
        offset: args.offset,
        sections: args.sections,
        excerpt_length: args.excerpt_length,
        lang: args.lang.clone(),
        path: args.path.clone(),
        filters,
        count_filters: args.count_filters,
        sort: args.sort.clone(),
    };
    let answer = read::search(&args.bundle, &args.query, &options)?;
    for key in &answer.unknown_keys {
        terminal::warn(&format!(
            "no page declares the key `{key}`; letter case matters, and --count-filters lists the filters"
        ));
    }
    if args.json {
        print::json(&answer)
    } else {
        print::text(&answer, args.offset, args.explain)
    }
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}
