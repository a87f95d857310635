//! Finds the postings of each clause: of its term, of the term's other forms, and of longer terms.

use super::weights;
use crate::format::{Posting, Shard};
use crate::query::{Clause, Mask, Query, parse};
use crate::store::{Bundle, Stop, Store};
use crate::text::{is_unspaced, spell_out};

/// Shards that a prefix may load. One or two letters that reach further load only the first.
const SHORT_PREFIX_SHARDS: usize = 2;
const PREFIX_SHARDS: usize = 8;
/// A prefix with this few completions also finds their other forms. So a page that `calibr` and
/// `calibration` both find, by `calibrated`, does not vanish at `calibrati`.
const COMPLETIONS_WITH_FORMS: usize = 6;

/// A query with what each bundle has for it.
pub(super) struct Lookup<'a> {
    pub store: &'a Store,
    pub query: Query,
    /// By bundle, then by clause.
    pub found: Vec<Vec<Found<'a>>>,
    /// By bundle, the pages that its owner put first for this query.
    pub pins: Vec<&'a [u32]>,
    pub correction: Correction,
}

/// How the query that was looked up differs from the one that was typed.
#[derive(Default)]
pub(super) struct Correction {
    /// The query as the reader is told of it, where a word was replaced.
    pub text: Option<String>,
    /// The clauses of the replaced words.
    pub clauses: Mask,
}

/// What one bundle has for one clause.
#[derive(Default)]
pub(super) struct Found<'a> {
    pub lists: Vec<List<'a>>,
    /// The terms that matched by a stem.
    pub relatives: Vec<String>,
    /// The prefix has completions that were not read.
    pub truncated: bool,
}

pub(super) struct List<'a> {
    pub postings: &'a [Posting],
    /// How well it answers the clause, from 0 to 1.
    pub quality: f32,
    /// It is the word or another form of it, and no longer word or part of an identifier.
    pub is_whole: bool,
}

/// `text` is composed. The omissions and synonyms of every bundle apply to it.
pub(super) fn parse_and_look_up<'a>(store: &'a Store, text: &str) -> Result<Lookup<'a>, Stop> {
    let bundles = store.bundles.iter();
    let manifests: Vec<_> = bundles.map(|bundle| &bundle.manifest).collect();
    let query = parse(text, &manifests).map_err(Stop::Failed)?;
    let spelled = spell_out(text);
    let (mut found, mut pins) = (Vec::new(), Vec::new());
    for bundle in &store.bundles {
        let clauses = query.clauses.iter();
        found.push(clauses.map(|clause| Found::new(bundle, clause)).collect());
        let mut own = bundle.manifest.pins.iter();
        let pin = own.find(|pin| pin.query == spelled && query.excluded == 0);
        pins.push(pin.map_or(&[][..], |pin| &pin.pages));
    }
    store.check_loaded()?;
    Ok(Lookup {
        store,
        query,
        found,
        pins,
        correction: Correction::default(),
    })
}

impl<'a> Found<'a> {
    fn new(bundle: &'a Bundle, clause: &Clause) -> Self {
        let mut found = Self::default();
        let mut longer: Vec<(&Shard, usize, String)> = Vec::new();
        let mut exact = None;
        for number in found.shards(bundle, clause) {
            let Some(shard) = bundle.shard(number) else {
                continue;
            };
            exact = exact.or(shard.find(&clause.term).map(|entry| (shard, entry)));
            if clause.prefix {
                shard.completions(&clause.term, &mut |term, entry| {
                    if term != clause.term && shard.posting_count(entry) > 0 {
                        longer.push((shard, entry, term.to_owned()));
                    }
                });
            }
        }

        let exact = exact.filter(|&(shard, entry)| shard.posting_count(entry) > 0);
        if let Some((shard, entry)) = exact {
            found.add(shard, entry, clause, 1.0, true);
        }
        if clause.stems {
            // A word that the site lacks may be the stem of some that it has.
            let stems = exact.map_or_else(
                || vec![clause.term.clone()],
                |(shard, entry)| shard.stems(&clause.term, entry).collect(),
            );
            let quality = exact.map_or(weights::ONLY_OTHER_FORMS, |_| weights::OTHER_FORM);
            for stem in stems {
                found.add_family(bundle, &stem, clause, quality);
            }
        }

        let own_lists = found.lists.len();
        let word_count: usize = found.lists.iter().map(|list| list.postings.len()).sum();
        let count = word_count
            + longer
                .iter()
                .map(|(shard, entry, _)| shard.posting_count(*entry))
                .sum::<usize>();
        for (shard, entry, term) in &longer {
            if !found.relatives.contains(term) {
                let quality = weights::completion(
                    clause.kind,
                    exact.is_some(),
                    shard.posting_count(*entry),
                    word_count,
                    count,
                );
                found.add(shard, *entry, clause, quality, false);
            }
        }
        if clause.stems && exact.is_none() && longer.len() <= COMPLETIONS_WITH_FORMS {
            found
                .relatives
                .extend(longer.iter().map(|(_, _, term)| term.clone()));
            for (shard, entry, term) in &longer {
                for stem in shard.stems(term, *entry) {
                    found.add_family(bundle, &stem, clause, weights::FORM_OF_COMPLETION);
                }
            }
        }
        for (at, list) in found.lists.iter_mut().enumerate() {
            list.is_whole &= at < own_lists && exact.is_some();
        }
        found
    }

    fn shards(&mut self, bundle: &Bundle, clause: &Clause) -> std::ops::Range<usize> {
        let first = bundle.route(&clause.term);
        let later = bundle.manifest.shard_starts[first + 1..].iter();
        let reach = 1 + later
            .take_while(|start| clause.prefix && start.starts_with(&clause.term))
            .count();
        let is_short =
            clause.term.chars().nth(2).is_none() && !clause.term.starts_with(is_unspaced);
        let taken = match reach {
            _ if !is_short => reach.min(PREFIX_SHARDS),
            ..=SHORT_PREFIX_SHARDS => reach,
            _ => 1,
        };
        self.truncated = taken < reach;
        first..first + taken
    }

    /// Adds every term that has this stem.
    pub fn add_family(&mut self, bundle: &'a Bundle, stem: &str, clause: &Clause, quality: f32) {
        let Some(shard) = bundle.shard(bundle.route(stem)) else {
            return;
        };
        let mut family = shard
            .find(stem)
            .map_or(&[][..], |entry| shard.strays(entry))
            .to_vec();
        shard.completions(stem, &mut |term, entry| {
            if shard.stems(term, entry).any(|own| own == stem) {
                family.push(term.to_owned());
            }
        });
        for term in family {
            if term == clause.term || self.relatives.contains(&term) {
                continue;
            }
            let Some(shard) = bundle.shard(bundle.route(&term)) else {
                continue;
            };
            if let Some(entry) = shard.find(&term) {
                self.add(shard, entry, clause, quality, false);
                self.relatives.push(term);
            }
        }
    }

    fn add(
        &mut self,
        shard: &'a Shard,
        entry: usize,
        clause: &Clause,
        quality: f32,
        same_term: bool,
    ) {
        for (form, postings) in shard.lists(entry) {
            self.lists.push(List {
                postings,
                quality: quality * weights::form(clause.form, form, same_term),
                is_whole: clause.form.is_part() || !form.is_part(),
            });
        }
    }
}
