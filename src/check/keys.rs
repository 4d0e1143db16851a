//! The keys of moves: one for each combination of arguments, and no two the same.

use foldhash::HashMap;

use super::literals;
use crate::ir::{Function, Program};
use crate::source::{Code, Diagnostic, Span, plural};

pub(super) fn check(program: &Program) -> Vec<Diagnostic> {
    let mut errors = vec![];
    let mut owners: HashMap<char, (&str, Span)> = HashMap::default();
    for each in &program.moves {
        let Some((keys, span)) = &each.keys else { continue };
        let function = &program[each.function];
        errors.extend(
            changing_list(function, *span, program)
                .or_else(|| wrong_count(function, keys.len(), *span, program)),
        );
        errors.extend(keys.iter().find_map(|&key| {
            if key.is_whitespace() {
                let error = Diagnostic::new(
                    Code::Declaration,
                    "white space cannot be a key, since `play` skips it",
                );
                return Some(error.at(*span).with_help("choose a char that shows, such as `.`"));
            }
            let (owner, first) = owners.insert(key, (&function.name, *span))?;
            let error = match first == *span {
                true => Diagnostic::new(
                    Code::Declaration,
                    format!("`{owner}` has the key {key:?} twice"),
                )
                .at(*span),
                false => Diagnostic::new(
                    Code::Declaration,
                    format!("the key {key:?} belongs to `{owner}` already"),
                )
                .label(*span, "taken again")
                .label(first, "first taken here"),
            };
            Some(error.with_help("a key stands for one move: choose another"))
        }));
    }
    errors
}

fn changing_list(function: &Function, keys: Span, program: &Program) -> Option<Diagnostic> {
    let mut lists = function.choices().iter().map(|&list| &program[list]);
    let list = lists.find(|list| !list.effects.reads.is_empty() || list.effects.random)?;
    let error =
        Diagnostic::new(Code::Declaration, "a move with keys needs lists that never change")
            .label(
                list.body.span,
                if list.effects.random { "this calls `random`" } else { "this reads the position" },
            )
            .at(keys)
            .with_help(format!(
                "put the list in a `let`; or leave the keys out, and write the move as `{}(…)`",
                function.name
            ));
    Some(error)
}

/// Where a list's length is not written out, the interpreter counts before `start`.
fn wrong_count(
    function: &Function,
    keys: usize,
    span: Span,
    program: &Program,
) -> Option<Diagnostic> {
    let lists = function.choices().iter().map(|&list| &program[list].body);
    let combinations = lists
        .clone()
        .try_fold(1usize, |count, list| count.checked_mul(literals::length(list, program)?))?;
    if keys == combinations {
        return None;
    }
    let (name, given) = (&function.name, plural(keys, "key"));
    let (message, help) = match function.choices().len() {
        0 => (
            format!("`{name}` has {given}, but a move with no parameters takes 1"),
            "write `key 'F'`, or add a parameter, as in `(d in orthogonal)`",
        ),
        1 => (
            format!("`{name}` has {given}, but its list has {}", plural(combinations, "item")),
            "give one key for each item, in the list's order",
        ),
        _ => (
            format!(
                "`{name}` has {given}, but its parameters have {}",
                plural(combinations, "combination")
            ),
            "give one key for each combination, the last parameter varying fastest",
        ),
    };
    let error = Diagnostic::new(Code::Declaration, message).label(span, given).with_help(help);
    Some(lists.fold(error, |error, list| {
        error.label(list.span, plural(literals::length(list, program).unwrap_or(0), "item"))
    }))
}
