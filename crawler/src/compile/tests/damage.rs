//! Data files that are not what the compiler wrote.

use sitedig_index::ErrorKind;
use sitedig_index::format::{codec, seal};

use super::*;

/// The bytes of the envelope.
const HEAD: usize = 7;

fn small_bundle() -> Files {
    let text = |random: &mut Rng, most: usize| format!("{} bakebook", words(random, most.min(6)));
    build(
        &site(4, &mut Rng::with_seed(4), &text),
        &IndexOptions::default(),
    )
}

/// Between them, these searches need every kind of file.
fn answers(files: &Files) -> Result<String, Error> {
    let options = Options {
        path: Some("/".to_owned()),
        count_filters: sitedig_index::Counted::All,
        sort: Some("rank".to_owned()),
        sections: 3,
        ..Options::default()
    };
    let mut reader = Reader::new(&[files])?;
    let answers = ["bakebok", "k", "\"bakebook ab\""].map(|query| reader.search(query, &options));
    Ok(format!(
        "{:?}",
        answers.into_iter().collect::<Result<Vec<_>, _>>()?
    ))
}

#[test]
fn a_changed_or_cut_byte_gives_the_right_answer_or_names_its_file() {
    let files = small_bundle();
    let right = answers(&files).unwrap();
    let mut random = Rng::with_seed(5);
    let mut noticed = std::collections::BTreeSet::new();
    for (name, bytes) in &files {
        for _ in 0..60 {
            let (mut damaged, at) = (files.clone(), random.usize(..bytes.len()));
            let bytes = damaged.get_mut(name).unwrap();
            if random.bool() {
                bytes.truncate(at);
            } else {
                bytes[at] ^= random.u8(1..);
            }
            match answers(&damaged) {
                Ok(answers) => assert_eq!(answers, right),
                Err(error) => {
                    assert!(error.message.starts_with(name), "{error}");
                    noticed.insert(&name[..1]);
                }
            }
        }
    }
    assert_eq!(Vec::from_iter(noticed), ["b", "f", "m", "o", "p", "t", "w"]);
}

/// The `fst` crate trusts its bytes, so only the checksum guards those.
#[test]
fn nonsense_under_a_right_checksum_never_panics() {
    let files = small_bundle();
    let mut random = Rng::with_seed(6);
    let mut refused = 0;
    for (name, bytes) in &files {
        let mut rest = &bytes[HEAD..];
        if name.starts_with('t') {
            codec::take::<Vec<u8>>(&mut rest).unwrap();
        }
        for _ in 0..400 {
            let mut body = bytes[HEAD..].to_vec();
            let at = random.usize(body.len() - rest.len()..body.len());
            body[at] = if random.bool() {
                random.u8(..)
            } else {
                random.u8(..4)
            };
            let mut damaged = files.clone();
            damaged.insert(name.clone(), seal(name, &body));
            if let Err(error) = answers(&damaged) {
                assert_eq!(error.kind, ErrorKind::Damaged);
                refused += 1;
            }
        }
    }
    assert!(refused > 500, "{refused}");
}
