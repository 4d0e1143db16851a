//! `settle`, `loops` and `repeat` as they run: whether a round changed anything, and what comes next.

mod cycles;
mod hindrance;

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

pub(super) use cycles::forgive_overshoot;
use cycles::{Snapshot, holdings};
use hashbrown::HashSet;
pub(crate) use hindrance::Finding;
pub(super) use hindrance::Inquiry;
use hindrance::Trend;

use super::code::{Boxed, Operand, Target, Task, Word};
use super::engines::{offer, offer_body};
use super::execute::Flow;
use super::state::{Scope, State};
use super::{Calls, Machine, Progress, Served};
use crate::ir::{ExprId, FunctionId, Type};
use crate::source::{Diagnostic, Result, plural};
use crate::world::{Mark, Past, Value, has_changed};

/// Nobody asks why fewer rounds than this were all run.
const WORTH_ASKING: u64 = 16;

/// Offering rounds to a fast path costs about this much work, so it is lost on a smaller job.
const PRICE_OF_AN_OFFER: i64 = 8;
/// No more than this is kept in mind of what offers have gained, or may lose at first.
const MOST_GOODWILL: i64 = 1 << 10;
/// Rounds that have gone on so long are offered in any case.
const LONG_ROUNDS: u64 = 16;

/// What the compiler knows of one `settle`, `loops` or `repeat`.
pub(super) struct Schedule {
    pub form: Form,
    /// Not if the body can print or draw.
    pub can_cycle: bool,
    /// The outer locals that are part of the state.
    pub locals: Vec<(Operand, Type)>,
    pub counters: Vec<Word>,
    /// Those of `locals` whose edits are logged, since a copy for each round would cost too much.
    pub logged: Vec<Boxed>,
    /// Whether rounds further out in the same function need the log too.
    pub shares_log: bool,
    /// Only for `repeat`.
    pub inquiry: Option<Inquiry>,
    /// What offers have cost, less the work that fast paths have done.
    pub losses: Cell<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Settle,
    Loops,
    Repeat {
        count: Word,
    },
    /// A `repeat` that cannot skip, and is a plain loop. Its count is in the word after `counter`.
    Counted {
        counter: Word,
    },
}

/// What a fast path is offered the rounds of.
#[derive(Clone, Copy)]
pub(super) enum Repeated {
    /// A call of this rule, with the same arguments in every round.
    Call(FunctionId),
    /// Any other body.
    Body(ExprId),
}

impl fmt::Debug for Repeated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Repeated::Call(rule) => rule.fmt(f),
            Repeated::Body(_) => f.write_str("its body"),
        }
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.form)?;
        self.counters.iter().try_for_each(|counter| write!(f, " counting w{counter}"))
    }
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
    /// Code around the rounds can hold no piece that is newer than this.
    last_held: u32,
    /// For `loops`: the first state, the raw values of its locals, and the body's first op.
    start: Option<(Snapshot, Vec<Value>, Target)>,
    was_declined: bool,
    /// How many frames there are in the body.
    frames: usize,
    /// Whether the round in hand is known to lie beyond the end of `loops`.
    has_overshot: bool,
    /// For `loops` whose locals hold pieces: every state so far, once that is needed.
    history: Option<HashSet<Vec<Value>>>,
    trends: Vec<Trend>,
    /// Where the body's word registers begin.
    base: usize,
}

/// The state as the round in hand began.
struct Round {
    mark: Mark,
    /// Those that are not logged.
    locals: Vec<Value>,
    first_edit: usize,
}

#[cold]
pub(crate) fn never_settles(period: u64) -> Diagnostic {
    let period = plural(period as usize, "round");
    Diagnostic::run(format!(
        "this never settles: its state comes round again, with a period of {period}"
    ))
    .with_help("`loops` gives `true` where that is no error")
}

