//! Filters, ranges and their counts agree with a scan of every page.

use std::collections::BTreeSet;

use sitedig_index::{Bound, Choice, Counted, Rule, Span};

use super::*;
use crate::model::facts::Fact;

const KEYS: [&str; 3] = ["colour", "size", "tag"];

fn some_values(random: &mut Rng) -> Vec<String> {
    (0..random.usize(..3))
        .map(|_| random.char('a'..='e').to_string())
        .collect()
}

fn values_of<'a>(document: &'a Document, key: &str) -> Option<&'a BTreeSet<String>> {
    let inferred = document
        .facts
        .values
        .get(&Fact::Tag)
        .filter(|_| key == "tag");
    document.filters.get(key).or(inferred)
}

fn passes(document: &Document, choices: &[Choice], span: &Span) -> bool {
    let is_met = |Choice { key, rule, values }: &Choice| {
        let has = |value: &String| values_of(document, key).is_some_and(|own| own.contains(value));
        match rule {
            Rule::Any => values.is_empty() || values.iter().any(has),
            Rule::All => values.iter().all(has),
            Rule::None => !values.iter().any(has),
        }
    };
    let price = document
        .sort
        .get("price")
        .map(|price| price.parse::<f64>().unwrap());
    let is_within = |end: &Option<Bound>, holds: fn(&f64, &f64) -> bool| {
        end.as_ref()
            .is_none_or(|end| price.is_some_and(|price| holds(&price, &end.number.unwrap())))
    };
    choices.iter().all(is_met) && is_within(&span.min, f64::ge) && is_within(&span.max, f64::le)
}

fn catalogue(random: &mut Rng) -> Vec<Document> {
    let mut documents = site(80, random, &words);
    for document in &mut documents {
        document.filters = KEYS[..2]
            .iter()
            .map(|key| ((*key).to_owned(), some_values(random).into_iter().collect()))
            .collect();
        document
            .facts
            .values
            .insert(Fact::Tag, some_values(random).into_iter().collect());
        document.sort.extend((random.u8(..5) > 0).then(|| {
            (
                "price".to_owned(),
                (f64::from(random.i8(-20..40)) / 2.0).to_string(),
            )
        }));
    }
    documents
}

fn some_choices(random: &mut Rng) -> Vec<Choice> {
    let mut choices = Vec::new();
    for key in KEYS {
        for rule in [Rule::Any, Rule::All, Rule::None] {
            if random.u8(..4) == 0 {
                let (key, values) = (key.to_owned(), some_values(random));
                choices.push(Choice { key, rule, values });
            }
        }
    }
    choices
}

#[test]
fn every_count_is_what_choosing_its_value_gives() {
    let mut random = Rng::with_seed(5);
    let documents = catalogue(&mut random);
    let halves =
        [&documents[..30], &documents[30..]].map(|half| build(half, &IndexOptions::default()));
    let mut reader = Reader::new(&[&halves[0], &halves[1]]).unwrap();
    let mut with_results = 0;
    for round in 0..400 {
        let filters = some_choices(&mut random);
        let mut end = || {
            random.bool().then(|| Bound {
                number: Some(random.i8(-10..20).into()),
                text: String::new(),
            })
        };
        let span = Span {
            key: "price".to_owned(),
            min: end(),
            max: end(),
        };
        let options = Options {
            filters: filters.clone(),
            ranges: vec![span.clone()],
            count_filters: Counted::All,
            ..every_result()
        };
        let word = documents[round % 80].title.split(' ').next().unwrap();
        let query = (round % 2 == 0).then(|| format!("\"{word}\""));
        let answer = reader.ask(query.as_deref(), &options).unwrap();

        let has_word = |document: &&Document| {
            query.is_none()
                || document
                    .texts()
                    .chain([&*document.title])
                    .any(|text| text.split(' ').any(|own| own == word))
        };
        let matching = || documents.iter().filter(has_word);
        let expected: BTreeSet<_> = matching()
            .filter(|page| passes(page, &filters, &span))
            .map(|page| page.url.as_str())
            .collect();
        assert_eq!(
            answer
                .results
                .iter()
                .map(|hit| hit.url.split('#').next().unwrap())
                .collect::<BTreeSet<_>>(),
            expected
        );
        assert_eq!(
            (answer.total as usize, answer.filters.0.len()),
            (expected.len(), KEYS.len())
        );
        for (key, counts) in &answer.filters.0 {
            for (value, count) in &counts.0 {
                let mut chosen = filters.clone();
                chosen.retain(|choice| choice.key != *key || choice.rule != Rule::Any);
                chosen.push(Choice {
                    key: key.clone(),
                    rule: Rule::Any,
                    values: vec![value.clone()],
                });
                assert_eq!(
                    *count as usize,
                    matching()
                        .filter(|page| passes(page, &chosen, &span))
                        .count(),
                    "{key}={value}"
                );
            }
        }
        with_results += usize::from(answer.total > 0);
    }
    assert!(with_results > 150, "{with_results}");
}
