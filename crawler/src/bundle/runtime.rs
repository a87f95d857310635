//! The browser runtime, as `./build.sh runtime` left it in `crawler/runtime/`. It is embedded so
//! that installing the crawler needs no WebAssembly toolchain.

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// The name and bytes of each file that a bundle needs, given the Snowball stemmers that it uses.
pub(crate) fn files(stemmers: &[String]) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied().filter(|(name, _)| {
        stemmer_in(name).is_none_or(|language| stemmers.iter().any(|used| used == language))
    })
}

/// The language of a file named `stem-<language>-<hash>.bin`.
fn stemmer_in(file_name: &str) -> Option<&str> {
    Some(file_name.strip_prefix("stem-")?.split_once('-')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_french_site_ships_no_turkish_stemmer() {
        let stemmers: Vec<_> = files(&["french".to_owned()])
            .filter_map(|(name, _)| stemmer_in(name))
            .collect();
        assert_eq!(stemmers, ["french"]);
    }
}
