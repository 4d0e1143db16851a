//! `settle`, `loops` and `repeat` as they run: whether a round changed anything, and whether a state
//! has come round again. Cycles are found by Brent's method, which never finds a false one.

use std::mem;
use std::rc::Rc;

use super::vm::{Flow, Operand, Scope, Target, Word};
use super::{Calls, Machine, Progress};
use crate::ir::{FunctionId, Type};
use crate::source::{Diagnostic, Result, plural};
use crate::world::arithmetic::overflow;
use crate::world::{Fingerprint, List, Mark, Piece, Position, Value, World};

/// What the compiler knows of one `settle`, `loops` or `repeat`.
pub(super) struct Schedule {
    pub form: Form,
    /// Not if the body can print or draw.
    pub can_cycle: bool,
    pub state: Vec<(Operand, Type)>,
    pub counters: Vec<Word>,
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
    /// The state as the round in hand began.
    round: Option<(Mark, Vec<Value>)>,
    checkpoint: Option<Snapshot>,
    next_checkpoint: u64,
    work_at_start: u64,
    /// For `loops`: the first state, the raw values of its locals, and the body's first op.
    start: Option<(Snapshot, Vec<Value>, Target)>,
    kernel_declined: bool,
}

struct Snapshot {
    round: u64,
    position: Position,
    fingerprint: Fingerprint,
    locals: Vec<Value>,
    counters: Vec<i64>,
}

/// A state of its own, to run rounds on.
struct Runner {
    world: World,
    locals: Vec<Value>,
    counters: Vec<i64>,
}

/// What a kernel made of the rounds that it was offered.
pub(super) enum Served {
    /// All of them, with what the form gives.
    Wholly(i64),
    /// So many rounds, each of which changed something; the interpreter has to go on.
    Partly(u64),
}

