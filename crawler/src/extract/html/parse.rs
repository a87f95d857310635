//! Builds a page's tree as a browser would: html5gum cuts the markup into [`Tokens`], and the
//! [`Builder`] hands them to html5ever.

use html5gum::Tokenizer;

use super::Rules;
use super::builder::{Builder, Tree};
use super::tokens::Tokens;
use crate::extract::Refusal;

pub fn parse(markup: &str, xhtml: bool, rules: &Rules) -> Result<Tree, Refusal> {
    let mut builder = Builder::new(xhtml, rules);
    let refusal = Tokenizer::new_with_emitter(markup, Tokens::new(&mut builder)).next();
    match refusal {
        Some(Ok(refusal)) => Err(refusal),
        None => Ok(builder.finish()),
    }
}
