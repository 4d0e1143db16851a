//! What is said of the word under the pointer.

use std::ops::Range;

use super::analysis::Analysis;
use super::keywords;
use crate::check::{About, Role};
use crate::syntax::tokens::{Kind, tokens};

impl Analysis {
    /// The word `at` a byte, and what it is.
    pub fn hover(&self, at: usize) -> Option<(Range<usize>, About)> {
        if let Some(mention) = self.mention_at(at) {
            return Some((mention.span.bytes(), explained(About::clone(&mention.about))));
        }
        let mut near = tokens(&self.source().text).take_while(|token| token.start <= at);
        let word = near.find(|token| token.kind == Kind::Word && token.bytes().end >= at)?;
        let about = explained(About::built_in(word.text, Role::Keyword, word.text, ""));
        (!about.doc.is_empty()).then(|| (word.bytes(), about))
    }
}

/// Gives a word of the language that has no `///` comment its page of `grid doc`.
pub(super) fn explained(mut about: About) -> About {
    if about.doc.is_empty()
        && about.is_keyword
        && let Some(entry) = keywords::all().find(|entry| entry.names.contains(&&*about.name))
    {
        let example = entry.example.lines().map(|line| line.strip_prefix("    ").unwrap_or(line));
        about.doc =
            format!("{}\n\n```grid\n{}\n```", entry.text, Vec::from_iter(example).join("\n"));
    }
    about
}
