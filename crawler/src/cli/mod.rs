//! The command line.

mod crawl;
mod generate;
mod remove;
mod report;
mod search;
mod serve;
mod summary;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::extract;
use crate::support::exit;
use crate::support::terminal;

/// Site search that needs no server: crawl a site, search it in the browser
#[derive(Parser)]
#[command(name = "sitedig", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Crawl a site or a folder, and write its search bundle
    Crawl(Box<crawl::CrawlArgs>),
    /// Search a bundle from the terminal
    Search(search::SearchArgs),
    /// Preview a site and its search on this machine
    Serve(serve::ServeArgs),
    /// Print the statistics and the link report of the last crawl
    Report(report::ReportArgs),
    /// Take a page or a branch out of the state and the bundle, with no request
    Remove(remove::RemoveArgs),
    /// Print the man page, or completions for a shell
    Generate(generate::GenerateArgs),
    #[command(name = extract::SANDBOX_COMMAND, hide = true)]
    Sandbox,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            ExitCode::from(exit::code(&error))
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Crawl(args) => crawl::run(*args),
        Command::Search(args) => search::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Report(args) => report::run(args),
        Command::Remove(args) => remove::run(args),
        Command::Generate(args) => generate::run(&args, &Cli::command()),
        Command::Sandbox => extract::serve_sandbox(),
    }
}
