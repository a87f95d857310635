//! The threads of a crawl. They share the frontier, and hold its lock for no I/O.

use std::sync::{Condvar, Mutex};
use std::thread;

use anyhow::{Context, Error, Result};

use super::frontier::Frontier;
use super::progress::Progress;
use super::visit::Visitor;

struct Shared<'a> {
    frontier: Frontier<'a>,
    failure: Option<Error>,
}

/// Returns when the frontier is empty.
pub fn run<'a>(
    frontier: Frontier<'a>,
    visitor: &Visitor,
    progress: &Progress,
    threads: usize,
) -> Result<Frontier<'a>> {
    let shared = Mutex::new(Shared {
        frontier,
        failure: None,
    });
    let changed = Condvar::new();
    let work = || {
        let mut state = shared.lock().unwrap();
        while state.failure.is_none() && !state.frontier.is_empty() {
            let Some(job) = state.frontier.take() else {
                state = changed.wait(state).unwrap();
                continue;
            };
            drop(state);
            let visit = visitor.visit(&job.url);
            state = shared.lock().unwrap();
            match visit {
                Ok(visit) => state.frontier.deliver(job.id, visit),
                Err(error) => state.failure = Some(error),
            }
            progress.show(state.frontier.tally());
            changed.notify_all();
        }
    };
    thread::scope(|scope| {
        (0..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
    })
    .context("cannot start a thread: lower --concurrency")?;
    let Shared { frontier, failure } = shared.into_inner().unwrap();
    failure.map_or(Ok(frontier), Err)
}
