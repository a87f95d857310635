//! The index finds the pages that reading every page finds.

use super::*;

#[derive(Debug)]
enum Part {
    Word(String),
    Start(String),
    Either(String, String),
    Phrase(String),
    Without(Box<Part>),
}

impl Part {
    fn typed(&self) -> String {
        match self {
            Self::Word(word) | Self::Start(word) => word.clone(),
            Self::Either(one, other) => format!("{one} OR {other}"),
            Self::Phrase(words) => format!("\"{words}\""),
            Self::Without(part) => format!("-{}", part.typed()),
        }
    }

    /// `page` has a space on both sides of each word.
    fn holds(&self, page: &str) -> bool {
        let has = |words: &str| page.contains(&format!(" {words} "));
        match self {
            Self::Word(words) | Self::Phrase(words) => has(words),
            Self::Start(start) => page.contains(&format!(" {start}")),
            Self::Either(one, other) => has(one) || has(other),
            Self::Without(part) => !part.holds(page),
        }
    }
}

fn spaced(document: &Document) -> String {
    let sections = document.sections.iter();
    let lines = sections.flat_map(|section| [section.heading.as_str(), &section.blocks[0].text]);
    let lines: Vec<_> = lines.chain([document.title.as_str()]).collect();
    format!(" {} ", lines.join(" | "))
}

/// Its words are the site's own, so none is corrected.
fn query(random: &mut Rng, pages: &[String]) -> Vec<Part> {
    let near = &pages[random.usize(..pages.len())];
    let mut take = |length: usize| loop {
        let elsewhere = &pages[random.usize(..pages.len())];
        let page = if random.bool() { near } else { elsewhere };
        let words: Vec<_> = page.split_whitespace().collect();
        let taken = words[random.usize(..=words.len() - length)..][..length].join(" ");
        if !taken.contains('|') {
            break (taken, random.u8(..6));
        }
    };
    let mut parts = Vec::new();
    while let (word, kind @ ..5) = take(1) {
        parts.push(match kind {
            0 => Part::Word(word),
            1 => Part::Either(word, take(1).0),
            2 => Part::Phrase(take(2).0),
            3 => Part::Without(Box::new(Part::Word(word))),
            _ => Part::Without(Box::new(Part::Phrase(take(2).0))),
        });
        if parts.len() == 2 {
            break;
        }
    }
    parts.push(Part::Start(take(1).0));
    parts
}

/// `data base` also finds `database`, which the scan does not know.
fn may_be_one_word(query: &str, pages: &[String]) -> bool {
    let words: Vec<_> = query.split(' ').collect();
    let mut joined = words.windows(2).map(|pair| format!(" {} ", pair.concat()));
    joined.any(|word| pages.iter().any(|page| page.contains(&word)))
}

#[test]
fn any_query_finds_what_a_scan_finds() {
    let mut random = Rng::with_seed(1);
    let documents = site(60, &mut random, &words);
    let pages: Vec<_> = documents.iter().map(spaced).collect();
    let files = build(&documents, &IndexOptions::default());
    assert!(files.keys().filter(|name| name.starts_with('t')).count() > 8);
    let mut reader = Reader::new(&[&files]).unwrap();
    let mut with_results = 0;
    for _ in 0..1500 {
        let parts = query(&mut random, &pages);
        let typed: Vec<_> = parts.iter().map(Part::typed).collect();
        let answer = reader.search(&typed.join(" "), &every_result()).unwrap();
        if answer.approximate || may_be_one_word(&typed.join(" "), &pages) {
            continue;
        }
        let expected: Vec<usize> = (0..pages.len())
            .filter(|&page| parts.iter().all(|part| part.holds(&pages[page])))
            .collect();
        let whole = answer.results.iter().filter(|_| !answer.partial);
        let mut found: Vec<usize> = whole.map(|hit| hit.url[..3].parse().unwrap()).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{typed:?}");
        assert_eq!(answer.total as usize, answer.results.len());
        with_results += usize::from(!found.is_empty());
    }
    assert!(with_results > 500, "{with_results}");
}

#[test]
fn two_bundles_rank_as_the_one_with_all_their_pages() {
    let mut random = Rng::with_seed(2);
    let documents = site(30, &mut random, &words);
    let [whole, first, second] = [&documents[..], &documents[..8], &documents[8..]]
        .map(|documents| build(documents, &IndexOptions::default()));
    let mut readers = [&[&whole][..], &[&first, &second]].map(|files| Reader::new(files).unwrap());
    for document in &documents {
        let query = format!("\"{}\"", document.title.split(' ').next().unwrap());
        let [one, two] = readers.each_mut().map(|reader| {
            let hits = reader.search(&query, &every_result()).unwrap().results;
            let scores = hits.into_iter().map(|hit| (hit.url, hit.score));
            scores.collect::<Vec<_>>()
        });
        assert!(!one.is_empty());
        assert_eq!(one, two, "{query}");
    }
}
