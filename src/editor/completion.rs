//! What can be typed at a place. The word there is replaced by [`CURSOR`], and the checker tells what it
//! would have looked for; the grammar tells which keywords fit.

use std::ops::Range;

use foldhash::HashSet;

use super::hover::explained;
use crate::builtins::bundled::PROGRAMS;
use crate::check::{self, About, CURSOR, Loader, Role};
use crate::source::Source;
use crate::syntax::recovery::{MISSING, declarations, words_after};
use crate::syntax::tokens::{Kind, Token, is_word_char, tokens};

pub(crate) struct Completions {
    /// What has been typed of the word so far.
    pub typed: Range<usize>,
    /// The nearest first.
    pub offers: Vec<About>,
}

pub(crate) fn complete(source: &Source, at: usize, loader: &dyn Loader) -> Completions {
    let text = &source.text;
    let before: Vec<Token> = tokens(text).take_while(|token| token.start < at).collect();
    let none = Completions { typed: at..at, offers: vec![] };
    match before[..] {
        [.., Token { text: "extends", .. }, quote @ Token { kind: Kind::OpenQuote, .. }]
        | [.., Token { text: "extends", .. }, quote, Token { kind: Kind::Letters, .. }] => {
            let about = |(name, _): &(&str, _)| About::built_in(name, Role::Program, name, "");
            let offers = PROGRAMS.iter().map(about).collect();
            return Completions { typed: quote.bytes().end..at, offers };
        }
        [.., last] if is_within_prose(last, at) => return none,
        _ => {}
    }

    let start = text[..at].trim_end_matches(is_word_char).len();
    let end = text.len() - text[at..].trim_start_matches(is_word_char).len();
    let mut offers = names_at(source, start..end, loader);
    let marked = format!("{}{CURSOR}{}", &text[..start], &text[end..]);
    let words = words_after(&text[declaration_around(&marked, start).start.min(start)..start]);
    offers.extend(words.into_iter().map(|word| About::built_in(word, Role::Keyword, word, "")));

    let mut seen = HashSet::default();
    offers.retain(|it| {
        ![CURSOR, MISSING].contains(&&*it.name)
            && seen.insert((it.name.clone(), it.role == Role::Function))
    });
    Completions { typed: start..at, offers: offers.into_iter().map(explained).collect() }
}

/// Whether a cursor is in a comment, a text or a number. `last` is the token that begins before it.
fn is_within_prose(last: Token, at: usize) -> bool {
    match last.kind {
        Kind::Comment | Kind::Unclosed | Kind::OpenQuote | Kind::Letters => true,
        Kind::Char | Kind::Picture | Kind::Number => at <= last.bytes().end,
        _ => false,
    }
}

/// The names that could stand in place of `word`.
pub(super) fn names_at(source: &Source, word: Range<usize>, loader: &dyn Loader) -> Vec<About> {
    let offers = |text: &str| check::survey(Source::new(&source.name, text), loader).offers;
    let mut text = String::clone(&source.text);
    text.replace_range(word.clone(), CURSOR);
    // What follows the cursor may bind names, as in a comprehension, or it may be what is broken.
    let end = word.start + CURSOR.len();
    let line_end = text[end..].find('\n').map_or(text.len(), |length| end + length);
    let declaration_end = declaration_around(&text, word.start).end.max(end);
    let without = |cut: Range<usize>| {
        (!cut.is_empty()).then(|| offers(&[&text[..cut.start], &text[cut.end..]].concat()))?
    };
    let found = offers(&text).or_else(|| without(end..line_end));
    found.or_else(|| without(end..declaration_end)).unwrap_or_default()
}

fn declaration_around(text: &str, at: usize) -> Range<usize> {
    declarations(text).into_iter().find(|bytes| bytes.end > at).unwrap_or(at..at)
}
