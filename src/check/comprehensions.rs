//! Comprehensions, and what they and `for` walk.

use super::checker::Checker;
use super::scope::Origin;
use super::ty::{Field, Ty};
use super::typed::{Typed, lower_all};
use super::wording::type_error;
use crate::ir::{Clause, ExprKind, Special};
use crate::source::Span;
use crate::syntax::tree;

impl<'a> Checker<'a> {
    /// A map is the built-in `map` of a list of pairs. `by` pairs each item with its key too.
    pub fn comprehension(&mut self, written: &'a tree::Comprehension, span: Span) -> Typed {
        let clauses = written.clauses.iter().map(|clause| match clause {
            tree::Clause::If(condition) => Clause::If(self.condition(condition).lower()),
            tree::Clause::For(binding, items) => {
                let items = self.walked(items);
                let item = self.item_of(&items, "`for`");
                Clause::For(self.binding(binding, &item, Origin::Loop), items.lower())
            }
        });
        let clauses = clauses.collect();
        let (mut item, mut map) = (self.value(&written.item), None);
        if let Some(value) = &written.value {
            let value = self.value(value);
            map = Some(self.map_type(item.ty.clone(), value.ty.clone(), span));
            item = pair(item, value);
        }
        let ty = Ty::list(item.ty.clone());
        if let Some(key) = &written.order {
            let key = self.value(key);
            if key.ty.holds_piece() {
                let error = type_error("pieces have no order").at(key.span);
                self.report(
                    error.with_help("order them by something that they hold, such as `pos`"),
                );
            }
            item = pair(item, key);
        }
        let listed = Ty::list(item.ty.clone());
        let mut whole =
            Typed::new(ExprKind::Comprehension { clauses, item: item.boxed() }, listed, span);
        if written.order.is_some() {
            whole = whole.through(Special::OrderedBy, ty);
        }
        match map {
            Some(map) => whole.through(Special::Map, map),
            None => whole,
        }
    }

    /// What a `for` goes through: for a grid, its points.
    pub fn walked(&mut self, items: &'a tree::Expr) -> Typed {
        let items = self.value(items);
        match items.ty {
            Ty::Grid(_) => items.through(Special::Points, Ty::list(Ty::point())),
            _ => items,
        }
    }
}

fn pair(a: Typed, b: Typed) -> Typed {
    let ty = Ty::tuple([&a, &b].map(|it| Field { name: None, ty: it.ty.clone() }));
    let span = a.span.to(b.span);
    Typed::new(ExprKind::Tuple(lower_all([a, b])), ty, span)
}
