//! The engine as its hosts see it. It does no I/O: a call either finishes, or says what to provide
//! before the same call is made again. No answer depends on what happens to be loaded.

use std::ops::Range;

use crate::error::{Error, ErrorKind};
use crate::format::Manifest;
use crate::search::{self, Answer, Options};
use crate::store::{Bundle, Needs, Stemmer, Stop, Store};

#[derive(Default)]
pub struct Engine {
    store: Store,
}

pub enum Step<T> {
    Done(T),
    Need(Needs),
}

impl Engine {
    /// All bytes that the engine takes are inflated.
    pub fn add_bundle(&mut self, manifest: &[u8]) -> Result<&Manifest, Error> {
        self.store.bundles.push(Bundle::new(manifest)?);
        Ok(self.manifest(self.store.bundles.len() as u32 - 1))
    }

    pub fn manifest(&self, bundle: u32) -> &Manifest {
        &self.store.bundles[bundle as usize].manifest
    }

    pub fn provide(&mut self, bundle: u32, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.store.bundles[bundle as usize].provide(name, bytes)
    }

    pub fn provide_stemmer(&mut self, name: String, stemmer: Stemmer) {
        self.store.stemmers.push((name, stemmer));
    }

    pub fn search(&mut self, query: &str, options: &Options) -> Result<Step<Answer>, Error> {
        let outcome = search::answer(&self.store, query, options);
        self.finish_step(outcome)
    }

    /// Every page that passes the options' path, filters and ranges.
    pub fn browse(&mut self, options: &Options) -> Result<Step<Answer>, Error> {
        let outcome = search::browse(&self.store, options);
        self.finish_step(outcome)
    }

    /// The bytes of a text that an excerpt would mark, ascending.
    pub fn matches(
        &mut self,
        query: &str,
        options: &Options,
        text: &str,
    ) -> Result<Step<Vec<Range<usize>>>, Error> {
        let outcome = search::matches(&self.store, query, options, text);
        self.finish_step(outcome)
    }

    fn finish_step<T>(&mut self, outcome: Result<T, Stop>) -> Result<Step<T>, Error> {
        let needs = self.store.take_needs();
        match outcome {
            Ok(done) => Ok(Step::Done(done)),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::Lacking) if needs.files.is_empty() && needs.stemmers.is_empty() => {
                Err(Error::new(
                    ErrorKind::Damaged,
                    &["The files of this bundle do not agree. Publish the whole bundle again."],
                ))
            }
            Err(Stop::Lacking) => Ok(Step::Need(needs)),
        }
    }
}
