//! The language reference, sentence by sentence, on both engines.

mod boards;
mod bytecode;
mod corners;
mod declarations;
mod in_place;
mod input;
mod legends;
mod lists;
mod memo;
mod moves;
#[cfg(feature = "jit")]
mod native;
mod patterns;
mod pieces;
mod planes;
mod replacements;
mod rounds;
mod rules;
mod statements;
mod templates;
mod text;
mod values;
mod variants;

use crate::support::{Folder, run};

#[track_caller]
fn reads(program: &str, input: &str, expected: &str) {
    assert_eq!(run(program, input).output(), format!("{expected}\n"), "{program}");
}

#[track_caller]
fn prints(program: &str, expected: &str) {
    reads(program, "", expected);
}

/// What `print(values)` writes.
#[track_caller]
fn gives(values: &str, expected: &str) {
    prints(&format!("main {{ print({values}) }}"), expected);
}

/// A run that ends in an error whose report holds `part`.
#[track_caller]
fn fails_on(program: &str, input: &str, part: &str) {
    let outcome = run(program, input);
    assert!(outcome.error().contains(part), "no `{part}` in\n{}", outcome.stderr);
}

/// A program that passes the check, and whose run ends in an error with `part` in its message.
#[track_caller]
fn fails(program: &str, part: &str) {
    assert!(gridlang::Program::compile("puzzle.grid", program).is_ok(), "{program} is refused");
    let outcome = run(program, "");
    let message = outcome.error().lines().next().unwrap_or_default();
    assert!(message.contains(part), "no `{part}` in\n{}", outcome.stderr);
}

/// A program with just one error, which is found without running it and has `part` in its message.
#[track_caller]
fn refused(program: &str, part: &str) {
    let diagnostics = gridlang::check("puzzle.grid", program);
    let errors = diagnostics.iter().filter(|each| !each.is_warning());
    let messages: Vec<_> = errors.map(|each| each.message()).collect();
    assert!(matches!(messages[..], [only] if only.contains(part)), "{program}\ngives {messages:?}");
}

/// Whether the `test`s of a program all pass.
fn passes_its_tests(program: &str) -> bool {
    Folder::new().write("puzzle.grid", program).grid(&["test", "puzzle.grid"]).status == 0
}
