//! Which expressions read a place.

use super::*;

impl Place {
    /// The part of a local that `expr` reads. That of a `get` may not be there.
    pub fn in_local(expr: &Expr) -> Option<Place> {
        let (whole, access) = match &expr.kind {
            ExprKind::Local(local) => {
                let (ty, span) = (expr.ty.clone(), expr.span);
                return Some(Place { root: Root::Local(*local), path: vec![], ty, span });
            }
            ExprKind::Item(whole, field) => (&**whole, Access::Item(*field)),
            _ => expr.as_look_up().map(|(whole, key)| (whole, Access::Index(key.clone())))?,
        };
        let mut place = Place::in_local(whole)?;
        place.path.push(access);
        Some(Place { ty: expr.ty.clone(), ..place })
    }

    /// Whether `expr` is sure to be the value here.
    pub fn is_read_by(&self, expr: &Expr) -> bool {
        reads(expr, &self.root, &self.path)
    }

    /// The same, but it may be a `get` of the last key.
    pub fn is_looked_up_by(&self, expr: &Expr) -> bool {
        match (expr.as_look_up(), &self.path[..]) {
            (Some((whole, key)), [rest @ .., Access::Index(last)]) => {
                key.is_one_with(last) && reads(whole, &self.root, rest)
            }
            _ => self.is_read_by(expr),
        }
    }
}

impl Expr {
    /// Whether the two do nothing, and are sure to have one value.
    pub fn is_one_with(&self, other: &Expr) -> bool {
        use ExprKind::*;
        match (&self.kind, &other.kind) {
            (Scalar(a), Scalar(b)) => a == b,
            (Text(a), Text(b)) => a == b,
            (Local(a), Local(b)) => a == b,
            (Global(a), Global(b)) => a == b,
            (OnlyPiece(a), OnlyPiece(b)) => a == b,
            (Board, Board) => true,
            (Item(a, i), Item(b, j)) => i == j && a.is_one_with(b),
            (Attribute(a, i), Attribute(b, j)) => i == j && a.is_one_with(b),
            (Index(a, i), Index(b, j)) => a.is_one_with(b) && i.is_one_with(j),
            (Arithmetic(f, a, i), Arithmetic(g, b, j)) => {
                f == g && a.is_one_with(b) && i.is_one_with(j)
            }
            (Tuple(a), Tuple(b)) => a.iter().zip(b).all(|(a, b)| a.is_one_with(b)),
            (Builtin(f, a), Builtin(g, b)) => {
                f == g && a.iter().zip(b).all(|(a, b)| a.is_one_with(b))
            }
            _ => false,
        }
    }

    /// The collection and the key of `xs[k]` or `xs.get(k, …)`.
    fn as_look_up(&self) -> Option<(&Expr, &Expr)> {
        match &self.kind {
            ExprKind::Index(whole, key) => Some((whole, key)),
            ExprKind::Builtin(BuiltinId { special: Some(Special::Get), .. }, args) => {
                Some((&args[0], &args[1]))
            }
            _ => None,
        }
    }
}

fn reads(expr: &Expr, root: &Root, path: &[Access]) -> bool {
    match (&expr.kind, root, path) {
        (ExprKind::Item(whole, a), _, [rest @ .., Access::Item(b)]) => {
            a == b && reads(whole, root, rest)
        }
        (ExprKind::Index(whole, a), _, [rest @ .., Access::Index(b)]) => {
            a.is_one_with(b) && reads(whole, root, rest)
        }
        (ExprKind::Local(a), Root::Local(b), []) => a == b,
        (ExprKind::Global(a), Root::Var(b), []) => a == b,
        (ExprKind::Attribute(piece, a), Root::Piece(other, b), []) => {
            a == b && piece.is_one_with(other)
        }
        (kind, root, path) => matches!((kind, root, path), (ExprKind::Board, Root::Board, [])),
    }
}
