//! States that come round again. They are found by Brent's method, which never finds a false cycle.

use std::mem;

use super::{Schedule, Tally};
use crate::ir::{GlobalRole, Type};
use crate::source::Result;
use crate::vm::Machine;
use crate::vm::vm::{Scope, Target};
use crate::world::arithmetic::overflow;
use crate::world::{Fingerprint, List, Piece, PieceState, Position, Value, World};

pub(super) struct Snapshot {
    pub round: u64,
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

impl Machine<'_> {
    pub(super) fn skip_cycles(
        &mut self,
        tally: &mut Tally,
        checkpoint: &Snapshot,
        period: u64,
    ) -> Result<()> {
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
    pub(super) fn go_to_first_repeat(&mut self, tally: &mut Tally, period: u64) -> Result<()> {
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
        let edits = self.local_edits.len();
        let outcome = self.unwatched(|machine| machine.replay(body, rounds));
        self.local_edits.truncate(edits);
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

    pub(super) fn snapshot(&self, tally: &Tally) -> Snapshot {
        Snapshot {
            round: tally.done,
            position: self.world.position().clone(),
            fingerprint: self.world.fingerprint(),
            locals: self.state_of_locals(&tally.schedule).collect(),
            counters: tally.schedule.counters.iter().map(|&word| self.stack.word(word)).collect(),
        }
    }

    pub(super) fn is_at(&self, snapshot: &Snapshot, schedule: &Schedule) -> bool {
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
    pub(super) fn weight(&self, schedule: &Schedule) -> u64 {
        let position = self.world.position();
        let locals = schedule.state.iter().map(|&(local, _)| self.get(local).weight());
        let globals = self.program.globals.iter().zip(&position.globals);
        let vars = globals.filter(|(global, _)| global.role == GlobalRole::Var);
        let pieces = position.pieces.iter().map(|pieces| pieces.len());
        let all = locals.chain(vars.map(|(_, value)| value.weight())).chain(pieces);
        all.fold(Value::Grid(position.board.clone()).weight(), usize::saturating_add) as u64
    }
}

/// A value with each piece in it replaced by what that holds.
pub(super) fn holdings(value: Value, ty: &Type, world: &World) -> Value {
    match ty {
        _ if !ty.holds_piece() => value,
        Type::Piece(kind) => {
            let (pieces, piece) = (world.pieces(*kind), Piece::from_int(value.int()));
            let state = pieces.holds(piece).then(|| pieces.state(piece.slot));
            let held = |it: PieceState| [it.pos.into(), it.dir.into()].into_iter().chain(it.fields);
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
