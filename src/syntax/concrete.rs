//! A program as the grammar matched it, with every word and bracket, for the formatter.

use pest::Parser;

use super::grammar::{Grammar, Node, Rule};
use super::{STACK_BYTES, parse};
use crate::source::{FileId, Result};

/// The outermost matches of a program, or the error that [`parse`] gives.
pub(crate) fn parse_concrete(file: FileId, text: &str) -> Result<Vec<Node<'_>>> {
    parse(file, text)?;
    let pairs = crate::source::with_stack(STACK_BYTES, STACK_BYTES, || {
        Grammar::parse(Rule::program, text).expect("it has just been parsed")
    });
    Ok(pairs.map(Node::from).collect())
}
