//! `settle`, `loops` and `repeat` as they run: whether a round changed anything, and what comes next.

mod cycles;

use std::rc::Rc;

use cycles::{Snapshot, holdings};

use super::vm::{Boxed, Flow, Operand, Scope, Target, Word};
use super::{Calls, Machine, Progress};
use crate::ir::{FunctionId, Type};
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Mark, Past, Value, has_changed};

/// What the compiler knows of one `settle`, `loops` or `repeat`.
pub(super) struct Schedule {
    pub form: Form,
    /// Not if the body can print or draw.
    pub can_cycle: bool,
    pub state: Vec<(Operand, Type)>,
    pub counters: Vec<Word>,
    /// Those of `state` whose edits are logged, since a copy for each round would cost too much.
    pub logged: Vec<Boxed>,
    /// Whether rounds further out in the same function need the log too.
    pub shares_log: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Settle,
    Loops,
    Repeat { count: Word },
}

pub(super) enum RoundsTask {
    /// Jumps if there is to be no round.
    Begin(Rc<Schedule>),
    /// For a body that is one rule call. Jumps if a kernel ran all the rounds that were left.
    TryKernel {
        rule: FunctionId,
        args: Vec<Operand>,
    },
    /// `repeat` needs none.
    StartRound,
    /// Jumps if there is to be another.
    EndRound,
    End {
        to: Option<Operand>,
    },
}

/// Rounds that are under way.
pub(super) struct Tally {
    schedule: Rc<Schedule>,
    done: u64,
    total: u64,
    /// What the form gives, so far.
    outcome: i64,
    round: Option<Round>,
    checkpoint: Option<Snapshot>,
    next_checkpoint: u64,
    work_at_start: u64,
    /// For `loops`: the first state, the raw values of its locals, and the body's first op.
    start: Option<(Snapshot, Vec<Value>, Target)>,
    kernel_declined: bool,
}

/// The state as the round in hand began.
struct Round {
    mark: Mark,
    /// Those that are not logged.
    locals: Vec<Value>,
    first_edit: usize,
}

/// What a kernel made of the rounds that it was offered.
pub(super) enum Served {
    /// All of them, with what the form gives.
    Wholly(i64),
    /// So many rounds, each of which changed something; the interpreter has to go on.
    Partly(u64),
}

impl Tally {
    pub fn progress(&self) -> Progress {
        let is_counted = matches!(self.schedule.form, Form::Repeat { .. });
        Progress::Rounds { done: self.done, total: is_counted.then_some(self.total) }
    }
}

#[cold]
pub(super) fn never_settles(period: u64) -> Diagnostic {
    let period = plural(period as usize, "round");
    Diagnostic::run(format!(
        "this never settles: its state comes round again, with a period of {period}"
    ))
    .with_help("`loops` gives `true` where that is no error")
}

