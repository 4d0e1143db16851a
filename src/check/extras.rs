//! What a base adds for the play screen must not stand in a variant's way. These *extras* are its
//! `marks`, the ranges of its `param`s, and moves that the program can do without.

use super::Checked;
use super::extends::base_name;
use crate::builtins::bundled;
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Sources};
use crate::syntax::tokens::tokens;
use crate::syntax::tree::{Declaration, DeclarationKind as Kind, File};

/// A bundled program that never plays or searches has moves only for the play screen. They give way
/// to a variant's own, whose searches they would otherwise change.
pub(super) fn give_way(variant: &File, bases: &mut [File], sources: &Sources) {
    const USERS_OF_MOVES: [&str; 6] = ["win", "lose", "play", "solve", "reachable", "stuck"];
    let is_move = |each: &Declaration| matches!(each.kind, Kind::Move(_));
    let uses_moves = |each: &Declaration| {
        tokens(sources.text(each.span)).any(|token| USERS_OF_MOVES.contains(&token.text))
    };
    let (mut above, mut has_moves) = (variant, false);
    for base in bases {
        has_moves |=
            above.declarations.iter().any(|it| is_move(it) || matches!(it.kind, Kind::Fill(_)));
        let is_bundled =
            base_name(above).is_some_and(|name| bundled::source(&name.value).is_some());
        if has_moves && is_bundled && !base.declarations.iter().any(uses_moves) {
            base.declarations.retain(|each| !is_move(each));
        }
        above = base;
    }
}

/// Checks a variant that has errors again, with one more sort of extra left out each time.
pub(super) fn without(mut bases: Vec<File>, check: impl Fn(&[File]) -> Checked) -> Option<Checked> {
    let declarations = bases.iter_mut().flat_map(|base| &mut base.declarations);
    let ranges = declarations.filter_map(|each| match &mut each.kind {
        Kind::Param(param) => param.range.take(),
        _ => None,
    });
    if ranges.count() > 0
        && let checked @ Checked { program: Some(_), .. } = check(&bases)
    {
        return Some(checked);
    }
    let mut left_out = vec![];
    for keyword in ["marks", "move"] {
        let before = left_out.len();
        for base in &mut bases {
            left_out.extend(base.declarations.extract_if(.., |each| each.keyword.text == keyword));
        }
        if left_out.len() == before {
            continue;
        }
        let mut checked = check(&bases);
        let is_enough = |it: &&Program| keyword == "marks" || needs_no_moves(it);
        let Some(program) = checked.program.as_ref().filter(is_enough) else { continue };
        let warnings = left_out.iter().map(|each| {
            let message = format!("the inherited `{}` is left out", each.key().name());
            let help = "it does not fit this variant; to keep it, declare it again";
            let warning = Diagnostic::new(Code::Unused, message).at(each.name_span());
            warning.with_help(help).with_sources(&program.sources)
        });
        checked.diagnostics.extend(warnings);
        return Some(checked);
    }
    None
}

/// True if it has a `main`, and nothing to win, play or solve.
fn needs_no_moves(program: &Program) -> bool {
    let asks = program.functions.iter().any(|it| it.effects.uses_keys || it.effects.supposes);
    program.main.is_some() && program.win.is_none() && program.lose.is_none() && !asks
}
