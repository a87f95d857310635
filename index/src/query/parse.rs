//! From the items of a query to its conditions and clauses.

use std::ops::Range;

use super::syntax::items;
use super::{Clause, Condition, Mask, Name, Query, Role, members};
use crate::error::{Error, ErrorKind};
use crate::format::Manifest;
use crate::text::{Form, Kind, Token, fold, is_ideograph, spell_out, tokenize};

const MAX_CHARACTERS: usize = 1000;
const MAX_CLAUSES: usize = Mask::BITS as usize;

pub(crate) fn check_length(text: &str) -> Result<(), Error> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        let limit = "A query may have 1,000 characters.";
        return Err(Error::new(ErrorKind::Query, &[limit]));
    }
    Ok(())
}

/// The omissions and synonyms of all `manifests` apply. `text` is composed.
pub(crate) fn parse(text: &str, manifests: &[&Manifest]) -> Result<Query, Error> {
    let mut parser = Parser {
        query: Query::default(),
        manifests,
        asked: Vec::new(),
    };
    let items = items(text);
    for (at, item) in items.iter().enumerate() {
        let next = items.get(at + 1);
        let role = if item.excluded {
            Role::Excluded
        } else {
            Role::Asked
        };
        let words = &text[item.range.clone()];
        let typed = (!item.quoted && !item.excluded).then_some(item.range.start);
        let first_clause = parser.query.clauses.len();
        let names = parser.names(words, role, typed)?;
        for clause in &mut parser.query.clauses[first_clause..] {
            clause.stems &= !item.quoted;
        }
        if next.is_none() && typed.is_some() {
            parser.open_the_end(
                first_clause,
                item.range.start + names.last().map_or(0, |(_, range)| range.end),
            );
        }
        if item.quoted
            || item.excluded
            || item.alternative
            || next.is_some_and(|next| next.alternative)
        {
            let names = names.into_iter().map(|(name, _)| name).collect();
            let condition = Condition::new(names, words, item.quoted);
            parser.query.has_quotes |= item.quoted;
            let plain = if item.quoted { "" } else { words };
            parser.add(condition, role, item.alternative, plain);
        } else {
            for (name, range) in names {
                let words = &words[range];
                parser.add(Condition::new(vec![name], words, false), role, false, words);
            }
        }
    }
    for set in manifests.iter().flat_map(|manifest| &manifest.synonyms) {
        parser.add_synonyms(set);
    }
    Ok(parser.query)
}

struct Parser<'a> {
    query: Query,
    manifests: &'a [&'a Manifest],
    asked: Vec<Asked>,
}

/// A condition that the reader typed and did not exclude.
struct Asked {
    /// Blank where it is quoted, which no synonym stands in for.
    spelled: String,
    group: usize,
    needed: Mask,
}

