//! A bar on a terminal, and a plain line now and then in a log.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::support::terminal::{self, count};

const BETWEEN_LINES: Duration = Duration::from_secs(5);
/// How many of the waiting URLs are looked at for a path that most of them share.
const SAMPLE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Tally {
    pub pages: usize,
    pub visited: usize,
    pub left: usize,
}

pub struct Progress {
    bar: ProgressBar,
    last: Mutex<Line>,
}

struct Line {
    time: Instant,
    /// What it said of where most of the waiting URLs are.
    crowd: String,
}

impl Progress {
    pub fn start() -> Self {
        let template = "[{bar:30}] {elapsed}, {human_pos} URLs, {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(1)
            .with_style(style.progress_chars("=> "))
            .with_message(count(0, "page"))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            last: Mutex::new(Line {
                time: Instant::now(),
                crowd: String::new(),
            }),
        }
    }

    /// `waiting` has the URLs in the queue, the newest first.
    pub fn show<'a>(
        &self,
        Tally {
            pages,
            visited,
            left,
        }: Tally,
        waiting: impl Iterator<Item = &'a str>,
    ) {
        let mut last = self.last.lock().unwrap();
        let is_due = last.time.elapsed() >= BETWEEN_LINES;
        if is_due {
            let crowd = crowded_path(waiting.take(SAMPLE).collect());
            *last = Line {
                time: Instant::now(),
                crowd: crowd.map_or(String::new(), |path| {
                    terminal::plain(&format!(", most of them {path:.100}…"))
                }),
            };
        }
        let pages = count(pages, "page");
        if !self.bar.is_hidden() {
            self.bar.set_length((visited + left) as u64);
            self.bar.set_position(visited as u64);
            self.bar.set_message(format!(
                "{pages}, {} to go{}",
                HumanCount(left as u64),
                last.crowd
            ));
        } else if is_due {
            let (visited, left) = (count(visited, "URL"), HumanCount(left as u64));
            terminal::note(&format!(
                "  {pages} from {visited}, {left} to go{}",
                last.crowd
            ));
        }
    }
}

/// The longest folder, or path with its `?`, that most of these URLs start with. Where a crawl runs
/// away, that is what to give to `--exclude`.
fn crowded_path(mut urls: Vec<&str>) -> Option<&str> {
    // Once they are sorted, whatever most of them start with is a start of the middle one.
    urls.sort_unstable();
    let middle = *urls.get(urls.len() / 2)?;
    let path = middle.match_indices('/').nth(2)?.0;
    let end = middle.find('?').map_or(middle.len(), |at| at + 1);
    let starts = middle[..end]
        .rmatch_indices(['/', '?'])
        .map(|(at, _)| &middle[..=at]);
    let mut starts = starts.take_while(|start| start.len() > path + 1);
    let shared = starts
        .find(|start| urls.iter().filter(|url| url.starts_with(start)).count() * 2 > urls.len())?;
    Some(&shared[path..])
}
