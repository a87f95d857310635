//! What the stages hand to each other.

pub mod cause;
pub mod corpus;
pub mod document;
pub mod headers;
pub mod media;
pub mod status;
