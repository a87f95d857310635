//! Whether the losses of one source are those of a site that was edited, or of an accident.

use std::collections::BTreeMap;

use super::losses::Outcome;
use crate::model::status::Status;
use crate::support::terminal::count;

/// So many pages may be written anew from end to end, however small the site.
const FREE_REWRITES: usize = 3;
/// Pages that are withheld or hollow are an accident from this many on, and this share of the source.
const LEAST_SUSPECT: usize = 3;
const SUSPECT_SHARE: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    Warn(String),
    Refuse(String),
}

/// `outcomes` are those of a sample of `pages` pages, and `noun` is what they are called.
pub fn judge(outcomes: &[Outcome], pages: usize, noun: &str) -> Verdict {
    let mut counts: BTreeMap<Outcome, usize> = BTreeMap::new();
    for outcome in outcomes {
        *counts.entry(*outcome).or_default() += 1;
    }
    counts.remove(&Outcome::LeftOut);
    let all: usize = counts.values().sum();
    let kept = counts.remove(&Outcome::Kept).unwrap_or(0);
    let rewritten = counts.get(&Outcome::Rewritten).copied();
    let excused = rewritten
        .filter(|pages| *pages <= FREE_REWRITES)
        .unwrap_or(0);
    let suspect: usize = counts
        .range(Outcome::Hollow..)
        .map(|(_, pages)| pages)
        .sum();

    let scaled = |sampled: usize| (sampled * pages + outcomes.len() / 2) / outcomes.len().max(1);
    let about = if pages > outcomes.len() { "about " } else { "" };
    let losses = counts
        .iter()
        .map(|(outcome, sampled)| format!("{} {}", scaled(*sampled), outcome.wording()));
    let finding = format!(
        "the text of {about}{} of the last crawl's {} is still there ({})",
        count(scaled(kept), noun),
        scaled(all),
        losses.collect::<Vec<_>>().join(", ")
    );
    if (kept + excused) * 2 < all || suspect >= LEAST_SUSPECT && suspect * SUSPECT_SHARE > all {
        Verdict::Refuse(finding)
    } else if suspect > 0 || kept == 0 && excused > 0 {
        Verdict::Warn(finding)
    } else {
        Verdict::Fine
    }
}

impl Outcome {
    fn wording(self) -> &'static str {
        match self {
            Self::LeftOut => "left out",
            Self::Kept => "kept",
            Self::Rewritten => "with other text",
            Self::Unseen | Self::Gone => "gone",
            Self::Hollow => "empty or all alike",
            Self::AsksToSignIn => "redirected to a sign-in form",
            Self::Withheld(Status::Robots) => "disallowed by robots.txt",
            Self::Withheld(status) => status.name(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Gone, Hollow, Kept, LeftOut, Rewritten, Withheld};
    use super::*;

    const FORBIDDEN: Outcome = Withheld(Status::Protected);

    fn verdict(counts: &[(Outcome, usize)]) -> Verdict {
        let outcomes: Vec<_> = counts
            .iter()
            .flat_map(|&(outcome, pages)| vec![outcome; pages])
            .collect();
        judge(&outcomes, outcomes.len(), "page")
    }

    fn refuses(counts: &[(Outcome, usize)]) -> bool {
        matches!(verdict(counts), Verdict::Refuse(_))
    }

    #[test]
    fn half_of_a_site_may_go() {
        assert_eq!(verdict(&[(Kept, 10), (Gone, 10)]), Verdict::Fine);
        assert!(refuses(&[(Kept, 10), (Gone, 11)]));
        assert_eq!(verdict(&[(Kept, 1), (LeftOut, 50)]), Verdict::Fine);
    }

    #[test]
    fn a_fifth_may_be_withheld_with_a_warning() {
        let finding = "the text of 16 pages of the last crawl's 20 is still there (4 protected)";
        assert_eq!(
            verdict(&[(Kept, 16), (FORBIDDEN, 4)]),
            Verdict::Warn(finding.into())
        );
        assert!(refuses(&[(Kept, 15), (FORBIDDEN, 3), (Hollow, 2)]));
    }

    #[test]
    fn a_tiny_site_may_be_written_anew_and_not_emptied() {
        assert_eq!(verdict(&[(Kept, 1), (Rewritten, 3)]), Verdict::Fine);
        assert!(matches!(verdict(&[(Rewritten, 3)]), Verdict::Warn(_)));
        assert!(refuses(&[(Rewritten, 4)]));
        assert!(refuses(&[(Hollow, 1)]));
    }

    #[test]
    fn a_sample_stands_for_the_whole_site() {
        let Verdict::Refuse(finding) = judge(&[Kept, Gone, Gone, Gone], 400, "page") else {
            panic!("it passed");
        };
        assert!(finding.contains("about 100 pages of the last crawl's 400"));
    }
}
