//! Program text to a syntax tree. Knows nothing of names or types.

pub(crate) mod tree;

use crate::source::{Code, Diagnostic, FileId, Result};

/// Why a REPL entry does not parse.
#[derive(Debug)]
pub(crate) enum EntryError {
    /// More lines may complete it. The diagnostic is what to say if none come.
    Unfinished(Diagnostic),
    Wrong(Diagnostic),
}

/// Parses a program, or gives its first syntax error.
pub(crate) fn parse(_file: FileId, _text: &str) -> Result<tree::File> {
    Err(Diagnostic::new(Code::Syntax, "the grammar has not landed"))
}

/// Parses a REPL entry: declarations, statements and expressions in any order.
pub(crate) fn parse_entry(_file: FileId, _text: &str) -> Result<Vec<tree::Item>, EntryError> {
    Err(EntryError::Wrong(Diagnostic::new(Code::Syntax, "the grammar has not landed")))
}
