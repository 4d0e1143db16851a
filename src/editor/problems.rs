//! Errors and warnings, each at a place in the program itself.

use std::ops::Range;

use super::analysis::{Analysis, Place};
use crate::source::{Diagnostic, what_was_meant};

pub(crate) struct Problem<'a> {
    pub diagnostic: &'a Diagnostic,
    pub bytes: Range<usize>,
    /// With its notes and its help.
    pub message: String,
    /// The other places that it points at, with what it says of each.
    pub related: Vec<(Place, &'a str)>,
    /// What to write in place of `bytes`.
    pub fix: Option<String>,
}

impl Analysis {
    pub fn problems(&self) -> impl Iterator<Item = Problem<'_>> {
        self.survey.diagnostics.iter().map(|diagnostic| self.problem(diagnostic))
    }

    /// One whose cause is in a base stands at the declaration that is blamed, or else at `extends`.
    fn problem<'a>(&self, diagnostic: &'a Diagnostic) -> Problem<'a> {
        let mut places: Vec<_> = diagnostic.places().collect();
        let own = places.iter().position(|(span, _)| self.is_own(*span));
        let mut message = diagnostic.in_words();
        if let Some(&(cause, _)) = places.first().filter(|_| own != Some(0)) {
            let name = &self.survey.sources[cause.file].name;
            let file = name.rsplit(std::path::is_separator).next().unwrap_or(name);
            message.insert_str(0, &format!("in `{file}`: "));
        }
        let bytes = match own {
            Some(index) => places.remove(index).0.bytes(),
            None => self.extends().filter(|_| !places.is_empty()).unwrap_or(0..0),
        };
        let meant = diagnostic.help().and_then(what_was_meant).filter(|_| own == Some(0));
        let fix = meant.map(|meant| {
            let is_quoted = self.source().text[bytes.clone()].starts_with('"');
            if is_quoted && !meant.starts_with('"') { format!("\"{meant}\"") } else { meant.into() }
        });
        let related = places.into_iter().map(|(span, words)| {
            (self.place(span), if words.is_empty() { diagnostic.message() } else { words })
        });
        Problem { diagnostic, bytes, message, related: related.collect(), fix }
    }
}
