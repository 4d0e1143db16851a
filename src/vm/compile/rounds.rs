//! `settle`, `loops` and `repeat`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Compiler, Enclosing};
use crate::ir::{Effects, Expr, ExprKind, LocalId, Operator, Root, Rounds, RoundsForm, Type};
use crate::vm::rounds::{Form, RoundsTask, Schedule};
use crate::vm::vm::{Boxed, Operand, Task, Word};

/// A `repeat` of no more rounds than this is not worth watching for cycles.
const FEW_ROUNDS: i64 = 8;

impl Compiler<'_> {
    pub(super) fn rounds(&mut self, rounds: &Rounds, to: Option<Operand>) {
        let Rounds { form, body } = rounds;
        let effects = Effects::of(body, self.program);
        let can_cycle = !effects.prints && !effects.random;
        let kernel_call = self.plan.kernel_call(self.program, body).filter(|_| self.fast_paths);
        let ends = self.words(2);
        let form = match form {
            RoundsForm::Settle => Form::Settle,
            RoundsForm::Loops => Form::Loops,
            RoundsForm::Repeat(count) => {
                self.compute(count, Operand::Word(ends + 1));
                let is_short = self.constant_int(count).is_some_and(|count| count <= FEW_ROUNDS);
                if kernel_call.is_none() && (is_short || !can_cycle) {
                    self.load(Operand::Word(ends), 0_i64);
                    return self.count_up(ends, false, &mut |c, next, exit| {
                        c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
                    });
                }
                Form::Repeat { count: ends + 1 }
            }
        };
        let (state, counters) = self.outer_locals(body);
        let logged = if let Form::Repeat { .. } = form { vec![] } else { self.only_edited(body) };
        let (outer_logged, shares_log) = (self.logged.len(), !self.logged.is_empty());
        self.logged.extend(&logged);
        let schedule = Rc::new(Schedule { form, can_cycle, state, counters, logged, shares_log });
        let [next, exit] = [self.label(), self.label()];
        self.task_or_jump(Task::Rounds(RoundsTask::Begin(schedule)), exit);
        let top = self.label_here();
        if let Some((rule, args)) = kernel_call {
            self.scoped(|c| {
                let args = c.operands(args);
                c.task_or_jump(Task::Rounds(RoundsTask::TryKernel { rule, args }), exit);
            });
        }
        if let Form::Settle | Form::Loops = form {
            self.task(Task::Rounds(RoundsTask::StartRound));
        }
        self.within(Enclosing::Scope, |c| {
            c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
        });
        self.place(next);
        self.task_or_jump(Task::Rounds(RoundsTask::EndRound), top);
        self.place(exit);
        self.task(Task::Rounds(RoundsTask::End { to }));
        self.logged.truncate(outer_logged);
    }

    /// The outer collections that `body` changes but never replaces.
    fn only_edited(&self, body: &Expr) -> Vec<Boxed> {
        let (mut edited, mut replaced) = (BTreeSet::new(), BTreeSet::new());
        body.traverse(&mut |expr| {
            let is_edit = matches!(expr.kind, ExprKind::Mutate(..));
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
        let [mut read, mut counted, mut written] = [const { BTreeSet::<LocalId>::new() }; 3];
        body.traverse(&mut |expr| {
            if let ExprKind::Local(local) = expr.kind {
                read.insert(local);
            }
            for place in expr.places() {
                let Root::Local(local) = place.root else { continue };
                let counts =
                    matches!(expr.kind, ExprKind::Update(_, Operator::Add | Operator::Subtract, _))
                        && self.function[local].ty == Type::Int;
                if counts { &mut counted } else { &mut written }.insert(local);
            }
        });
        let (mut state, mut counters) = (vec![], vec![]);
        for local in &(&read | &counted) | &written {
            let (Some(register), ty) = (self.locals[local.0], &self.function[local].ty) else {
                continue;
            };
            match register {
                Operand::Word(word) if !read.contains(&local) && !written.contains(&local) => {
                    counters.push(word);
                }
                _ if counted.contains(&local) || written.contains(&local) || ty.holds_piece() => {
                    state.push((register, ty.clone()));
                }
                _ => {}
            }
        }
        // Scalars are the quickest to tell apart.
        state.sort_by_key(|(register, _)| matches!(register, Operand::Boxed(_)));
        (state, counters)
    }
}