pub(super) fn begin(state: &mut State, schedule: &Rc<Schedule>) -> Flow {
    let total = match schedule.form {
        Form::Repeat { count } => state.stack.word(count).max(0) as u64,
        Form::Counted { counter } => state.stack.word(counter + 1).max(0) as u64,
        Form::Settle | Form::Loops => u64::MAX,
    };
    state.stack.scopes.push(Scope::Rounds(Box::new(Tally {
        schedule: schedule.clone(),
        done: 0,
        total,
        outcome: 0,
        round: None,
        checkpoint: None,
        next_checkpoint: if schedule.can_cycle { 4 } else { u64::MAX },
        work_at_start: state.meter.work(),
        last_held: state.world.last_stamp(),
        start: None,
        was_declined: false,
        frames: state.stack.frames.len(),
        has_overshot: false,
        trends: vec![],
        base: state.stack.base.words,
        history: (schedule.form == Form::Loops
            && schedule.locals.iter().any(|it| it.1.holds_piece()))
        .then(HashSet::new),
    })));
    Flow::jump_if(total == 0)
}

/// A task of the innermost rounds.
pub(super) fn perform(machine: &mut Machine, task: &Task) -> Result<Flow> {
    machine.state.spend(1)?;
    let Some(Scope::Rounds(mut tally)) = machine.state.stack.scopes.pop() else {
        return Ok(Flow::Halt);
    };
    let goes_elsewhere = match task {
        Task::OfferRounds { body, args } => tally.offer(machine, *body, args)?,
        Task::EndRound => tally.end_round(machine)?,
        Task::EndRounds { to } => {
            tally.close_round(&mut machine.state);
            to.iter().for_each(|&to| machine.state.stack.put(to, tally.outcome.into()));
            return Ok(Flow::Next);
        }
        _ => {
            tally.start_round(&mut machine.state);
            false
        }
    };
    machine.state.stack.scopes.push(Scope::Rounds(tally));
    Ok(Flow::jump_if(goes_elsewhere))
}

impl Tally {
    pub fn progress(&self, words: &[i64]) -> Progress {
        let Some(inquiry) = &self.schedule.inquiry else {
            return Progress::Rounds { done: self.done, total: None };
        };
        let done = match self.schedule.form {
            Form::Counted { counter } => words[self.base + counter as usize] as u64,
            _ => self.done,
        };
        match inquiry.finding.borrow().clone() {
            Some(Finding::Hindered(why)) => Progress::Unskipped { done, total: self.total, why },
            _ => Progress::Rounds { done, total: Some(self.total) },
        }
    }

    /// Gives whether a fast path ran all the rounds that were left.
    fn offer(&mut self, machine: &mut Machine, body: Repeated, args: &[Operand]) -> Result<bool> {
        // A fast path shows no steps, and cannot know which state came first before it took over.
        let is_late = self.schedule.form == Form::Loops && self.done > 0;
        if self.was_declined || is_late || machine.state.meter.is_watched() {
            return Ok(false);
        }
        let (losses, work) = (&self.schedule.losses, machine.state.meter.work());
        if losses.get() > MOST_GOODWILL && self.done < LONG_ROUNDS {
            losses.set(losses.get() - i64::from(self.done == 0));
            return Ok(false);
        }
        let calls = match self.schedule.form {
            Form::Settle => Calls::Settle,
            Form::Loops => Calls::Loops,
            Form::Repeat { .. } | Form::Counted { .. } => Calls::Repeat(self.total - self.done),
        };
        let args = machine.state.get_all(args);
        let served = match body {
            Repeated::Call(rule) => offer(machine, rule, &args, calls)?,
            Repeated::Body(body) => offer_body(machine, body, &args, calls)?,
        };
        let work = (machine.state.meter.work() - work).min(MOST_GOODWILL as u64) as i64;
        let loss = losses.get() + PRICE_OF_AN_OFFER - work;
        // Offers are then made only now and then, to see whether the jobs have grown.
        losses.set(if loss > MOST_GOODWILL { MOST_GOODWILL + 64 } else { loss.max(0) });
        match served {
            Served::Wholly(outcome) => self.outcome += outcome,
            Served::Partly(rounds) => {
                self.done += rounds;
                self.outcome += rounds as i64;
                self.was_declined = true;
            }
        }
        Ok(!self.was_declined)
    }

