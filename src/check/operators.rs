//! Arithmetic, comparisons, `in`, `and` and `or`.

use super::checker::Checker;
use super::habits;
use super::ty::Ty;
use super::typed::{Typed, Want};
use super::wording::type_error;
use crate::ir::{Comparison, ExprKind, Operator};
use crate::source::{Diagnostic, Span};
use crate::syntax::tree::{Expr, ExprKind as Written, Infix};

impl<'a> Checker<'a> {
    pub fn negate(&mut self, operand: &'a Expr, span: Span) -> Typed {
        let operand = self.value(operand);
        let ty = match &operand.ty {
            ty if ty.is_open() => return Typed::unsure(span),
            Ty::Int => Ty::Int,
            ty if ty.fits_point() => Ty::point(),
            ty if ty.dimensions().is_some() => ty.known(),
            ty => {
                let found = self.a(ty);
                let error = type_error(format!(
                    "`-` needs an `int` or a tuple of ints, but this is {found}"
                ));
                let help =
                    matches!(ty, Ty::Bool).then_some("the opposite of a condition is `not …`");
                return self.refuse(span, error.label(operand.span, found).with_any_help(help));
            }
        };
        Typed::new(ExprKind::Negate(operand.boxed()), ty, span)
    }

    pub fn not(&mut self, operand: &'a Expr, span: Span) -> Typed {
        if let Written::Char(_) | Written::Text(_) | Written::Range { .. } = operand.kind {
            let error = type_error("`not` before cells is only an argument, and not a value");
            let help = "write it in the call, as in `g.points(not '#')`; or compare: `c != '#'`";
            return self.refuse(span, error.with_help(help));
        }
        let operand = self.expect(operand, &Ty::Bool, "what follows `not`");
        Typed::new(ExprKind::Not(operand.boxed()), Ty::Bool, span)
    }

    pub fn binary(
        &mut self,
        operator: Infix,
        left: &'a Expr,
        right: &'a Expr,
        span: Span,
    ) -> Typed {
        if let Infix::And | Infix::Or = operator {
            return self.logic(operator == Infix::Or, left, right, span);
        }
        let (left, right) = (self.value(left), self.value(right));
        match operator {
            Infix::Arithmetic(operator) => self.arithmetic(operator, left, right, span),
            Infix::Compare(comparison) => self.compare(comparison, left, right, span),
            Infix::NotIn => {
                let is_in = self.membership(left, right, span);
                Typed::new(ExprKind::Not(is_in.boxed()), Ty::Bool, span)
            }
            _ => self.membership(left, right, span),
        }
    }

    fn logic(&mut self, is_or: bool, left: &'a Expr, right: &'a Expr, span: Span) -> Typed {
        let role = if is_or { "each side of `or`" } else { "each side of `and`" };
        let (left, right) = (self.expect(left, &Ty::Bool, role).boxed(), self.value(right));
        let is_other_value = !matches!(right.ty, Ty::Bool) && !right.ty.is_open();
        let right = match &left.kind {
            // As in `c == 'a' or 'b'`.
            ExprKind::Compare(Comparison::Equal, subject, other)
                if is_or && is_other_value && other.ty == right.ty.lower() =>
            {
                let [x, a, b] =
                    [subject.span, other.span, right.span].map(|it| self.quote(it, "…"));
                let message = format!("{role} must be a `bool`, but this is {}", self.a(&right.ty));
                let help = format!("write `{x} in [{a}, {b}]`");
                self.refuse(right.span, type_error(message).with_help(help))
            }
            _ => self.deliver(right, Want::Type(&Ty::Bool, role)),
        };
        let join = if is_or { ExprKind::Or } else { ExprKind::And };
        Typed::new(join(left, right.boxed()), Ty::Bool, span)
    }

    fn arithmetic(&mut self, operator: Operator, left: Typed, right: Typed, span: Span) -> Typed {
        let ty = self.arithmetic_type(operator, &left, &right);
        if ty.is_unsure() {
            return Typed::unsure(span);
        }
        let [left, right] = [left, right].map(|side| side.joined_to(&ty).boxed());
        Typed::new(ExprKind::Arithmetic(operator, left, right), ty, span)
    }

