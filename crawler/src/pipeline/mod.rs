//! The order of the stages.

pub mod inject;