    fn start_round(&mut self, state: &mut State) {
        if self.schedule.form == Form::Loops && self.start.is_none() {
            let raw = self.schedule.locals.iter().map(|&(local, _)| state.get(local)).collect();
            self.start = Some((self.snapshot(state), raw, state.stack.top().next));
        }
        let (locals, first_edit) =
            (self.unlogged_locals(state).collect(), state.stack.local_edits.len());
        self.round = Some(Round { mark: state.world.mark(), locals, first_edit });
    }

    /// Gives whether the round in hand changed anything; with no such round, `true`.
    fn close_round(&mut self, state: &mut State) -> bool {
        let Some(Round { mark, locals, first_edit }) = self.round.take() else { return true };
        let was_edited = |&local: &Boxed| {
            let edits = state.stack.local_edits[first_edit..].iter();
            let edits = edits.filter(|it| it.0 == state.stack.address_of(local));
            let history: Vec<_> =
                edits.map(|(_, path, inverse)| Past::Edited(path, inverse)).collect();
            has_changed(state.peek(Operand::Boxed(local)), &history)
        };
        let changed = !self.unlogged_locals(state).eq(locals)
            || state.world.differs_from(mark)
            || self.schedule.logged.iter().any(was_edited);
        state.world.commit(mark);
        if !self.schedule.shares_log {
            state.stack.local_edits.truncate(first_edit);
        }
        self.outcome += i64::from(changed && self.schedule.form == Form::Settle);
        changed
    }

    /// For a `return` out of the body.
    pub fn abandon(self, state: &mut State) {
        if let Some(Round { mark, first_edit, .. }) = self.round {
            state.world.commit(mark);
            state.stack.local_edits.truncate(first_edit);
        }
    }

    fn unlogged_locals(&self, state: &State) -> impl Iterator<Item = Value> {
        let is_logged =
            |local| matches!(local, Operand::Boxed(it) if self.schedule.logged.contains(&it));
        let locals = self.schedule.locals.iter().filter(move |(local, _)| !is_logged(*local));
        locals.map(|(local, ty)| holdings(state.get(*local), ty, &state.world, false))
    }

    /// Gives whether there is to be another.
    fn end_round(&mut self, machine: &mut Machine) -> Result<bool> {
        let (form, state) = (self.schedule.form, &mut machine.state);
        self.done += 1;
        if !self.close_round(state) || self.done == self.total {
            return Ok(false);
        }
        if self.history.is_some()
            && let Some(is_old) = self.look_in_history(machine)?
        {
            self.outcome = is_old.into();
            return Ok(!is_old);
        }
        let state = &mut machine.state;
        let is_watched = state.meter.is_watched();
        if is_watched && matches!(form, Form::Repeat { .. }) {
            return Ok(true);
        }
        if let Some(period) = self.period(state) {
            match form {
                Form::Settle => return Err(never_settles(period)),
                Form::Loops => return self.go_to_first_repeat(machine, period).map(|()| false),
                Form::Repeat { .. } | Form::Counted { .. } => self.skip_cycles(state, period),
            }
        }
        if self.done >= self.next_checkpoint {
            self.next_checkpoint = self.done * 2;
            if let Some(inquiry) =
                self.schedule.inquiry.as_ref().filter(|_| self.done >= WORTH_ASKING)
            {
                inquiry.measure(&mut self.trends, state);
            }
            // A checkpoint costs a copy. Frames must not depend on work, which engines differ in.
            if is_watched || state.meter.work() - self.work_at_start > self.weight(state) {
                self.checkpoint = Some(self.snapshot(state));
            }
        }
        Ok(self.done < self.total)
    }
}
