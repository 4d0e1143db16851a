//! An expression as the checker builds it, and what its context wants of it.

use super::ty::Ty;
use crate::builtins;
use crate::ir::{Expr, ExprKind, Special};
use crate::source::Span;

/// An expression whose type may still have gaps.
#[derive(Clone)]
pub(super) struct Typed {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

/// What is to become of an expression's value.
#[derive(Clone, Copy)]
pub(super) enum Want<'w> {
    /// It is a statement.
    Nothing,
    /// A value if it has one, as at the end of an entry in the REPL.
    Anything,
    Value,
    /// A value of this type, for what a message would call by these words.
    Type(&'w Ty, &'w str),
}

impl Typed {
    pub fn new(kind: ExprKind, ty: Ty, span: Span) -> Typed {
        Typed { kind, ty: ty.known(), span }
    }

    pub fn scalar(value: i64, ty: Ty, span: Span) -> Typed {
        Typed::new(ExprKind::Scalar(value), ty, span)
    }

    pub fn text(text: &str, span: Span) -> Typed {
        Typed::new(ExprKind::Text(text.into()), Ty::Text, span)
    }

    /// Stands in for code that has an error, or that waits for an unknown.
    pub fn unsure(span: Span) -> Typed {
        let message = Typed::text("", span).boxed();
        Typed::new(ExprKind::Fail { message, at: None }, Ty::Unsure, span)
    }

    /// Code that never finishes, where a value of type `ty` is needed.
    pub fn in_place_of(self, ty: Ty) -> Typed {
        let span = self.span;
        Typed::new(ExprKind::Block(vec![self.lower()]), ty, span)
    }

    /// As one side of a `+` or `*` that gives a `sum`: a char that goes into a text becomes one.
    pub fn joined_to(self, sum: &Ty) -> Typed {
        let span = self.span;
        match (self.ty.known(), sum) {
            (Ty::Char, Ty::Text) => {
                Typed::new(ExprKind::Format(vec![self.lower()]), Ty::Text, span)
            }
            _ => self,
        }
    }

    /// This as the only argument of a built-in, which gives a `ty`.
    pub fn through(self, builtin: Special, ty: Ty) -> Typed {
        let span = self.span;
        Typed::new(ExprKind::Builtin(builtins::special(builtin), vec![self.lower()]), ty, span)
    }

    pub fn lower(self) -> Expr {
        Expr::new(self.kind, self.ty.lower(), self.span)
    }

    pub fn boxed(self) -> Box<Expr> {
        Box::new(self.lower())
    }
}

pub(super) fn lower_all(all: impl IntoIterator<Item = Typed>) -> Vec<Expr> {
    all.into_iter().map(Typed::lower).collect()
}
