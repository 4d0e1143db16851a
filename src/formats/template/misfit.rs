//! The errors of a text that does not fit its template.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::formats::scan::{Part, describe, quote};
use crate::ir::{Hole, Template, TemplateStep as Step};
use crate::source::{Code, Diagnostic, escape_lines};
use crate::world::Text;

/// How many chars are shown on each side of the place, in a text that is no part of the input.
const SURROUNDINGS: usize = 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Misfit {
    /// The index of the step that does not fit; after the last, the text goes on too long.
    pub step: usize,
    /// The byte at which that step began, and that of the first char that does not fit.
    pub start: usize,
    pub at: usize,
}

impl Misfit {
    #[cold]
    pub fn error(self, template: &Template, text: &Text, code: Code) -> Diagnostic {
        let wanted = match template.steps.get(self.step) {
            None => "nothing more".into(),
            Some(Step::Letters(letters)) => quote(&letters[self.at - self.start..]),
            Some(Step::Spaces(_)) => "a space".into(),
            Some(Step::LineEnd) => "the end of the line".into(),
            Some(Step::Hole { takes: Hole::Point, .. }) => "a point such as `3,4`".into(),
            Some(Step::Hole { takes: Hole::Char, .. }) => "a char".into(),
            Some(Step::Hole { takes: Hole::Word, .. }) => "a word".into(),
            Some(Step::Hole { takes: Hole::Int | Hole::Ints | Hole::Text, .. }) => {
                "an integer".into()
            }
        };
        let letter = text.as_str()[self.at..].chars().next();
        let found = match letter {
            None => "nothing more".into(),
            Some('\n') => "the end of the line".into(),
            Some(letter) => describe(letter),
        };
        let message = format!("this does not fit the template: expected {wanted}, found {found}");
        let bytes = self.at..self.at + letter.filter(|&it| it != '\n').map_or(0, char::len_utf8);
        placed(Diagnostic::new(code, message), template, text, bytes, &format!("expected {wanted}"))
    }
}

/// `digits` is a slice of `text`.
#[cold]
pub(super) fn too_large(template: &Template, text: &Text, digits: &str, code: Code) -> Diagnostic {
    let error = Diagnostic::new(code, format!("{} is too large for an integer", quote(digits)));
    placed(
        error,
        template,
        text,
        Part::whole(text.as_str()).part(digits).bytes(),
        "more than 64 bits",
    )
}

/// Points into the input if the text came from there, and else shows the text's line.
fn placed(
    error: Diagnostic,
    template: &Template,
    text: &Text,
    bytes: Range<usize>,
    label: &str,
) -> Diagnostic {
    if let Some(span) = text.span_of(bytes.clone()) {
        return error.label(span, label).label(template.span, "the template");
    }
    let line = Part::whole(text.as_str()).line_at(bytes.start);
    let mut before: Vec<char> =
        line.until(bytes.start).text.chars().rev().take(SURROUNDINGS).collect();
    before.reverse();
    let after: String = line.from(bytes.start).text.chars().take(SURROUNDINGS).collect();
    let [before, after] = [String::from_iter(before), after]
        .map(|it| escape_lines(&it.replace('\t', " ")).to_string());
    let indent = " ".repeat(before.width());
    error.at(template.span).with_note(format!("the text:\n  {before}{after}\n  {indent}↑"))
}
