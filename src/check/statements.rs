//! Blocks, and the statements in them.

use super::checker::Checker;
use super::scope::Origin;
use super::ty::Ty;
use super::typed::{Typed, Want, lower_all};
use super::wording::type_error;
use crate::ir::{Binding, ExprKind};
use crate::source::{Span, plural};
use crate::syntax::tree::{self, StatementKind as Written};

impl<'a> Checker<'a> {
    pub fn block(&mut self, block: &'a tree::Block, want: Want<'_>) -> Typed {
        let last = block.statements.len().saturating_sub(1);
        let lines: Vec<Typed> = self.scoped(|this| {
            let line = |(index, line)| {
                this.statement(line, if index == last { want } else { Want::Nothing })
            };
            block.statements.iter().enumerate().map(line).collect()
        });
        let ends_in_expression =
            matches!(block.statements.last().map(|line| &line.kind), Some(Written::Expr(_)));
        let ty = match lines.last() {
            Some(last) if ends_in_expression && !matches!(want, Want::Nothing) => last.ty.clone(),
            _ if lines.iter().any(|line| matches!(line.ty, Ty::Never)) => Ty::Never,
            last => {
                let end = last.map_or(block.span, |last| self.head(last.span));
                self.deliver(Typed::new(ExprKind::Block(vec![]), Ty::Unit, end), want).ty
            }
        };
        Typed::new(ExprKind::Block(lower_all(lines)), ty, block.span)
    }

    /// Only an expression can give what is wanted.
    fn statement(&mut self, statement: &'a tree::Statement, want: Want<'_>) -> Typed {
        let span = statement.span;
        match &statement.kind {
            Written::Expr(expr) => self.expression(expr, want),
            Written::Let { mutable, binding, annotation, value } => {
                let annotated = annotation.as_ref().map(|each| self.annotation(each));
                let role = format!("`{}`", self.quote(binding.span(), "this"));
                let value = self.initial_value(value, annotated.as_ref(), &role);
                let origin = if *mutable { Origin::Var } else { Origin::Let };
                let binding = self.binding(binding, &value.ty, origin);
                Typed::new(ExprKind::Let(binding, value.boxed()), Ty::Unit, span)
            }
            Written::Assign { target, operator: None, value } => {
                self.assignment(target, value, span)
            }
            Written::Assign { target, operator: Some(operator), value } => {
                self.update(target, *operator, value, span)
            }
            Written::For { binding, items, body } => self.for_loop(binding, items, body, span),
            Written::While { condition, body } => self.while_loop(condition, body, span),
            Written::Repeat { count, body } => self.repeat(count, body, span),
            Written::Require(condition) => {
                Typed::new(ExprKind::Require(self.condition(condition).boxed()), Ty::Unit, span)
            }
            Written::Return(value) => self.leave_function(value.as_ref(), span),
            Written::Break => self.leave_round(ExprKind::Break, span),
            Written::Continue => self.leave_round(ExprKind::Continue, span),
        }
    }

    /// Declares the names that `binding` gives to a value of type `ty`.
    pub fn binding(&mut self, binding: &'a tree::Binding, ty: &Ty, origin: Origin) -> Binding {
        self.distinct(binding.names(), "parts");
        self.bind_parts(binding, ty, origin)
    }

    fn bind_parts(&mut self, binding: &'a tree::Binding, ty: &Ty, origin: Origin) -> Binding {
        match binding {
            tree::Binding::Blank(_) => Binding::Ignore,
            tree::Binding::Name(name) => {
                Binding::Local(self.scope.declare(name, ty.known(), origin))
            }
            tree::Binding::Tuple(parts, span) => {
                let types = self.unpacked(ty, parts.len(), *span, origin);
                let bind = |(part, ty)| self.bind_parts(part, ty, origin);
                Binding::Tuple(parts.iter().zip(&types).map(bind).collect())
            }
        }
    }

    /// The types of the `count` parts into which the code at `span` unpacks a value.
    pub fn unpacked(&mut self, ty: &Ty, count: usize, span: Span, origin: Origin) -> Vec<Ty> {
        let found = self.a(ty);
        match ty.known() {
            Ty::Tuple(fields) if fields.len() == count => {
                return fields.iter().map(|field| field.ty.known()).collect();
            }
            Ty::Unknown(_) | Ty::Unsure => {}
            Ty::Tuple(fields) => {
                let (wanted, parts) = (plural(count, "part"), fields.len());
                let error = type_error(format!("this unpacks {wanted}, but {found} has {parts}"));
                self.report(error.at(span).with_help("write `_` for a part that is not wanted"));
            }
            ty => {
                let help = match ty {
                    _ if origin == Origin::Loop => Some(
                        "for pairs, go through `enumerate(xs)`, `zip(xs, ys)` or a map's \
                         `items(m)`",
                    ),
                    Ty::List(_) => Some("read a list's items by index, as in `xs[0]`"),
                    Ty::Piece(_) => Some("unpack its `pos`"),
                    _ => None,
                };
                let error =
                    type_error(format!("only a tuple can be unpacked, but this is given {found}"));
                self.report(error.at(span).with_any_help(help));
            }
        }
        vec![Ty::Unsure; count]
    }
}
