//! Seeded sites whose pages share a frame.

use std::collections::BTreeMap;

use super::ContentOptions;
use super::survey::Survey;
use crate::model::document::{Block, Document, Place, Section, SectionKind};

const TEXTS: &[&str] = &["Motto", "Share", "Updated 1", "Updated 2", "Tea", "Soup"];
const PLACES: [Place; 4] = [Place::Flow, Place::Inner, Place::Outer, Place::Margin];

fn sections(random: &mut fastrand::Rng) -> Vec<Section> {
    let count = random.usize(1..4);
    let mut section = || {
        let mut block = || Block {
            text: TEXTS[random.usize(..TEXTS.len())].to_owned(),
            place: PLACES[random.usize(..PLACES.len())],
            ..Block::default()
        };
        let heading = block();
        Section {
            blocks: vec![block(), block()],
            kind: SectionKind::Heading(random.u8(1..4)),
            heading: heading.text,
            place: heading.place,
            ..Section::default()
        }
    };
    (0..count).map(|_| section()).collect()
}

#[test]
fn cleaning_does_not_depend_on_the_order_of_pages() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut changed = 0;
    for _ in 0..100 {
        let frame = sections(&mut random);
        let pages = (0..20).map(|number| Document {
            url: format!("{}/{number}.html", number % 3),
            title: format!("{} | Kitchen", random.choice(TEXTS).unwrap()),
            lang: random.choice(["en", "en", "fr"]).map(str::to_owned),
            sections: [frame.clone(), sections(&mut random)].concat(),
            ..Document::default()
        });
        let pages: Vec<_> = pages.collect();
        let cleaned = |order: &mut dyn Iterator<Item = &Document>| {
            let survey = Survey::default();
            let summaries = order.map(|page| survey.summarise(page, true)).collect();
            let cleaner = survey.finish(summaries, &BTreeMap::new(), &ContentOptions::default());
            let mut pages = pages.clone();
            for page in &mut pages {
                cleaner.clean(page);
            }
            pages
        };
        let forwards = cleaned(&mut pages.iter());
        assert_eq!(forwards, cleaned(&mut pages.iter().rev()));
        let mut pairs = forwards.iter().zip(&pages);
        changed += usize::from(pairs.any(|(a, b)| a.sections != b.sections));
    }
    assert!(changed > 0, "no generated site had a template to remove");
}
