//! The order of results.

use std::mem::take;

use super::candidate::Candidate;
use super::narrow::Narrowing;
use super::sorting::sorted;

/// Pins come first; then a sort key, if there is one; then the tiers; then the score.
pub(super) fn sort(candidates: &mut [Candidate], narrowing: &Narrowing) {
    let by_key = |a: &Candidate, b: &Candidate| {
        let (a, b) = (narrowing.sort_value(a), narrowing.sort_value(b));
        // A page with no value is last in either direction.
        let values = if narrowing.descending {
            b.cmp(a)
        } else {
            a.cmp(b)
        };
        a.is_empty().cmp(&b.is_empty()).then(values)
    };
    let ranks: Vec<u64> = candidates.iter().map(rank).collect();
    let places = sorted(candidates.len(), &|a, b| {
        let (first, second) = (&candidates[a], &candidates[b]);
        let pins = second.why.pinned.cmp(&first.why.pinned);
        pins.then(by_key(first, second))
            .then(ranks[b].cmp(&ranks[a]))
            .then(a.cmp(&b))
    });
    let mut unsorted: Vec<_> = candidates.iter_mut().map(take).collect();
    for (candidate, at) in candidates.iter_mut().zip(places) {
        *candidate = take(&mut unsorted[at]);
    }
}

/// The bits of a float that is not negative ascend with it.
fn rank(candidate: &Candidate) -> u64 {
    let why = &candidate.why;
    let mut tiers = [
        u8::from(why.readers_language) << 1 | u8::from(!why.only_other_version),
        why.words_matched,
        why.words_uncorrected,
        why.names_whole << 1 | u8::from(!why.only_longer_words),
    ];
    if why.is_question {
        tiers[1..].fill(0);
    }
    u64::from(u32::from_be_bytes(tiers)) << 32 | u64::from(candidate.why.score().abs().to_bits())
}
