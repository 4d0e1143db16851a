//! Assignments such as `s = s + t` and `g = g.stamp(…)`, whose value is the old one with a small
//! change. As written they would copy it, and a loop of them would take quadratic time.

use crate::ir::{Access, BuiltinId, Expr, ExprKind, Operator, Place, Root, Special};

pub(super) enum InPlace<'e> {
    /// The place as it is read, and all that is joined to it.
    Append(&'e Expr, Expr),
    /// Its first argument is the place.
    Builtin(BuiltinId, &'e [Expr]),
}

impl InPlace<'_> {
    pub fn of<'e>(place: &Place, value: &'e Expr) -> Option<InPlace<'e>> {
        use Special::{Difference, Stamp, Union};
        let is_place = |expr| reads(expr, &place.root, &place.path);
        match &value.kind {
            ExprKind::Builtin(
                id @ BuiltinId { special: Some(Stamp | Union | Difference), .. },
                args,
            ) => is_place(&args[0]).then_some(InPlace::Builtin(*id, args)),
            ExprKind::Arithmetic(Operator::Add, _, _) if value.ty.item().is_some() => {
                let (mut first, mut more) = (value, None);
                while let ExprKind::Arithmetic(Operator::Add, before, last) = &first.kind {
                    let join =
                        |rest| ExprKind::Arithmetic(Operator::Add, last.clone(), Box::new(rest));
                    let joined =
                        more.map(|rest| Expr::new(join(rest), value.ty.clone(), value.span));
                    (first, more) = (before, joined.or_else(|| Some(Expr::clone(last))));
                }
                more.filter(|_| is_place(first)).map(|more| InPlace::Append(first, more))
            }
            _ => None,
        }
    }
}

/// Whether `expr` is sure to be the value at a place.
fn reads(expr: &Expr, root: &Root, path: &[Access]) -> bool {
    match (&expr.kind, root, path) {
        (ExprKind::Item(whole, a), _, [rest @ .., Access::Item(b)]) => {
            a == b && reads(whole, root, rest)
        }
        (ExprKind::Index(whole, a), _, [rest @ .., Access::Index(b)]) => {
            are_one(a, b) && reads(whole, root, rest)
        }
        (ExprKind::Local(a), Root::Local(b), []) => a == b,
        (ExprKind::Global(a), Root::Var(b), []) => a == b,
        (ExprKind::Attribute(piece, a), Root::Piece(other, b), []) => {
            a == b && are_one(piece, other)
        }
        (kind, root, path) => matches!((kind, root, path), (ExprKind::Board, Root::Board, [])),
    }
}

/// Whether two expressions do nothing, and are sure to have one value.
fn are_one(a: &Expr, b: &Expr) -> bool {
    use ExprKind::*;
    match (&a.kind, &b.kind) {
        (Scalar(a), Scalar(b)) => a == b,
        (Text(a), Text(b)) => a == b,
        (Local(a), Local(b)) => a == b,
        (Global(a), Global(b)) => a == b,
        (OnlyPiece(a), OnlyPiece(b)) => a == b,
        (Board, Board) => true,
        (Item(a, i), Item(b, j)) => i == j && are_one(a, b),
        (Attribute(a, i), Attribute(b, j)) => i == j && are_one(a, b),
        (Index(a, i), Index(b, j)) => are_one(a, b) && are_one(i, j),
        (Arithmetic(f, a, i), Arithmetic(g, b, j)) => f == g && are_one(a, b) && are_one(i, j),
        (Tuple(a), Tuple(b)) => a.iter().zip(b).all(|(a, b)| are_one(a, b)),
        (Builtin(f, a), Builtin(g, b)) => f == g && a.iter().zip(b).all(|(a, b)| are_one(a, b)),
        _ => false,
    }
}
