//! Finds statements that throw away a value and do nothing else.

use crate::builtins;
use crate::ir::{Comparison, Expr, ExprKind, Function, Intrinsic, Program, Role, Type};
use crate::source::{Code, Diagnostic};

/// Unless the program `is_whole`, a call may lead to code that was left out for an error.
pub(super) fn check(program: &Program, is_whole: bool) -> Vec<Diagnostic> {
    let mut errors = vec![];
    for function in &program.functions {
        // Where the result is used, that use has an error which says the same.
        let mut is_result_reported = !is_whole;
        function.body.traverse(&mut |expr| {
            for statement in
                statements(expr).into_iter().filter(|line| is_discarded(line, program, is_whole))
            {
                let is_result = matches!(function.role, Role::Fn)
                    && function.result == Type::Unit
                    && ends_in(&function.body, statement);
                if !is_result || !std::mem::replace(&mut is_result_reported, true) {
                    errors.push(discarded(statement.unbraced(), is_result, function, program));
                }
            }
        });
    }
    errors
}

/// The parts of `expr` whose values it drops.
fn statements(expr: &Expr) -> Vec<&Expr> {
    match (&expr.kind, &expr.ty) {
        (ExprKind::Block(lines), Type::Unit) => lines.iter().collect(),
        (ExprKind::Block(lines), _) => lines.iter().rev().skip(1).rev().collect(),
        (_, Type::Unit) => branches(expr),
        _ => vec![],
    }
}

fn branches(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::If { then, otherwise, .. } => {
            [&**then].into_iter().chain(otherwise.as_deref()).collect()
        }
        ExprKind::Match { cases, .. } => cases.iter().map(|(_, body)| body).collect(),
        _ => vec![],
    }
}

fn is_discarded(statement: &Expr, program: &Program, is_whole: bool) -> bool {
    let acts = |part: &Expr| match &part.kind {
        ExprKind::Call(function, _) => {
            let Function { role, effects, result, .. } = &program[*function];
            let draws = effects.random && std::ptr::eq(part, statement);
            let is_action = matches!(role, Role::Rule | Role::Move { .. }) || *result == Type::Unit;
            let has_effect =
                effects.prints || effects.requires || effects.pays || !effects.writes.is_empty();
            !is_whole || is_action || draws || has_effect
        }
        ExprKind::Intrinsic(Intrinsic::Random, _) => std::ptr::eq(part, statement),
        ExprKind::Intrinsic(Intrinsic::Play | Intrinsic::Guess, _)
        | ExprKind::Spawn { .. }
        | ExprKind::Mutate(..)
        | ExprKind::Rounds(_) => true,
        _ => matches!(part.ty, Type::Unit | Type::Never),
    };
    statement.search(acts).is_none()
}

fn ends_in(code: &Expr, statement: &Expr) -> bool {
    match &code.kind {
        _ if std::ptr::eq(code, statement) => true,
        ExprKind::Block(lines) => lines.last().is_some_and(|last| ends_in(last, statement)),
        _ => branches(code).into_iter().any(|branch| ends_in(branch, statement)),
    }
}

fn discarded(
    statement: &Expr,
    is_result: bool,
    function: &Function,
    program: &Program,
) -> Diagnostic {
    let quote = |expr: &Expr| super::wording::quote(&program.sources, expr.span, "…");
    let is_variable = |expr: &Expr| {
        use ExprKind::*;
        matches!(expr.kind, Local(_) | Global(_) | Board | Attribute(..) | Index(..))
    };
    let (callee, arguments) = match &statement.kind {
        ExprKind::Builtin(id, arguments) => (Some(builtins::get(*id).name), &arguments[..]),
        ExprKind::Call(id, arguments) => (Some(&*program[*id].name), &arguments[..]),
        ExprKind::Intrinsic(Intrinsic::Solve, _) => (Some("solve"), &[][..]),
        ExprKind::Intrinsic(Intrinsic::Solutions, _) => (Some("solutions"), &[][..]),
        _ => (None, &[][..]),
    };
    let message = match callee {
        Some(name) => {
            format!("`{name}` changes nothing, and the value that it gives is thrown away")
        }
        None => "this value is thrown away".into(),
    };
    let help = match (&statement.kind, arguments.first()) {
        (_, Some(first))
            if first.ty == statement.ty
                && is_variable(first)
                && (!is_result || matches!(first.kind, ExprKind::Board)) =>
        {
            format!("keep it: `{} = {}`", quote(first), quote(statement))
        }
        _ if is_result => {
            let ty = super::ty::type_name(&statement.ty, program);
            format!("to give it as the result, declare its type: `fn {}(…) -> {ty}`", function.name)
        }
        (ExprKind::Compare(Comparison::Equal, left, _), _) if is_variable(left) => {
            "`==` compares; `=` assigns".into()
        }
        (ExprKind::Intrinsic(Intrinsic::Solve, _), _) => {
            "to make its moves, write `play(solve().moves)`".into()
        }
        (ExprKind::Intrinsic(Intrinsic::Solutions, _), _) => {
            "to fill the board in, write `guess()`".into()
        }
        (ExprKind::Negate(_), _) => {
            "to go on from the line above, end that line with the `-`".into()
        }
        _ if statement.ty == Type::Bool && matches!(function.role, Role::Move { .. }) => {
            format!("to make the move depend on it, write `require {}`", quote(statement))
        }
        _ if matches!(function.role, Role::Rule)
            && program.board.is_some_and(|cell| cell.ty() == statement.ty) =>
        {
            format!("to write it in the cell, leave the braces out: `-> {}`", quote(statement))
        }
        _ => format!("show it with `print({})`, or name it with `let`", quote(statement)),
    };
    Diagnostic::new(Code::Effect, message).label(statement.span, "not used").with_help(help)
}