impl Machine<'_> {
    pub(super) fn perform_on_rounds(&mut self, task: &RoundsTask) -> Result<Flow> {
        if let RoundsTask::Begin(schedule) = task {
            return Ok(self.begin_rounds(schedule));
        }
        self.spend(1)?;
        let mut tally = match self.scopes.pop() {
            Some(Scope::Rounds(tally)) => tally,
            _ => return Ok(Flow::Halt),
        };
        let goes_elsewhere = match task {
            RoundsTask::TryKernel { rule, args } => self.try_kernel(&mut tally, *rule, args)?,
            RoundsTask::EndRound => self.end_round(&mut tally)?,
            RoundsTask::End { to } => {
                self.close_round(&mut tally);
                to.iter().for_each(|&to| self.stack.put(to, tally.outcome.into()));
                return Ok(Flow::Next);
            }
            RoundsTask::StartRound | RoundsTask::Begin(_) => {
                self.start_round(&mut tally);
                false
            }
        };
        self.scopes.push(Scope::Rounds(tally));
        Ok(Flow::jump_if(goes_elsewhere))
    }

    fn begin_rounds(&mut self, schedule: &Rc<Schedule>) -> Flow {
        let total = match schedule.form {
            Form::Repeat { count } => self.stack.word(count).max(0) as u64,
            Form::Settle | Form::Loops => u64::MAX,
        };
        self.scopes.push(Scope::Rounds(Box::new(Tally {
            schedule: schedule.clone(),
            done: 0,
            total,
            outcome: 0,
            round: None,
            checkpoint: None,
            next_checkpoint: if schedule.can_cycle { 4 } else { u64::MAX },
            work_at_start: self.work(),
            start: None,
            kernel_declined: false,
        })));
        Flow::jump_if(total == 0)
    }

    fn try_kernel(
        &mut self,
        tally: &mut Tally,
        rule: FunctionId,
        args: &[Operand],
    ) -> Result<bool> {
        // A kernel shows no steps, and it cannot know which state came first before it took over.
        let is_late = tally.schedule.form == Form::Loops && tally.done > 0;
        if tally.kernel_declined || is_late || self.steps.are_watched() {
            return Ok(false);
        }
        let calls = match tally.schedule.form {
            Form::Settle => Calls::Settle,
            Form::Loops => Calls::Loops,
            Form::Repeat { .. } => Calls::Repeat(tally.total - tally.done),
        };
        match self.serve(rule, &self.get_all(args), calls)? {
            Served::Wholly(outcome) => tally.outcome += outcome,
            Served::Partly(rounds) => {
                tally.done += rounds;
                tally.outcome += rounds as i64;
                tally.kernel_declined = true;
            }
        }
        Ok(!tally.kernel_declined)
    }

    fn start_round(&mut self, tally: &mut Tally) {
        if tally.schedule.form == Form::Loops && tally.start.is_none() {
            let raw = tally.schedule.state.iter().map(|&(local, _)| self.get(local)).collect();
            tally.start = Some((self.snapshot(tally), raw, self.stack.top().next));
        }
        let locals = self.unlogged_locals(&tally.schedule).collect();
        tally.round =
            Some(Round { mark: self.world.mark(), locals, first_edit: self.local_edits.len() });
    }

    /// Gives whether the round in hand changed anything; with no such round, `true`.
    fn close_round(&mut self, tally: &mut Tally) -> bool {
        let Some(Round { mark, locals, first_edit }) = tally.round.take() else { return true };
        let was_edited = |&local: &Boxed| {
            let edits = self.local_edits[first_edit..]
                .iter()
                .filter(|it| it.0 == self.stack.address_of(local));
            let history: Vec<_> =
                edits.map(|(_, path, inverse)| Past::Edited(path, inverse)).collect();
            has_changed(self.peek(Operand::Boxed(local)), &history)
        };
        let changed = !self.unlogged_locals(&tally.schedule).eq(locals)
            || self.world.differs_from(mark)
            || tally.schedule.logged.iter().any(was_edited);
        self.world.commit(mark);
        if !tally.schedule.shares_log {
            self.local_edits.truncate(first_edit);
        }
        tally.outcome += i64::from(changed && tally.schedule.form == Form::Settle);
        changed
    }

    /// For a `return` out of the body.
    pub(super) fn abandon(&mut self, tally: Tally) {
        if let Some(Round { mark, first_edit, .. }) = tally.round {
            self.world.commit(mark);
            self.local_edits.truncate(first_edit);
        }
    }

    fn unlogged_locals(&self, schedule: &Schedule) -> impl Iterator<Item = Value> {
        let is_logged =
            |local| matches!(local, Operand::Boxed(it) if schedule.logged.contains(&it));
        let locals = schedule.state.iter().filter(move |(local, _)| !is_logged(*local));
        locals.map(|(local, ty)| holdings(self.get(*local), ty, &self.world))
    }

    /// Gives whether there is to be another.
    fn end_round(&mut self, tally: &mut Tally) -> Result<bool> {
        tally.done += 1;
        if !self.close_round(tally) || tally.done == tally.total {
            return Ok(false);
        }
        let form = tally.schedule.form;
        let is_watched = self.steps.are_watched();
        if is_watched && matches!(form, Form::Repeat { .. }) {
            return Ok(true);
        }
        if let Some(checkpoint) = tally.checkpoint.take_if(|it| self.is_at(it, &tally.schedule)) {
            let period = tally.done - checkpoint.round;
            match form {
                Form::Settle => return Err(never_settles(period)),
                Form::Loops => self.go_to_first_repeat(tally, period)?,
                Form::Repeat { .. } => self.skip_cycles(tally, &checkpoint, period)?,
            }
            return Ok(form != Form::Loops && tally.done < tally.total);
        }
        if tally.done >= tally.next_checkpoint {
            tally.next_checkpoint = tally.done * 2;
            // A checkpoint costs a copy. Frames must not depend on work, which engines differ in.
            if is_watched || self.work() - tally.work_at_start > self.weight(&tally.schedule) {
                tally.checkpoint = Some(self.snapshot(tally));
            }
        }
        Ok(true)
    }
}
