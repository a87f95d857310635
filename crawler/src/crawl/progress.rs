//! A bar on a terminal, and a plain line now and then in a log.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::support::terminal::{self, count};

const BETWEEN_LINES: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Tally {
    pub pages: usize,
    pub visited: usize,
    pub left: usize,
}

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn start() -> Self {
        let template = "[{bar:30}] {human_pos}/{human_len} URLs, {msg}, {elapsed}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(1)
            .with_style(style.progress_chars("=> "))
            .with_message(count(0, "page"))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            last_line: Mutex::new(Instant::now()),
        }
    }

    pub fn show(
        &self,
        Tally {
            pages,
            visited,
            left,
        }: Tally,
    ) {
        if !self.bar.is_hidden() {
            self.bar.set_length((visited + left) as u64);
            self.bar.set_position(visited as u64);
            self.bar.set_message(count(pages, "page"));
            return;
        }
        let mut last_line = self.last_line.lock().unwrap();
        if last_line.elapsed() >= BETWEEN_LINES {
            *last_line = Instant::now();
            let (pages, visited) = (count(pages, "page"), count(visited, "URL"));
            let left = HumanCount(left as u64);
            terminal::note(&format!("  {pages} from {visited}, {left} to go"));
        }
    }
}
