//! A *projection* is an expression that only picks stored things out of a state, such as
//! `(walker.pos, fuel)`. It may differ in every state, so that no trace of it would be used twice;
//! it is decoded from the state's fields instead.

use super::keys::{Layout, Variable};
use crate::ir::{Expr, ExprKind};
use crate::world::Value;

pub(super) enum Projection {
    /// The variable of the layout's dictionary with this index.
    Variable(usize),
    RoamerPlace,
    Item(Box<Projection>, usize),
    Tuple(Vec<Projection>),
}

impl Projection {
    pub fn of(expr: &Expr, layout: &Layout) -> Option<Projection> {
        let variable = match &expr.unbraced().kind {
            ExprKind::Global(var) => Variable::Var(*var),
            ExprKind::Attribute(piece, attribute) => match piece.kind {
                ExprKind::OnlyPiece(kind) => Variable::Of(kind, *attribute),
                _ => return None,
            },
            ExprKind::Item(tuple, index) => {
                return Some(Projection::Item(Projection::of(tuple, layout)?.into(), *index));
            }
            ExprKind::Tuple(items) => {
                let items = items.iter().map(|item| Projection::of(item, layout));
                return items.collect::<Option<_>>().map(Projection::Tuple);
            }
            _ => return None,
        };
        if layout.roamer.iter().any(|it| it.place == variable) {
            return Some(Projection::RoamerPlace);
        }
        layout.dictionaries.iter().position(|it| it.variable == variable).map(Projection::Variable)
    }

    pub fn read(&self, layout: &Layout, state: &[u64]) -> Value {
        match self {
            Projection::Variable(index) => {
                let dictionary = &layout.dictionaries[*index];
                dictionary.codes.values[dictionary.field.get(state)].clone()
            }
            Projection::RoamerPlace => {
                let roamer = layout.roamer.as_ref().expect("it was made for this layout");
                roamer.decode(roamer.field.get(state)).into()
            }
            Projection::Item(tuple, index) => tuple.read(layout, state).field(*index),
            Projection::Tuple(items) => {
                Value::tuple(items.iter().map(|it| it.read(layout, state)).collect::<Vec<_>>())
            }
        }
    }
}
