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
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use crate::source::limits::{NESTING, PROGRAM_SIZE};
use crate::source::{FileId, Result, Span, with_stack};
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
    with_stack(STACK_BYTES, STACK_BYTES, || match matches(root, text) {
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

/// What the grammar makes of `text`. In WebAssembly pest cannot see the end of the stack, so the
/// brackets are counted first, and too many give the error that pest would.
fn matches(root: Rule, text: &str) -> Result<Pairs<'_, Rule>, Error<Rule>> {
    let mut depth = 0_usize;
    let is_too_deep = |token: &tokens::Token| {
        depth = (depth + usize::from(token.opens())).saturating_sub(token.closes().into());
        depth > NESTING.most
    };
    if cfg!(target_family = "wasm")
        && let Some(token) = tokens::tokens(text).find(is_too_deep)
        && let Some(place) = pest::Position::new(text, token.start)
    {
        let message = String::new();
        return Err(Error::new_from_pos(ErrorVariant::CustomError { message }, place));
    }
    Grammar::parse(root, text)
}
