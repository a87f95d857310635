//! The moves into `--out` take too short a time for a test to kill a process between each two.

use super::*;

/// Each data file holds its own name, and the manifest lists them.
fn staged(out: &Path, names: &str) -> Publisher {
    let publisher = Publisher::open(out, true, "crawl").unwrap();
    for name in names.split(' ') {
        publisher.stage(name, name.as_bytes()).unwrap();
    }
    publisher
}

fn publish(out: &Path, names: &str) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    staged(out, names)
        .commit(names.as_bytes(), &[], "")
        .unwrap();
    let entries = fs::read_dir(out).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
fn a_run_that_dies_after_any_step_leaves_a_whole_bundle_and_no_litter() {
    let (old, new, next) = ("a.bin b.bin c.bin", "c.bin x.bin z.bin", "b.bin y.bin");
    let clean = publish(tempfile::tempdir().unwrap().path(), next);
    let mut seen = BTreeSet::new();
    for taken in 0.. {
        let dir = tempfile::tempdir().unwrap();
        let out = dir.path();
        publish(out, old);
        let dying = staged(out, new);
        let steps = dying.prepare(new.as_bytes(), &[], "").unwrap();
        for step in &steps[..taken] {
            dying.take(step).unwrap();
        }
        drop(dying);

        for (names, ending) in [(old, ""), (new, ""), (old, ".js"), (new, ".js")] {
            let script = offline::script(MANIFEST, names.as_bytes()).1;
            let manifest = if ending.is_empty() { names } else { &script };
            if holds(
                &out.join(format!("{MANIFEST}{ending}")),
                manifest.as_bytes(),
            ) {
                assert!(seen.insert((taken, ending)));
                for name in names.split(' ') {
                    assert!(
                        out.join(format!("{name}{ending}")).exists(),
                        "{name} after {taken} steps"
                    );
                }
            }
        }
        assert_eq!(
            seen.len(),
            2 * (taken + 1),
            "a manifest is missing after {taken} steps"
        );
        assert!(publish(out, next) == clean, "litter after {taken} steps");
        if taken == steps.len() {
            break;
        }
    }
}
