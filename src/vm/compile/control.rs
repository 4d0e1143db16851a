//! Statements, and the expressions that choose or leave.

use super::{Compiler, Enclosing, Label};
use crate::ir::{Expr, ExprKind, Role};
use crate::vm::code::{Op, Operand, Task};
use crate::world::Value;

impl Compiler<'_> {
    /// Evaluates `expr` for what it does.
    pub(super) fn discard(&mut self, expr: &Expr) {
        self.scoped_at(expr.span, |c| c.evaluate(expr, None));
    }

    pub(super) fn compute_or_discard(&mut self, expr: &Expr, to: Option<Operand>) {
        match to {
            Some(to) => self.compute(expr, to),
            None => self.discard(expr),
        }
    }

    pub(super) fn evaluate(&mut self, expr: &Expr, to: Option<Operand>) {
        match &expr.kind {
            ExprKind::Block(statements) => self.block(statements, to),
            ExprKind::Let(binding, value) => self.bind_expr(binding, value),
            ExprKind::Assign(target, value) => self.assign(target, value),
            ExprKind::Update(place, operator, by) => self.update(place, *operator, by),
            ExprKind::If { condition, then, otherwise } => {
                self.choose(condition, then, otherwise.as_deref(), to);
            }
            ExprKind::Match { subject, cases } => self.match_cases(subject, cases, to),
            ExprKind::For { binding, items, body } => {
                if let ExprKind::Spawn { kind, .. } = body.unbraced().kind
                    && let Some(Value::List(list)) = self.constant(items)
                {
                    self.task(Task::ExpectPieces { kind, count: list.len() });
                }
                self.hoisting(expr, |c| {
                    c.for_each(binding, items, true, &mut |c, next, exit| {
                        c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
                    })
                });
            }
            ExprKind::While { condition, body } => self.hoisting(expr, |c| {
                let [next, exit] = [c.label(), c.label()];
                let top = c.label_here();
                c.branch(condition, false, exit);
                c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
                c.place(next);
                c.emit(Op::Loop { target: top.0 });
                c.place(exit);
            }),
            ExprKind::Rounds(rounds) => self.rounds(rounds, to),
            ExprKind::Suppose(body) => {
                self.task(Task::EnterSuppose);
                self.within(Enclosing::Scope, |c| c.compute_or_discard(body, to));
                self.task(Task::Leave);
            }
            ExprKind::Break => self.leave_loop(|_, exit| exit),
            ExprKind::Continue => self.leave_loop(|next, _| next),
            ExprKind::Return(value) => self.leave_function(value.as_deref()),
            ExprKind::Require(condition) => {
                let legal = self.label();
                self.branch(condition, true, legal);
                self.task(Task::Refuse);
                self.place(legal);
            }
            ExprKind::Fail { message, at } => {
                let message = self.operand_before(message, at.as_deref().as_slice());
                let at = at.as_ref().map(|at| self.pair(at));
                self.task(Task::Fail { message, at });
            }
            ExprKind::Call(callee, args) => {
                // Another argument may read a local that is moved, so those go last.
                let mut moved = vec![];
                self.call(*callee, to, |c, index, parameter| {
                    match c.moved(&args[index]) {
                        Some(local) => moved.push((parameter, c.local(local))),
                        None => c.take(&args[index], parameter),
                    }
                    if index + 1 == args.len() {
                        moved.iter().for_each(|&(to, from)| c.hand_over(to, from));
                    }
                });
            }
            ExprKind::Scalar(_) | ExprKind::Local(_) if to.is_none() => {}
            _ => {
                let to = to.unwrap_or_else(|| self.reserve_for(&expr.ty));
                self.value(expr, to);
            }
        }
    }

    pub(super) fn block(&mut self, statements: &[Expr], to: Option<Operand>) {
        for (index, statement) in statements.iter().enumerate() {
            match &statement.kind {
                ExprKind::Let(binding, value) => self.bind_expr(binding, value),
                _ => {
                    self.compute_or_discard(statement, to.filter(|_| index + 1 == statements.len()))
                }
            }
        }
    }

    fn choose(&mut self, test: &Expr, then: &Expr, otherwise: Option<&Expr>, to: Option<Operand>) {
        let [skip, end] = [self.label(), self.label()];
        self.branch(test, false, skip);
        self.compute_or_discard(then, to);
        if otherwise.is_some() {
            self.jump(end);
        }
        self.place(skip);
        otherwise.into_iter().for_each(|otherwise| self.compute_or_discard(otherwise, to));
        self.place(end);
    }

    fn leave_loop(&mut self, choose: fn(Label, Label) -> Label) {
        for index in (0..self.enclosing.len()).rev() {
            match self.enclosing[index] {
                Enclosing::Loop { next, exit } => return self.jump(choose(next, exit)),
                scope => self.leave(scope),
            }
        }
    }

    fn leave(&mut self, enclosing: Enclosing) {
        match enclosing {
            Enclosing::Loop { .. } => {}
            Enclosing::Scope => self.task(Task::Leave),
            Enclosing::LongRounds { count } => self.if_long(count, Task::Leave),
        }
    }

    fn leave_function(&mut self, value: Option<&Expr>) {
        let result = self.routine.result;
        match (&self.function.role, value) {
            (Role::Move { .. }, _) => {
                value.into_iter().for_each(|value| self.discard(value));
                self.load(result, true);
            }
            (_, Some(value)) => self.compute(value, result),
            (_, None) => self.load(result, false),
        }
        for index in (0..self.enclosing.len()).rev() {
            self.leave(self.enclosing[index]);
        }
        self.keep_result();
        self.emit(Op::Return);
    }
}
