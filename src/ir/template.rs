//! A template, as the steps that take a text apart. `formats::template` runs them.

use super::Hole;
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub steps: Vec<TemplateStep>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TemplateStep {
    /// Never empty, and with no space or line end.
    Letters(String),
    /// So many spaces or tabs, or more.
    Spaces(usize),
    /// With any spaces before it.
    LineEnd,
    /// A hole that is not kept gives no value.
    Hole { takes: Hole, is_kept: bool },
}

impl Template {
    pub fn has_lines(&self) -> bool {
        self.steps.contains(&TemplateStep::LineEnd)
    }

    /// Adds the steps for a part that stands for itself.
    pub fn push_letters(&mut self, letters: &str) {
        for letter in letters.chars() {
            match (letter, self.steps.last_mut()) {
                (' ', Some(TemplateStep::Spaces(count))) => *count += 1,
                (' ', _) => self.steps.push(TemplateStep::Spaces(1)),
                ('\n', _) => self.steps.push(TemplateStep::LineEnd),
                (_, Some(TemplateStep::Letters(letters))) => letters.push(letter),
                _ => self.steps.push(TemplateStep::Letters(letter.into())),
            }
        }
    }
}

/// Two templates are equal if they read alike, wherever they are written.
impl PartialEq for Template {
    fn eq(&self, other: &Template) -> bool {
        self.steps == other.steps
    }
}

impl Eq for Template {}
