//! A puzzle file that a program holds as a text, and errors that point into it.

use std::ops::Range;

use super::scan::{Part, describe, quote};
use crate::source::{Code, Diagnostic};
use crate::world::Text;

#[derive(Clone, Copy)]
pub(super) struct Document<'a>(pub &'a Text);

impl<'a> Document<'a> {
    pub fn whole(self) -> Part<'a> {
        Part::whole(self.0.as_str())
    }

    #[cold]
    pub fn error(self, message: impl Into<String>, bytes: Range<usize>, label: &str) -> Diagnostic {
        self.blame(Diagnostic::new(Code::Input, message), bytes, label)
    }

    #[cold]
    pub fn expected(self, what: &str, found: Part, label: &str) -> Diagnostic {
        self.error(format!("expected {what}, found {}", quote(found.text)), found.bytes(), label)
    }

    /// The same, for the char at the byte `at`.
    #[cold]
    pub fn expected_at(self, what: &str, at: usize, label: &str) -> Diagnostic {
        let (letter, place) = self.whole().from(at).chars().next().expect("it was just read");
        self.error(format!("expected {what}, found {}", describe(letter)), place, label)
    }

    /// Points `error` at these bytes. If the program made the text itself, there is no file to
    /// point into, so the line is quoted instead.
    #[cold]
    pub fn blame(self, error: Diagnostic, bytes: Range<usize>, label: &str) -> Diagnostic {
        if let Some(span) = self.0.span_of(bytes.clone()) {
            return error.label(span, label);
        }
        let number = 1 + self.whole().text[..bytes.start].matches('\n').count();
        let line = self.whole().line_at(bytes.start);
        error.with_note(format!("in line {number} of the text: {}", quote(line.text)))
    }
}
