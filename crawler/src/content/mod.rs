//! What only the whole site can tell about a page: which of its text is the template's or another
//! page's, which part of its title is the site's name, which pages are above it, its likely language,
//! and which version of a manual it is in.

mod facts;
mod groups;
mod lineup;
mod listings;
mod options;
mod repeats;
mod survey;
mod targets;
#[cfg(test)]
mod tests;
mod titles;
mod trail;
mod versions;

pub use self::facts::Filters;
pub use self::lineup::Lineup;
pub use self::options::ContentOptions;
pub use self::survey::Cleaner;
pub use self::targets::Targets;
