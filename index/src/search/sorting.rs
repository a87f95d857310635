//! The engine's one sort.

use std::cmp::Ordering;

/// The numbers below `count`, sorted. Every further use of a generic sort would add to the module.
pub(super) fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_unstable_by(|&a, &b| compare(a, b));
    places
}
