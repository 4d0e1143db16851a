//! Program text to a syntax tree. Knows nothing of names or types.
//!
//! `grammar/grid.pest` decides what parses, `build` makes the tree, and `explain` words a failure.

mod build;
mod concrete;
mod explain;
mod grammar;
pub(crate) mod recovery;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod tree;

pub(crate) use build::plain_space;
pub(crate) use concrete::parse_concrete;
pub(crate) use explain::EntryError;
pub(crate) use grammar::{Node, Rule};

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use crate::source::limits::{NESTING, PROGRAM_SIZE};
use crate::source::{FileId, Result, Span};
use build::Builder;
use grammar::Grammar;

/// Ample for `NESTING` levels, even in a debug build. Beyond it pest gives up by itself.
const STACK_BYTES: usize = 16 << 20;

/// Parses a program, or gives its first syntax error.
pub(crate) fn parse(file: FileId, text: &str) -> Result<tree::File> {
    let items = parse_items(Rule::program, file, text)?;
    let declarations = items.into_iter().filter_map(|item| match item {
        tree::Item::Declaration(declaration) => Some(*declaration),
        tree::Item::Statement(_) => None,
    });
    Ok(tree::File { declarations: declarations.collect() })
}

/// Parses a REPL entry: declarations, statements and expressions in any order. Its last line needs
/// its line end, for `let x` to be wrong where `let x =` is unfinished.
pub(crate) fn parse_entry(file: FileId, text: &str) -> Result<Vec<tree::Item>, EntryError> {
    parse_items(Rule::entry, file, text)
}

fn parse_items(root: Rule, file: FileId, text: &str) -> Result<Vec<tree::Item>, EntryError> {
    PROGRAM_SIZE.check(text.len(), "this program")?;
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || match Grammar::parse(root, text) {
        Ok(pairs) => Ok(Builder::new(file, text).items(pairs.map(Node::from))?),
        Err(error) => {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            Err(match error.variant {
                ErrorVariant::ParsingError { positives, .. } => {
                    explain::failure(file, text, at, &positives)
                }
                ErrorVariant::CustomError { .. } => {
                    NESTING.refusal("this code").at(Span::new(file, at..at)).into()
                }
            })
        }
    })
}
