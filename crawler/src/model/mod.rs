//! What the stages hand to each other.

pub mod corpus;
pub mod document;
