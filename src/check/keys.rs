//! The keys of moves: one for each combination of arguments, and no two the same.

use foldhash::HashMap;

use super::literals;
use super::wording::invalid;
use crate::ir::{Function, Program};
use crate::source::{Diagnostic, Span, plural};

pub(super) fn check(program: &Program) -> Vec<Diagnostic> {
    let (mut errors, mut owners) = (vec![], HashMap::default());
    for each in &program.moves {
        let (Some((keys, span)), function) = (&each.keys, &program[each.function]) else {
            continue;
        };
        let changing = changing_list(function, *span, program);
        errors.extend(changing.or_else(|| wrong_count(function, keys.len(), *span, program)));
        errors.extend(
            keys.iter().find_map(|&key| {
                unusable(key, *span, owners.insert(key, (&*function.name, *span)))
            }),
        );
    }
    errors
}

/// `owner` is the move that has the key already, and where.
fn unusable(key: char, span: Span, owner: Option<(&str, Span)>) -> Option<Diagnostic> {
    if key.is_whitespace() && key != ' ' {
        let error = invalid("this white space cannot be a key, since `play` skips it").at(span);
        return Some(error.with_help("choose a char that shows, such as `.`, or Space: `' '`"));
    }
    let error = match owner? {
        (owner, first) if first == span => {
            invalid(format!("`{owner}` has the key {key:?} twice")).at(span)
        }
        (owner, first) => invalid(format!("the key {key:?} belongs to `{owner}` already"))
            .label(span, "taken again")
            .label(first, "first taken here"),
    };
    Some(error.with_help("a key stands for one move: choose another"))
}

fn changing_list(function: &Function, keys: Span, program: &Program) -> Option<Diagnostic> {
    let mut lists = function.choices().iter().map(|&list| &program[list]);
    let list = lists.find(|list| !list.effects.reads.is_empty() || list.effects.random)?;
    let why = if list.effects.random { "this calls `random`" } else { "this reads the position" };
    let error = invalid("a move with keys needs lists that never change");
    Some(error.label(list.body.span, why).at(keys).with_help(format!(
        "put the list in a `let`; or leave the keys out, and write the move as `{}(…)`",
        function.name
    )))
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
    let (but, help) = match function.choices().len() {
        0 => (
            "a move with no parameters takes 1".to_owned(),
            "write `key 'F'`, or add a parameter, as in `(d in orthogonal)`",
        ),
        1 => (
            format!("its list has {}", plural(combinations, "item")),
            "give one key for each item, in the list's order",
        ),
        _ => (
            format!("its parameters have {}", plural(combinations, "combination")),
            "give one key for each combination, the last parameter varying fastest",
        ),
    };
    let error =
        invalid(format!("`{name}` has {given}, but {but}")).label(span, given).with_help(help);
    Some(lists.fold(error, |error, list| {
        error.label(list.span, plural(literals::length(list, program).unwrap_or(0), "item"))
    }))
}