    /// The type of `left operator right`.
    pub fn arithmetic_type(&mut self, operator: Operator, left: &Typed, right: &Typed) -> Ty {
        use Operator::*;
        let (a, b) = (left.ty.known(), right.ty.known());
        match (operator, &a, &b) {
            (_, Ty::Unsure, _) | (_, _, Ty::Unsure) => Ty::Unsure,
            (Divide | Remainder, ..) if a.unify(&Ty::Int) && b.unify(&Ty::Int) => Ty::Int,
            (Add | Subtract, Ty::Int | Ty::Tuple(_) | Ty::List(_), Ty::Unknown(_))
            | (Add | Subtract, Ty::Unknown(_), Ty::Int | Ty::Tuple(_) | Ty::List(_))
                if a.unify(&b) =>
            {
                self.arithmetic_type(operator, left, right)
            }
            (_, Ty::Unknown(_), _) | (_, _, Ty::Unknown(_)) => Ty::Unsure,
            (_, Ty::Int, Ty::Int) => Ty::Int,
            (Add | Subtract, ..) if a.fits_point() && b.fits_point() => Ty::point(),
            (Multiply, Ty::Int, point) | (Multiply, point, Ty::Int) if point.fits_point() => {
                Ty::point()
            }
            (Add | Subtract, ..)
                if let Some(count) = a.dimensions()
                    && b.dimensions() == Some(count) =>
            {
                if a.unify(&b) {
                    a.merged(&b)
                } else {
                    Ty::ints(count)
                }
            }
            (Multiply, Ty::Int, many) | (Multiply, many, Ty::Int)
                if matches!(many, Ty::List(_)) || many.dimensions().is_some() =>
            {
                many.clone()
            }
            (Multiply, Ty::Int, Ty::Text | Ty::Char) | (Multiply, Ty::Text | Ty::Char, Ty::Int) => {
                Ty::Text
            }
            (Add, Ty::Text, Ty::Text | Ty::Char) | (Add, Ty::Char, Ty::Text) => Ty::Text,
            (Add, Ty::List(_), Ty::List(_)) if a.unify(&b) => a.merged(&b),
            _ => {
                self.report(self.bad_arithmetic(operator, left, right));
                Ty::Unsure
            }
        }
    }

    fn bad_arithmetic(&self, operator: Operator, left: &Typed, right: &Typed) -> Diagnostic {
        use Operator::*;
        let (a, b) = (self.a(&left.ty), self.a(&right.ty));
        let message = match operator {
            Add => format!("cannot add {b} to {a}"),
            Subtract => format!("cannot subtract {b} from {a}"),
            Multiply => format!("cannot multiply {a} by {b}"),
            Divide | Remainder => format!("cannot divide {a} by {b}"),
        };
        let (x, y) = (self.quote(left.span, "…"), self.quote(right.span, "…"));
        let help = habits::arithmetic(operator, (&left.ty.known(), x), (&right.ty.known(), y));
        type_error(message).label(left.span, a).label(right.span, b).with_any_help(help)
    }

    fn compare(&mut self, comparison: Comparison, left: Typed, right: Typed, span: Span) -> Typed {
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let are_points = left.ty.is_point() && right.ty.is_point();
        if !(are_points || left.ty.unify(&right.ty)) {
            let (a, b) = (self.a(&left.ty), self.a(&right.ty));
            let help = match (&left.ty, &right.ty) {
                (Ty::Int, Ty::Bool) | (Ty::Bool, Ty::Int) => {
                    Some("a `bool` is `true` or `false`, never a number".into())
                }
                (ty, Ty::Piece(kind)) | (Ty::Piece(kind), ty) if ty.as_cell().is_some() => {
                    let name = &self.program[*kind].name;
                    Some(format!(
                        "pieces stand on cells, and are not in them: ask \
                         `len(every {name} at p) > 0`"
                    ))
                }
                (Ty::Piece(_), _) => self.conversion_help(&left, &right.ty),
                _ => self
                    .conversion_help(&right, &left.ty)
                    .or_else(|| self.conversion_help(&left, &right.ty)),
            };
            let error = type_error(format!("cannot compare {a} with {b}"));
            self.report(error.label(left.span, a).label(right.span, b).with_any_help(help));
        } else if is_ordering && left.ty.holds_piece() {
            let error = type_error("pieces have no order").at(span);
            self.report(error.with_help("compare their places, as in `a.pos < b.pos`"));
        }
        Typed::new(ExprKind::Compare(comparison, left.boxed(), right.boxed()), Ty::Bool, span)
    }

    fn membership(&mut self, item: Typed, whole: Typed, span: Span) -> Typed {
        let wanted = match (item.ty.known(), whole.ty.known()) {
            (_, Ty::Unknown(_) | Ty::Unsure) | (Ty::Text | Ty::Unknown(_), Ty::Text) => Ty::Unsure,
            (ty, Ty::Grid(_)) if ty.as_cell().is_some() => {
                let (cell, grid) = (self.quote(item.span, "…"), self.quote(whole.span, "…"));
                let found = self.a(&ty);
                let message =
                    format!("`in` asks whether a `point` is on a grid, but this is {found}");
                let help = format!("to look for a cell's value, write `{grid}.count({cell}) > 0`");
                self.refuse(item.span, type_error(message).with_help(help)).ty
            }
            (_, Ty::Grid(_)) => Ty::point(),
            _ => self.item_of(&whole, "`in`"),
        };
        let role = format!("what is looked for in {}", self.a(&whole.ty));
        let item = self.deliver(item, Want::Type(&wanted, &role));
        Typed::new(ExprKind::In(item.boxed(), whole.boxed()), Ty::Bool, span)
    }
}