impl Parser<'_> {
    /// Adds the clauses of `words`, and returns its names with their places in it.
    fn names(
        &mut self,
        words: &str,
        role: Role,
        typed: Option<usize>,
    ) -> Result<Vec<(Name, Range<usize>)>, Error> {
        let mut tokens: Vec<Token> = Vec::new();
        tokenize(words, &mut |token| match token.kind {
            Kind::Piece => {}
            Kind::Last if !token.opens => {}
            _ => tokens.push(token),
        });
        let mut names = Vec::new();
        for tokens in tokens.chunk_by(|_, next| !next.opens) {
            let range = tokens[0].start..tokens.iter().map(Token::end).max().unwrap_or(0);
            let name = self.name(tokens, role, typed)?;
            if name.needed == 0 {
                self.query.ignored.push(words[range].to_owned());
            } else {
                names.push((name, range));
            }
        }
        Ok(names)
    }

    fn name(&mut self, tokens: &[Token], role: Role, typed: Option<usize>) -> Result<Name, Error> {
        let mut name = Name::default();
        let words = tokens
            .iter()
            .filter(|token| token.kind == Kind::Word)
            .count();
        for (at, token) in tokens.iter().enumerate() {
            let term = fold(token.text);
            if term.is_empty()
                || self
                    .manifests
                    .iter()
                    .any(|manifest| manifest.omissions.covers(&term))
            {
                continue;
            }
            if self.query.clauses.len() == MAX_CLAUSES {
                let limit = "A query may have 64 terms, counting each part of an identifier and each character of a script without spaces.";
                return Err(Error::new(ErrorKind::Query, &[limit]));
            }
            let bit = 1 << self.query.clauses.len();
            let share = match token.kind {
                Kind::Compound => 0.0,
                Kind::Word | Kind::Piece => 1.0 / words as f32,
                Kind::Pair | Kind::Last => 0.5,
            };
            *(if token.kind == Kind::Compound {
                &mut name.compounds
            } else {
                &mut name.needed
            }) |= bit;
            name.qualified |= token.text.contains(['.', ':']);
            name.unspaced = token.kind == Kind::Pair;
            let is_last = at + 1 == tokens.len();
            let is_joint = if is_last {
                may_be_particle
            } else {
                may_span_words
            };
            if name.unspaced && at > 0 && is_joint(token.text) {
                name.joints |= bit;
            }
            self.query.clauses.push(Clause {
                form: Form::of(token.text, &term, token.part),
                word: token.text.to_owned(),
                term,
                kind: token.kind,
                typed: typed.map(|start| start + token.start..start + token.end()),
                stems: token.kind == Kind::Word,
                // A lone character is the start of the pairs that hold it.
                prefix: token.kind == Kind::Last,
                share,
                role,
            });
        }
        if name.needed == 0 || role == Role::Excluded {
            name.needed |= name.whole();
        }
        Ok(name)
    }

    /// The reader may still be typing whatever ends at `end`.
    fn open_the_end(&mut self, first_clause: usize, end: usize) {
        for clause in &mut self.query.clauses[first_clause..] {
            clause.prefix |= clause.typed.as_ref().is_some_and(|typed| typed.end == end);
        }
    }

    fn add(&mut self, condition: Condition, role: Role, alternative: bool, plain: &str) {
        if condition.names.is_empty() {
            return;
        }
        let (bit, needed) = (1 << self.query.conditions.len(), condition.needed());
        self.query.conditions.push(condition);
        match self.query.groups.last_mut() {
            _ if role == Role::Excluded => return self.query.excluded |= bit,
            Some(group) if alternative => *group |= bit,
            _ => self.query.groups.push(bit),
        }
        self.asked.push(Asked {
            spelled: spell_out(plain),
            group: self.query.groups.len() - 1,
            needed,
        });
    }

    /// Where some words spell one member of `set`, the group of each also accepts any other member.
    fn add_synonyms(&mut self, set: &[String]) {
        for member in set {
            let Some(run) = self.run_that_spells(&spell_out(member)) else {
                continue;
            };
            for other in set.iter().filter(|other| *other != member) {
                let first_clause = self.query.clauses.len();
                // Synonyms that do not fit are not the reader's fault, and are left out.
                let Ok(names) = self.names(other, Role::Synonym, None) else {
                    return;
                };
                if names.is_empty() {
                    continue;
                }
                // Several words weigh what the one does that they stand for.
                for clause in &mut self.query.clauses[first_clause..] {
                    clause.share /= names.len() as f32;
                }
                for asked in &self.asked[run.clone()] {
                    // A word that the owner listed is no mistake, though the site may lack it.
                    for clause in members(asked.needed) {
                        self.query.clauses[clause].typed = None;
                    }
                    self.query.groups[asked.group] |= 1 << self.query.conditions.len();
                }
                let names = names.into_iter().map(|(name, _)| name).collect();
                let condition = Condition::new(names, other, true);
                self.query.conditions.push(condition);
            }
            return;
        }
    }

    fn run_that_spells(&self, wanted: &str) -> Option<Range<usize>> {
        (0..self.asked.len()).find_map(|first| {
            let mut rest = wanted;
            for (at, Asked { spelled, .. }) in self.asked.iter().enumerate().skip(first) {
                // Two neighbours share the space between them.
                if spelled.len() == 1 || !rest.starts_with(spelled.as_str()) {
                    return None;
                }
                rest = &rest[spelled.len() - 1..];
                if rest.len() == 1 {
                    return Some(first..at + 1);
                }
            }
            None
        })
    }
}

/// An ideograph can be a word's last character, hiragana is often a particle, and Korean's spaces
/// are optional. In other scripts a missing pair means another word.
fn may_span_words(pair: &str) -> bool {
    pair.chars()
        .any(|c| is_ideograph(c) || matches!(c, 'ぁ'..='ゖ' | '가'..='힣'))
}

/// A Korean word may end in a particle that the page does not use, or in a syllable half typed.
fn may_be_particle(pair: &str) -> bool {
    pair.ends_with(|c| matches!(c, 'ㄱ'..='ㅎ') || "은는이가을를의에와과도로만".contains(c))
}
