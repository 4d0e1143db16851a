//! Reads the values that a program writes out, without running anything.

use std::ops::RangeInclusive;

use crate::ir::{Expr, ExprKind, GlobalRole, Program, Special};

/// How many `let`s are followed, one to the next. They may go in a circle.
const MOST_STEPS: usize = 16;

/// What `expr` stands for, if it names a `let`.
pub(super) fn written<'p>(mut expr: &'p Expr, program: &'p Program) -> &'p Expr {
    for _ in 0..MOST_STEPS {
        let ExprKind::Global(id) = expr.kind else { break };
        let Some(value) = program[id].value.filter(|_| program[id].role == GlobalRole::Let) else {
            break;
        };
        expr = &program[value].body;
    }
    expr
}

pub(super) fn scalar(expr: &Expr, program: &Program) -> Option<i64> {
    if let ExprKind::Scalar(value) = written(expr, program).kind { Some(value) } else { None }
}

/// The ints or chars that `expr` is or holds. No range is empty.
pub(super) fn ranges(expr: &Expr, program: &Program) -> Option<Vec<RangeInclusive<i64>>> {
    let expr = match &written(expr, program).kind {
        ExprKind::Builtin(id, args) if matches!(id.special, Some(Special::List | Special::Set)) => {
            args.first()?
        }
        _ => expr,
    };
    let one = |value| value..=value;
    match &written(expr, program).kind {
        ExprKind::Scalar(value) => Some(vec![one(*value)]),
        ExprKind::Text(text) => Some(text.chars().map(|char| one(char as i64)).collect()),
        ExprKind::List(items) => items.iter().map(|item| scalar(item, program).map(one)).collect(),
        ExprKind::Range { start, end, inclusive } => {
            let (start, end) = (scalar(start, program)?, scalar(end, program)?);
            let last = end.checked_sub(i64::from(!inclusive)).filter(|&last| last >= start);
            Some(last.map(|last| start..=last).into_iter().collect())
        }
        _ => None,
    }
}

/// How many items a list, range or text has.
pub(super) fn length(expr: &Expr, program: &Program) -> Option<usize> {
    match &written(expr, program).kind {
        ExprKind::List(items) => Some(items.len()),
        ExprKind::Text(text) => Some(text.chars().count()),
        ExprKind::Range { .. } => match &ranges(expr, program)?[..] {
            [range] => usize::try_from(range.end().abs_diff(*range.start())).ok()?.checked_add(1),
            _ => Some(0),
        },
        _ => None,
    }
}
