//! `settle`, `loops` and `repeat`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::in_place::InPlace;
use super::{Compiler, Enclosing};
use crate::analysis::{Locals, effects, is_steady};
use crate::ir::{Expr, ExprKind, FunctionId, Operator, Root, Rounds, RoundsForm, Target, Type};
use crate::vm::Calls;
use crate::vm::code::{Boxed, Operand, Task, Word};
use crate::vm::rounds::{Form, Schedule};

/// A `repeat` of no more rounds than this is not worth watching for cycles.
const FEW_ROUNDS: i64 = 8;

impl Compiler<'_> {
    pub(super) fn rounds(&mut self, rounds: &Rounds, to: Option<Operand>) {
        let Rounds { form, body } = rounds;
        let effects = effects(self.program, body);
        let can_cycle = !effects.prints && !effects.random;
        let offered = self.offered_call(body);
        let ends = self.words(2);
        let form = match form {
            RoundsForm::Settle => Form::Settle,
            RoundsForm::Loops => Form::Loops,
            RoundsForm::Repeat(count) => {
                self.compute(count, Operand::Word(ends + 1));
                let is_short = self.constant_int(count).is_some_and(|count| count <= FEW_ROUNDS);
                if offered.is_none() && (is_short || !can_cycle) {
                    self.load(Operand::Word(ends), 0_i64);
                    return self.count_up(ends, false, &mut |c, next, exit| {
                        c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
                    });
                }
                Form::Repeat { count: ends + 1 }
            }
        };
        let (locals, counters) = self.outer_locals(body);
        let logged = if let Form::Repeat { .. } = form { vec![] } else { self.only_edited(body) };
        let (outer_logged, shares_log) = (self.logged.len(), !self.logged.is_empty());
        self.logged.extend(&logged);
        let schedule = Rc::new(Schedule { form, can_cycle, locals, counters, logged, shares_log });
        let [next, exit] = [self.label(), self.label()];
        self.task_or_jump(Task::BeginRounds { schedule }, exit);
        let top = self.label_here();
        if let Some((rule, args)) = offered {
            self.scoped(|c| {
                let args = c.operands(args);
                c.task_or_jump(Task::OfferRounds { rule, args }, exit);
            });
        }
        if let Form::Settle | Form::Loops = form {
            self.task(Task::StartRound);
        }
        self.within(Enclosing::Scope, |c| {
            c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
        });
        self.place(next);
        self.task_or_jump(Task::EndRound, top);
        self.place(exit);
        self.task(Task::EndRounds { to });
        self.logged.truncate(outer_logged);
    }

    /// The rule and its arguments, if the body is the same call in every round, and a fast path wants it.
    fn offered_call<'e>(&self, body: &'e Expr) -> Option<(FunctionId, &'e [Expr])> {
        let ExprKind::Call(rule, args) = &body.unbraced().kind else { return None };
        let is_wanted = self.engines.takers(*rule, Calls::Settle) != 0;
        (is_wanted && args.iter().all(|arg| is_steady(self.program, arg))).then_some((*rule, args))
    }

    /// The outer collections that `body` changes but never replaces.
    fn only_edited(&self, body: &Expr) -> Vec<Boxed> {
        let (mut edited, mut replaced) = (BTreeSet::new(), BTreeSet::new());
        body.traverse(&mut |expr| {
            let is_edit = match &expr.kind {
                ExprKind::Assign(Target::Place(place), value) => {
                    InPlace::of(place, value).is_some()
                }
                kind => matches!(kind, ExprKind::Mutate(..) | ExprKind::Update(..)),
            };
            for place in expr.places() {
                if let Root::Local(local) = place.root
                    && let Some(Operand::Boxed(register)) = self.locals[local.0]
                    && !self.function[local].ty.holds_piece()
                {
                    if is_edit || !place.path.is_empty() { &mut edited } else { &mut replaced }
                        .insert(register);
                }
            }
        });
        edited.difference(&replaced).copied().collect()
    }

    /// Those that are part of the state and can change in a round, and the counters.
    fn outer_locals(&self, body: &Expr) -> (Vec<(Operand, Type)>, Vec<Word>) {
        let Locals { read, written } = Locals::of(self.program, [body]);
        let mut counting = &written - &read;
        body.traverse(&mut |expr| {
            let adds =
                matches!(expr.kind, ExprKind::Update(_, Operator::Add | Operator::Subtract, _));
            for place in expr.places() {
                if let Root::Local(local) = place.root
                    && !(adds && self.function[local].ty == Type::Int)
                {
                    counting.remove(&local);
                }
            }
        });
        let (mut state, mut counters) = (vec![], vec![]);
        for local in &read | &written {
            match (self.local(local), &self.function[local].ty) {
                (Operand::Word(word), _) if counting.contains(&local) => counters.push(word),
                (register, ty) if written.contains(&local) || ty.holds_piece() => {
                    state.push((register, ty.clone()))
                }
                _ => {}
            }
        }
        // Scalars are the quickest to tell apart.
        state.sort_by_key(|(register, _)| matches!(register, Operand::Boxed(_)));
        (state, counters)
    }
}
