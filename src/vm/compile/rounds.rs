//! `settle`, `loops` and `repeat`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::in_place::InPlace;
use super::{Compiler, Enclosing};
use crate::analysis::{Locals, counters, effects, is_steady};
use crate::ir::{Effects, Expr, ExprKind, FunctionId, Root, Rounds, RoundsForm, Target, Type};
use crate::vm::Calls;
use crate::vm::code::{Boxed, Op, Operand, Task, Word};
use crate::vm::rounds::{Finding, Form, Inquiry, Repeated, Schedule};

/// A `repeat` of no more rounds than this is not worth watching for cycles.
const FEW_ROUNDS: i64 = 12;

impl Compiler<'_> {
    pub(super) fn rounds(&mut self, rounds: &Rounds, to: Option<Operand>) {
        let Rounds { form, body } = rounds;
        let effects = effects(self.program, body);
        let can_cycle = !effects.prints && !effects.random;
        let offered = self.offered_call(body);
        let is_body_offered = self.engines.bodies.contains_key(&body.id);
        let ends = self.words(2);
        let form = match form {
            RoundsForm::Settle => Form::Settle,
            RoundsForm::Loops => Form::Loops,
            RoundsForm::Repeat(count) => {
                self.compute(count, Operand::Word(ends + 1));
                let is_short = self.constant_int(count).is_some_and(|count| count <= FEW_ROUNDS);
                if offered.is_none() && is_short {
                    return self.every_round(ends, body);
                } else if offered.is_none() && !can_cycle {
                    return self.unskippable(ends, body, &effects);
                }
                Form::Repeat { count: ends + 1 }
            }
        };
        let (locals, counters) = self.outer_locals(body);
        let logged = if let Form::Repeat { .. } = form { vec![] } else { self.only_edited(body) };
        let (outer_logged, shares_log) = (self.logged.len(), !self.logged.is_empty());
        self.logged.extend(&logged);
        let inquiry = matches!(form, Form::Repeat { .. }).then(|| self.inquiry(body, &effects));
        let schedule = Rc::new(Schedule {
            form,
            can_cycle,
            locals,
            counters,
            logged,
            shares_log,
            inquiry,
            losses: 0.into(),
        });
        if let (Form::Repeat { .. }, None, false) = (form, offered, is_body_offered) {
            return self.watched_if_long(ends, body, schedule);
        }
        let [next, exit] = [self.label(), self.label()];
        self.task_or_jump(Task::BeginRounds { schedule }, exit);
        let top = self.label_here();
        if let Some((rule, args)) = offered {
            self.scoped(|c| {
                let args = c.operands(args);
                c.task_or_jump(Task::OfferRounds { body: Repeated::Call(rule), args }, exit);
            });
        } else if is_body_offered {
            let args = Locals::of(self.program, [body]).all().map(|it| self.local(it)).collect();
            self.task_or_jump(Task::OfferRounds { body: Repeated::Body(body.id), args }, exit);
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

    /// A plain loop, whose count is in the word after `counter`.
    fn every_round(&mut self, counter: Word, body: &Expr) {
        self.load(Operand::Word(counter), 0_i64);
        self.count_up(counter, false, &mut |c, next, exit| {
            c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
        });
    }

    /// The same if the count turns out to be small, and otherwise rounds that may skip cycles.
    fn watched_if_long(&mut self, counter: Word, body: &Expr, schedule: Rc<Schedule>) {
        let (last, [next, long, exit, done]) = (counter + 1, [(); 4].map(|()| self.label()));
        self.load(Operand::Word(counter), 1_i64);
        self.jump_within(last, (1, i128::MAX), false, done);
        self.if_long(last, Task::BeginRounds { schedule });
        let top = self.label_here();
        self.within(Enclosing::LongRounds { count: last }, |c| {
            c.within(Enclosing::Loop { next, exit }, |c| c.discard(body));
        });
        self.place(next);
        self.jump_within(last, (1, FEW_ROUNDS.into()), false, long);
        self.emit(Op::NextInRange { counter, last, target: top.0 });
        self.jump(done);
        self.place(long);
        self.task_or_jump(Task::EndRound, top);
        self.place(exit);
        self.if_long(last, Task::EndRounds { to: None });
        self.place(done);
    }

    /// Compiles a task for a `repeat` whose count is not small.
    pub(super) fn if_long(&mut self, count: Word, task: Task) {
        let short = self.label();
        self.jump_within(count, (1, FEW_ROUNDS.into()), true, short);
        self.task(task);
        self.place(short);
    }

    /// A plain loop, in a scope that only tells how far it has got, and why it skips nothing.
    fn unskippable(&mut self, counter: Word, body: &Expr, effects: &Effects) {
        let schedule = Rc::new(Schedule {
            form: Form::Counted { counter },
            can_cycle: false,
            locals: vec![],
            counters: vec![],
            logged: vec![],
            shares_log: false,
            inquiry: Some(self.inquiry(body, effects)),
            losses: 0.into(),
        });
        self.task(Task::BeginRounds { schedule });
        self.within(Enclosing::Scope, |c| c.every_round(counter, body));
        self.task(Task::EndRounds { to: None });
    }

    fn inquiry(&self, body: &Expr, effects: &Effects) -> Inquiry {
        let locals = &Locals::of(self.program, [body]).written - &counters(self.program, body);
        let locals = locals.iter().map(|&local| {
            let name = &self.function[local].name;
            (self.local(local), format!("`{name}` never repeats, and is no counter").into())
        });
        let vars = effects.writes.vars.iter().map(|&var| {
            let name = &self.program[var].name;
            (Operand::Var(var.0 as u32), format!("the top-level `{name}` never repeats").into())
        });
        let noise =
            [(effects.prints, "its body prints"), (effects.random, "its body calls `random`")];
        let finding = noise.iter().find(|it| it.0).map(|it| Finding::Hindered(it.1.into()));
        Inquiry { span: self.span, suspects: locals.chain(vars).collect(), finding: finding.into() }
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
        let counting = counters(self.program, body);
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
