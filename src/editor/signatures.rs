//! The parameters of the call that is being typed.

use super::completion::names_at;
use crate::check::{About, Loader, Role};
use crate::source::Source;
use crate::syntax::tokens::{Kind, Token, is_keyword, tokens};

pub(crate) struct Signatures {
    /// Each that the call may mean, with the index of the parameter that the cursor is at.
    pub overloads: Vec<(About, usize)>,
    /// The first that takes so many arguments.
    pub likeliest: usize,
}

/// A bracket that is open at the cursor.
struct Open<'a> {
    /// The name before it, if it is a call's.
    callee: Option<Token<'a>>,
    /// The arguments before the cursor, counting one before a dot.
    arguments: usize,
}

pub(crate) fn signatures(source: &Source, at: usize, loader: &dyn Loader) -> Option<Signatures> {
    let (callee, arguments) = innermost_call(&source.text[..at])?;
    let mut fitting = names_at(source, callee.bytes(), loader);
    fitting.retain(|about| about.role == Role::Function && about.name == callee.text);
    let with_parameter = |about: About| {
        let takes_the_rest = about.parameters.last().is_some_and(|last| last.ends_with('…'));
        let index =
            if takes_the_rest { arguments.min(about.parameters.len() - 1) } else { arguments };
        (about, index)
    };
    let overloads: Vec<_> = fitting.into_iter().map(with_parameter).collect();
    let likeliest = overloads.iter().position(|(about, index)| *index < about.parameters.len());
    (!overloads.is_empty()).then(|| Signatures { overloads, likeliest: likeliest.unwrap_or(0) })
}

/// The name of the call that `before` leaves open, and how many arguments it has had.
fn innermost_call(before: &str) -> Option<(Token<'_>, usize)> {
    let code = tokens(before).filter(|it| !matches!(it.kind, Kind::Comment | Kind::LineEnd));
    let (code, mut open): (Vec<Token>, Vec<Open>) = (code.collect(), vec![]);
    for (index, token) in code.iter().enumerate() {
        let back = |steps| index.checked_sub(steps).map(|index| code[index]);
        let is_back = |steps, text| back(steps).is_some_and(|token: Token| token.text == text);
        if token.opens() {
            // `in (` begins no call, but a keyword that touches its bracket may be a name.
            let is_name = |word: &Token| {
                word.kind == Kind::Word
                    && (word.bytes().end == token.start || !is_keyword(word.text))
            };
            let callee = back(1).filter(|word| token.text == "(" && is_name(word));
            open.push(Open {
                callee,
                arguments: usize::from(is_back(2, ".") && !is_back(3, "base")),
            });
        } else if token.closes() {
            open.pop();
        } else if let (Kind::Symbol, ",", Some(last)) = (token.kind, token.text, open.last_mut()) {
            last.arguments += 1;
        }
    }
    open.iter().rev().find_map(|open| Some((open.callee?, open.arguments)))
}
