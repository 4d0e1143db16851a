//! What the compiler and the fast paths ask about one expression.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::acts::{Act, Hazard, acts, any_act, own_acts};
use super::effects::effects;
use crate::ir::{Effects, Expr, ExprKind, LocalId, Parts, Program};
use crate::source::Span;

/// The locals that an expression takes from the code around it.
#[derive(Default)]
pub(crate) struct Locals {
    pub read: BTreeSet<LocalId>,
    pub written: BTreeSet<LocalId>,
}

impl Locals {
    pub fn of<'e>(program: &Program, code: impl IntoIterator<Item = &'e Expr>) -> Locals {
        let (mut locals, mut own) = (Locals::default(), BTreeSet::new());
        // Only the code after a declaration can use it, and acts come in that order.
        let mut note = |act| match act {
            Act::Declare(local) => _ = own.insert(local),
            Act::ReadLocal(local) if !own.contains(&local) => _ = locals.read.insert(local),
            Act::WriteLocal(local) if !own.contains(&local) => _ = locals.written.insert(local),
            _ => {}
        };
        code.into_iter().for_each(|expr| acts(program, expr, &mut note));
        locals
    }

    pub fn all(&self) -> impl Iterator<Item = LocalId> {
        self.read.union(&self.written).copied()
    }
}

/// A local, or one field of it.
pub(super) type LocalPart = (LocalId, Option<usize>);

/// The locals that `code` mentions; of one that it reads only field by field, those fields.
pub(super) fn parts_used<'e>(
    program: &Program,
    code: impl IntoIterator<Item = &'e Expr>,
) -> Vec<LocalPart> {
    let (mut parts, mut tuples) = (vec![], HashSet::new());
    for expr in code {
        expr.traverse(&mut |part| match &part.kind {
            ExprKind::Item(tuple, field) if let ExprKind::Local(local) = tuple.kind => {
                tuples.insert(tuple.id);
                parts.push((local, Some(*field)));
            }
            _ if tuples.remove(&part.id) => {}
            _ => own_acts(program, part, |act| {
                if let Act::ReadLocal(local) | Act::WriteLocal(local) = act {
                    parts.push((local, None));
                }
            }),
        });
    }
    parts
}

/// Whether evaluating `expr` may change a local or the position.
pub(crate) fn disturbs(program: &Program, expr: &Expr) -> bool {
    any_act(program, expr, |act| match act {
        Act::Call(callee) => !program[callee].effects.writes.is_empty(),
        _ => matches!(act, Act::Write(_) | Act::WriteLocal(_)),
    })
}

pub(crate) fn jumps(program: &Program, expr: &Expr) -> bool {
    any_act(program, expr, |act| matches!(act, Act::Jump))
}

/// Whether `expr` does nothing, and has one value for as long as the locals stay as they are.
pub(crate) fn is_steady(program: &Program, expr: &Expr) -> bool {
    reads_alone(effects(program, expr)).is_some_and(|reads| reads.is_empty())
        && !any_act(program, expr, |act| matches!(act, Act::Jump | Act::WriteLocal(_)))
}

/// What is read of the position, if these effects are nothing but reads.
fn reads_alone(mut effects: Effects) -> Option<Parts> {
    let reads = std::mem::take(&mut effects.reads);
    effects.constants.clear();
    (effects == Effects::default()).then_some(reads)
}

/// The *gates* of a move, and its other statements. A gate is the condition of a `require` at its start,
/// which only reads, and reads no argument.
pub(crate) fn split_gates<'e>(program: &Program, body: &'e Expr) -> (Vec<&'e Expr>, &'e [Expr]) {
    let statements = match &body.kind {
        ExprKind::Block(statements) => &statements[..],
        _ => std::slice::from_ref(body),
    };
    let as_gate = |statement: &'e Expr| {
        let ExprKind::Require(condition) = &statement.kind else { return None };
        let is_gate = reads_alone(effects(program, condition)).is_some()
            && !jumps(program, condition)
            && Locals::of(program, [&**condition]).all().next().is_none();
        is_gate.then_some(&**condition)
    };
    let gates: Vec<_> = statements.iter().map_while(as_gate).collect();
    let rest = &statements[gates.len()..];
    (gates, rest)
}

/// Each way in which evaluating `expr` may do more than give a value. Code with none may be
/// evaluated early, late or in any order.
pub(crate) fn hazards<'e>(program: &Program, expr: &'e Expr) -> Vec<Hazard<'e>> {
    let mut hazards = vec![];
    acts(program, expr, |act| match act {
        Act::Read(_) | Act::Constant(_) | Act::Declare(_) | Act::ReadLocal(_) => {}
        Act::Fail(hazard) => hazards.push(hazard),
        _ => hazards.push(Hazard::Other),
    });
    hazards
}

/// The place of the smallest part of `expr` whose effects pass `test`, to be shown to the user.
pub(crate) fn culprit(
    program: &Program,
    mut expr: &Expr,
    test: impl Fn(&Effects) -> bool,
) -> Option<Span> {
    const DEEPEST: usize = 16;
    test(&effects(program, expr)).then_some(())?;
    for _ in 0..DEEPEST {
        let mut guilty = None;
        expr.children(&mut |part| {
            guilty = guilty.or_else(|| test(&effects(program, part)).then_some(part));
        });
        let Some(part) = guilty else { break };
        expr = part;
    }
    Some(expr.span)
}
