//! Entries that fail as code, because they were meant as something else.

use super::{commands, usage};
use crate::ir::Program;
use crate::source::{Code, Diagnostic};

/// A better message than `error` for `help`, `load sokoban`, `main()` or a string of keys.
pub(super) fn meant(entry: &str, error: &Diagnostic, program: &Program) -> Option<Diagnostic> {
    let entry = entry.trim();
    let bare = entry.trim_end_matches("()");
    let (word, rest) = bare.split_once(' ').unwrap_or((bare, ""));
    let command = commands::named(word).filter(|_| word.len() > 1 || word == "?");
    let command =
        command.filter(|it| rest.is_empty() || !(it.argument.is_empty() || rest.contains(':')));
    let keys = || program.moves.iter().flat_map(|each| &each.keys).flat_map(|keys| &keys.0);
    let is_key = |typed: char| keys().any(|key| key.eq_ignore_ascii_case(&typed));
    let (message, fix) = match (error.kind(), command) {
        (Code::Name | Code::Syntax, Some(command))
            if error.kind() == Code::Syntax || rest.is_empty() =>
        {
            ("a command begins with a colon", format!(":{} {rest}", command.name))
        }
        (Code::Syntax, _) if word == "else" => {
            ("an `else` must be in the same entry as its `if`", "if c { … } else { … }".to_owned())
        }
        (Code::Name, _) if bare == "main" => ("`main` is run by a command", ":run".to_owned()),
        (Code::Name, _) if entry.chars().all(is_key) => {
            ("keys are not code, but `play` takes them", format!("play(\"{entry}\")"))
        }
        _ => return None,
    };
    Some(usage(message).with_help(format!("write `{}`", fix.trim_end())))
}
