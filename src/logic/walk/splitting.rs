//! Splits `win when` into rules: at `and`, `all`, `not any`, `count(…) == 0` and `return false`,
//! and through calls. A rule that cannot become clauses is left to the interpreter.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Walker;
use super::expressions::{Gathering, Order};
use super::flow::Jump;
use crate::ir::{
    Binding, Clause, Comparison, Expr, ExprId, ExprKind, FunctionId, LocalId, Special,
};
use crate::logic::algebra::{Flow, Obstacle, Stop, Sym};
use crate::logic::circuit::{Bit, Node};
use crate::logic::rules::{Condition, Interpreted, LoopValue};
use crate::source::{Code, Diagnostic, Span};
use crate::vm::Progress;

pub(super) struct Found {
    pub conditions: Vec<Condition>,
    pub interpreted: Vec<Interpreted>,
    /// What has been left to the interpreter once, and so always is.
    left: HashMap<ExprId, Rc<Expr>>,
    loop_values: Vec<LoopValue>,
    /// Of the rule in hand.
    pub place: Span,
}

impl Found {
    pub fn new(place: Span) -> Found {
        let (conditions, interpreted, left, loop_values) = Default::default();
        Found { conditions, interpreted, left, loop_values, place }
    }
}

impl<'p> Walker<'_, 'p> {
    pub(super) fn require_win(&mut self, win: FunctionId) -> Flow<()> {
        let body = &self.program[win].body;
        self.frame.wanted = Some((true, body.span));
        match self.require(body, true, body.span) {
            Err(Stop::Beyond(obstacle)) => {
                // It has a jump, so only a whole call can be left.
                let call = Expr::new(ExprKind::Call(win, vec![]), body.ty.clone(), body.span);
                self.path.clear();
                self.leave(&call, Some(obstacle), true, body.span)
            }
            outcome => outcome,
        }
    }

    /// Adds the rules which say that `expr` is `wanted` on the path. Those that say it is false are
    /// named by `place`, which reads the right way round.
    fn require(&mut self, expr: &'p Expr, wanted: bool, place: Span) -> Flow<()> {
        let says_little = matches!(expr.kind, ExprKind::Scalar(_) | ExprKind::Block(_));
        let place = if wanted && !says_little { expr.span } else { place };
        self.require_at(expr, wanted, place)
    }

    fn require_at(&mut self, expr: &'p Expr, wanted: bool, place: Span) -> Flow<()> {
        self.note_failures();
        let (path, failures) = (self.path.len(), self.failures.len());
        let outer = std::mem::replace(&mut self.found.place, place);
        let outcome = match self.found.left.contains_key(&expr.id) {
            true => self.leave(expr, None, wanted, place),
            false => match self.split_up(expr, wanted, place) {
                Err(Stop::Beyond(obstacle)) if self.uses(expr).stands_alone => {
                    self.path.truncate(path);
                    self.failures.truncate(failures);
                    self.leave(expr, Some(obstacle), wanted, place)
                }
                outcome => outcome,
            },
        };
        self.algebra.failures.clear();
        self.failures.truncate(failures);
        if !matches!(outcome, Err(Stop::TooLarge)) {
            self.found.place = outer;
        }
        outcome
    }

    fn split_up(&mut self, expr: &'p Expr, wanted: bool, place: Span) -> Flow<()> {
        use ExprKind as E;
        let mut require =
            |this: &mut Self, it| this.require(it, wanted, place).map(|()| Sym::NOTHING);
        match &expr.kind {
            E::Not(a) => self.require_at(a, !wanted, place),
            E::And(a, b) if wanted => require(self, a).and_then(|_| require(self, b)).map(drop),
            E::Or(a, b) if !wanted => require(self, a).and_then(|_| require(self, b)).map(drop),
            E::Block(statements) => self.block(statements, require).map(drop),
            E::If { .. } | E::Match { .. } => self.choice(expr, &mut require).map(drop),
            E::Call(function, args) => {
                let args = self.eval_all(args)?;
                self.require_call(*function, args, wanted, place)
            }
            E::Builtin(id, args)
                if id.special == Some(if wanted { Special::All } else { Special::Any }) =>
            {
                self.require_each(&args[0], wanted, place)
            }
            E::Compare(how, a, b) if let Some(none) = said_to_be_empty(*how, a, b, wanted) => {
                self.require_none(none, place)
            }
            _ => self.truth(expr).and_then(|holds| self.add_rule(holds.signed(wanted), place)),
        }
    }

    fn require_call(
        &mut self,
        id: FunctionId,
        args: Vec<Sym>,
        wanted: bool,
        place: Span,
    ) -> Flow<()> {
        let function = &self.program[id];
        if !function.effects.reads.board && Sym::all_known(&args).is_some() {
            let holds = self.call(id, args).and_then(|value| self.algebra.truth(&value))?;
            return self.add_rule(holds.signed(wanted), place);
        }
        let path = self.path.len();
        let outcome = self.in_frame(id, args, |this| {
            this.frame.wanted = Some((wanted, place));
            match this.require(&function.body, wanted, place) {
                Err(Stop::Ended) if !this.frame.exits.is_empty() => Ok(Sym::NOTHING),
                outcome => outcome.map(|()| Sym::NOTHING),
            }
        });
        self.path.truncate(path);
        outcome.map(drop)
    }

    fn require_each(&mut self, list: &'p Expr, wanted: bool, place: Span) -> Flow<()> {
        if let Some(known) = self.interpreted(list)? {
            let has_other = self.algebra.contains(&known, &(!wanted).into())?;
            return self.add_rule(!has_other, place);
        } else if let ExprKind::Comprehension { clauses, item } = &list.kind {
            let sink = &mut |this: &mut Self, _| this.require(item, wanted, place);
            let gathering = Gathering::new(self.order_of_rules(list));
            return self.gather(clauses, Bit::TRUE, &gathering, sink);
        }
        self.walked(list, Order::Any)?.try_for_each(|item| {
            let holds = self.algebra.truth(&item.value)?.signed(wanted);
            let holds = self.algebra.circuit.or(!item.is_there, holds);
            self.add_rule(holds, place)
        })
    }

    /// Rules can come in any order, and twice, unless the code that makes them remembers something.
    pub(super) fn order_of_rules(&mut self, code: &Expr) -> Order {
        if self.frame.wanted.is_some_and(|(wanted, _)| self.only_refutes(code, wanted)) {
            Order::Any
        } else {
            Order::Matters
        }
    }

    /// Whether it assigns no outer local, and has no jump that a later round would notice.
    fn only_refutes(&mut self, code: &Expr, wanted: bool) -> bool {
        let is_felt = |part: &Expr| match &part.kind {
            ExprKind::Return(value) => !value.as_ref().is_some_and(|value| refutes(value, wanted)),
            kind => matches!(kind, ExprKind::Break),
        };
        !self.uses(code).assigns && code.search(is_felt).is_none()
    }

    /// A rule for each item that `list` might have.
    fn require_none(&mut self, list: &'p Expr, place: Span) -> Flow<()> {
        let refuse = |this: &mut Self, last_test: Option<&'p Expr>| match last_test {
            Some(test) => this.require_at(test, false, place),
            None => this.add_rule(Bit::FALSE, place),
        };
        match &list.kind {
            ExprKind::Find { pattern, .. } => self.each_match(pattern, &mut |this, _| {
                this.name_rules_by(vec![pattern.here]);
                refuse(this, pattern.guard.as_ref())
            }),
            ExprKind::Comprehension { clauses, .. } => {
                let (clauses, test) = match &clauses[..] {
                    [others @ .., Clause::If(test)] => (others, Some(test)),
                    all => (all, None),
                };
                let sink = &mut |this: &mut Self, _| refuse(this, test);
                let gathering = Gathering::new(self.order_of_rules(list));
                self.gather(clauses, Bit::TRUE, &gathering, sink)
            }
            _ => unreachable!("only these are split"),
        }
    }

    /// `if c { return false }`, in a call that has to give true, is the rule `not c`.
    pub(super) fn refutation(&mut self, expr: &'p Expr) -> Option<Flow> {
        let ExprKind::If { condition, then, otherwise: None } = &expr.kind else { return None };
        let ExprKind::Return(Some(value)) = &then.unbraced().kind else { return None };
        let (wanted, place) = self.frame.wanted.filter(|&(wanted, _)| refutes(value, wanted))?;
        let place = if wanted { expr.span } else { place };
        Some(self.require_at(condition, false, place).map(|()| Sym::NOTHING))
    }

    pub(super) fn return_with(&mut self, value: Option<&'p Expr>) -> Flow {
        let Some(((wanted, place), value)) = self.frame.wanted.zip(value) else {
            let value = value.map_or(Ok(Sym::NOTHING), |value| self.eval(value))?;
            return self.jump(Jump::Return, value);
        };
        self.require(value, wanted, if wanted { value.span } else { place })?;
        self.jump(Jump::Return, Sym::NOTHING)
    }

    /// One round of a loop. If no `var` can carry a failure on, the next round's rules forget it.
    pub(super) fn round(&mut self, work: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let (names, failures) = (self.found.loop_values.len(), self.failures.len());
        let rules = self.found.conditions.len();
        let outcome = work(self);
        self.found.loop_values.truncate(names);
        if self.found.conditions.len() > rules && self.frame.vars.is_empty() {
            self.failures.truncate(failures);
        }
        outcome
    }

    pub(super) fn bind_in_loop(&mut self, binding: &Binding, value: Sym) -> Flow<()> {
        self.bind(binding, value)?;
        if self.frame.wanted.is_some() {
            self.name_rules_by(binding.locals());
        }
        Ok(())
    }

    fn name_rules_by(&mut self, locals: Vec<LocalId>) {
        let values: Vec<_> = self.loop_values(locals).collect();
        self.found.loop_values.extend(values);
    }

    /// A board that is off the path, or on which the code has failed, keeps the rule. No board gets
    /// past one that is false.
    fn add_rule(&mut self, holds: Bit, span: Span) -> Flow<()> {
        self.note_failures();
        let excuses = self.path.iter().map(|&it| !it).chain(self.failures.iter().copied());
        let bit = self.algebra.circuit.any(excuses.chain([holds]));
        if bit != Bit::TRUE {
            self.algebra.spend(8 + 4 * self.found.loop_values.len())?;
            let loop_values = self.found.loop_values.clone();
            self.found.conditions.push(Condition { bit, span, loop_values });
            self.machine.poll(Progress::Running)?;
        }
        if holds == Bit::FALSE { Err(Stop::Ended) } else { Ok(()) }
    }

    fn leave(&mut self, expr: &Expr, why: Option<Obstacle>, wanted: bool, place: Span) -> Flow<()> {
        self.algebra.failures.clear();
        let (mut locals, mut bits) = (vec![], vec![]);
        for &local in &self.uses(expr).locals {
            let value = self.frame.locals[local.0].clone();
            self.algebra.bits_in(&value, &mut bits)?;
            locals.push((local, value));
        }
        if let Some(why) = why {
            self.machine.warn(left_to_the_interpreter(why, place));
        }
        let expr = self.found.left.entry(expr.id).or_insert_with(|| Rc::new(expr.clone())).clone();
        let index = self.found.interpreted.len() as u32;
        self.found.interpreted.push(Interpreted {
            owner: self.frame.function,
            expr,
            wanted,
            locals,
        });
        let holds = self.algebra.circuit.add(Node::Interpreted(index, bits.into()));
        self.add_rule(holds, place)
    }
}

fn refutes(value: &Expr, wanted: bool) -> bool {
    matches!(value.kind, ExprKind::Scalar(truth) if (truth != 0) != wanted)
}

/// The comprehension or `find` that has no items, if that is what a comparison is `wanted` to say.
fn said_to_be_empty<'e>(how: Comparison, a: &'e Expr, b: &Expr, wanted: bool) -> Option<&'e Expr> {
    let (ExprKind::Builtin(id, args), ExprKind::Scalar(0)) = (&a.kind, &b.kind) else {
        return None;
    };
    let how = if wanted { how } else { how.negated() };
    let is_counted = matches!(id.special, Some(Special::Count | Special::Len))
        && matches!(args[0].kind, ExprKind::Comprehension { .. } | ExprKind::Find { .. });
    (is_counted && matches!(how, Comparison::Equal | Comparison::LessOrEqual)).then(|| &args[0])
}

fn left_to_the_interpreter(Obstacle { reason, help, span }: Obstacle, rule: Span) -> Diagnostic {
    let message =
        "this rule can only be tried on one filled board after another, which may be very slow";
    Diagnostic::new(Code::Suspicious, message)
        .label(span.unwrap_or(rule), format!("this {reason}"))
        .with_help(help)
}
