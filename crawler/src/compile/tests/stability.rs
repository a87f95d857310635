//! What may and may not change a bundle's files.

use super::*;

#[test]
fn neither_the_order_of_pages_nor_the_number_of_cores_matters() {
    let mut random = Rng::with_seed(7);
    let mut documents = site(40, &mut random, &words);
    let [one, many] = [1, 5].map(|threads| {
        random.shuffle(&mut documents);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap()
            .install(|| build(&documents, &IndexOptions::default()))
    });
    assert!(one == many);
}

#[test]
fn a_cap_on_files_changes_no_answer() {
    let mut random = Rng::with_seed(8);
    let documents = site(60, &mut random, &words);
    let [free, capped] = [None, Some(25)].map(|max_files| {
        let options = IndexOptions {
            max_files,
            ..IndexOptions::default()
        };
        build(&documents, &options)
    });
    let counts = (capped.len(), free.len());
    assert!(counts.0 < 25 && counts.1 > 40, "{counts:?}");
    let mut readers = [&free, &capped].map(|files| Reader::new(&[files]).unwrap());
    for document in &documents {
        let query = format!("\"{}\"", document.title);
        let [free, capped] = readers
            .each_mut()
            .map(|reader| reader.search(&query, &every_result()).unwrap());
        assert!(free.total > 0);
        assert_eq!(format!("{free:?}"), format!("{capped:?}"));
    }
}