impl Tally {
    pub fn abandon(self, world: &mut World) {
        self.round.into_iter().for_each(|(mark, _)| world.commit(mark));
    }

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
        tally.round = Some((self.world.mark(), self.state_of_locals(&tally.schedule).collect()));
    }

    /// Gives whether the round in hand changed anything; with no such round, `true`.
    fn close_round(&mut self, tally: &mut Tally) -> bool {
        let Some((mark, locals)) = tally.round.take() else { return true };
        let changed =
            self.world.differs_from(mark) || !self.state_of_locals(&tally.schedule).eq(locals);
        self.world.commit(mark);
        tally.outcome += i64::from(changed && tally.schedule.form == Form::Settle);
        changed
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

    fn skip_cycles(&mut self, tally: &mut Tally, checkpoint: &Snapshot, period: u64) -> Result<()> {
        let cycles = (tally.total - tally.done) / period;
        for (&counter, &before) in tally.schedule.counters.iter().zip(&checkpoint.counters) {
            let now = i128::from(self.stack.word(counter));
            let gain = (now - i128::from(before)).checked_mul(cycles.into());
            let end = gain.and_then(|gain| i64::try_from(gain.checked_add(now)?).ok());
            self.stack.set_word(counter, end.ok_or_else(overflow)?);
        }
        tally.done += cycles * period;
        tally.next_checkpoint = u64::MAX;
        Ok(())
    }

    /// Runs two copies of the first state, a period apart, until they meet. That tells how much
    /// further round the cycle the first state to come twice lies, and the counters at that time.
    fn go_to_first_repeat(&mut self, tally: &mut Tally, period: u64) -> Result<()> {
        let Some((start, locals, body)) = tally.start.take() else { return Ok(()) };
        let schedule = &*tally.schedule;
        let runner = || Runner {
            world: World::new(start.position.clone()),
            locals: locals.clone(),
            counters: start.counters.clone(),
        };
        let (mut behind, mut ahead, mut first) = (runner(), runner(), 0);
        self.run_on(&mut ahead, schedule, body, period)?;
        while !self.are_alike(&behind, &ahead, schedule) {
            self.run_on(&mut behind, schedule, body, 1)?;
            self.run_on(&mut ahead, schedule, body, 1)?;
            first += 1;
        }
        self.replay(body, (period - (tally.done - first) % period) % period)?;
        schedule
            .counters
            .iter()
            .zip(ahead.counters)
            .for_each(|(&to, n)| self.stack.set_word(to, n));
        tally.outcome = 1;
        Ok(())
    }

    fn run_on(
        &mut self,
        runner: &mut Runner,
        schedule: &Schedule,
        body: Target,
        rounds: u64,
    ) -> Result<()> {
        self.exchange(runner, schedule);
        let outcome = self.unwatched(|machine| machine.replay(body, rounds));
        self.exchange(runner, schedule);
        outcome
    }

    fn exchange(&mut self, runner: &mut Runner, schedule: &Schedule) {
        mem::swap(&mut self.world, &mut runner.world);
        for (&(local, _), value) in schedule.state.iter().zip(&mut runner.locals) {
            let theirs = mem::replace(value, self.get(local));
            self.stack.put(local, theirs);
        }
        for (&counter, count) in schedule.counters.iter().zip(&mut runner.counters) {
            let theirs = mem::replace(count, self.stack.word(counter));
            self.stack.set_word(counter, theirs);
        }
    }

    /// Runs rounds like ones that have been run before, so none of them leaves the body.
    fn replay(&mut self, body: Target, rounds: u64) -> Result<()> {
        let (resume, floor) = (self.stack.top().next, self.stack.frames.len() - 1);
        for _ in 0..rounds {
            self.scopes.push(Scope::Replay);
            self.stack.top().next = body;
            self.execute_nested(floor)?;
        }
        self.stack.top().next = resume;
        Ok(())
    }

    fn snapshot(&self, tally: &Tally) -> Snapshot {
        Snapshot {
            round: tally.done,
            position: self.world.position().clone(),
            fingerprint: self.world.fingerprint(),
            locals: self.state_of_locals(&tally.schedule).collect(),
            counters: tally.schedule.counters.iter().map(|&word| self.stack.word(word)).collect(),
        }
    }

    fn is_at(&self, snapshot: &Snapshot, schedule: &Schedule) -> bool {
        !self.world.fingerprint().surely_differs(snapshot.fingerprint)
            && self.state_of_locals(schedule).zip(&snapshot.locals).all(|(now, then)| now == *then)
            && *self.world.position() == snapshot.position
    }

    fn are_alike(&self, a: &Runner, b: &Runner, schedule: &Schedule) -> bool {
        let locals = a.locals.iter().zip(&b.locals).zip(&schedule.state);
        locals.into_iter().all(|((ours, theirs), (_, ty))| {
            holdings(ours.clone(), ty, &a.world) == holdings(theirs.clone(), ty, &b.world)
        }) && a.world.position() == b.world.position()
    }

    fn state_of_locals(&self, schedule: &Schedule) -> impl Iterator<Item = Value> {
        schedule.state.iter().map(|(local, ty)| holdings(self.get(*local), ty, &self.world))
    }

    /// Roughly the work of copying the state.
    fn weight(&self, schedule: &Schedule) -> u64 {
        let position = self.world.position();
        let locals = schedule.state.iter().map(|&(local, _)| self.get(local).weight());
        let globals = self.program.globals.iter().zip(&position.globals);
        let vars = globals.filter(|(global, _)| global.role == crate::ir::GlobalRole::Var);
        let pieces = position.pieces.iter().map(|pieces| pieces.len());
        let all = locals.chain(vars.map(|(_, value)| value.weight())).chain(pieces);
        all.fold(Value::Grid(position.board.clone()).weight(), usize::saturating_add) as u64
    }
}

/// A value with each piece in it replaced by what that holds.
fn holdings(value: Value, ty: &Type, world: &World) -> Value {
    match ty {
        _ if !ty.holds_piece() => value,
        Type::Piece(kind) => {
            let (pieces, piece) = (world.pieces(*kind), Piece::from_int(value.int()));
            let state = pieces.holds(piece).then(|| pieces.state(piece.slot));
            let held = |it: crate::world::PieceState| {
                [it.pos.into(), it.dir.into()].into_iter().chain(it.fields)
            };
            Value::Tuple(state.into_iter().flat_map(held).collect())
        }
        Type::List(item) => {
            List::Values(value.items().map(|it| holdings(it, item, world)).collect()).into()
        }
        _ => {
            let fields = ty.fields().iter().enumerate();
            Value::Tuple(
                fields.map(|(i, field)| holdings(value.field(i), &field.ty, world)).collect(),
            )
        }
    }
}
