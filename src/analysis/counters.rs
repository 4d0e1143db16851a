//! The counters of a loop's body: int locals that it only adds to, so that they decide nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::effects;
use crate::ir::{Expr, ExprKind, LocalId, Operator, Program, Root, Target, Type};

pub(crate) fn counters(program: &Program, body: &Expr) -> BTreeSet<LocalId> {
    // Whether a round of `settle { n = n + random(0..2) }` changes anything has to depend on `n`.
    let takes_sums = !effects(program, body).random;
    // For each local, how often it is read other than to add to it.
    let (mut reads, mut added_to, mut replaced) =
        (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    body.traverse(&mut |expr| {
        if let ExprKind::Local(local) = expr.kind {
            *reads.entry(local).or_insert(0) += 1;
        }
        for place in expr.places() {
            let Root::Local(local) = place.root else { continue };
            let adds = match &expr.kind {
                _ if place.ty != Type::Int || !place.path.is_empty() => false,
                ExprKind::Update(_, operator, _) => {
                    matches!(operator, Operator::Add | Operator::Subtract)
                }
                ExprKind::Assign(Target::Place(_), sum) if takes_sums && has_term(sum, local) => {
                    *reads.entry(local).or_insert(0) -= 1;
                    true
                }
                _ => false,
            };
            if adds { &mut added_to } else { &mut replaced }.insert(local);
        }
    });
    added_to.retain(|local| !replaced.contains(local) && reads.get(local).is_none_or(|&n| n == 0));
    added_to
}

/// Whether `sum` is the local, plus or minus other things.
fn has_term(sum: &Expr, local: LocalId) -> bool {
    match &sum.kind {
        ExprKind::Local(it) => *it == local,
        ExprKind::Arithmetic(Operator::Add, a, b) => has_term(a, local) || has_term(b, local),
        ExprKind::Arithmetic(Operator::Subtract, a, _) => has_term(a, local),
        _ => false,
    }
}
