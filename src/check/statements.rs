//! Blocks, and the statements in them.

use super::checker::Checker;
use super::scope::Origin;
use super::ty::Ty;
use super::typed::{Typed, Want, lower_all};
use crate::ir::ExprKind;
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
}
