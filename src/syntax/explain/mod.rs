//! Words the grammar's refusal of a text.

use super::EntryError;
use super::grammar::Rule;
use crate::source::{Code, Diagnostic, FileId, Span};

pub(super) fn failure(file: FileId, text: &str, at: usize, _expected: &[Rule]) -> EntryError {
    let error = Diagnostic::new(Code::Syntax, "this cannot stand here").at(Span::new(file, at..at));
    if at == text.len() { EntryError::Unfinished(error) } else { EntryError::Wrong(error) }
}
