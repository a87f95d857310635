//! A bundle on a disk: reading it, publishing it, and the browser runtime that goes into it.

pub mod publish;
pub mod read;
pub mod runtime;
