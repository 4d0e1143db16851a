//! States that come round again. They are found by Brent's method: each state is compared with one
//! checkpoint, which is taken anew after twice as many rounds. That never finds a false cycle.

use std::mem;

use super::{Finding, Form, Schedule, Tally};
use crate::ir::{GlobalRole, KindId, Type};
use crate::source::{Diagnostic, Result};
use crate::vm::Machine;
use crate::vm::code::Target;
use crate::vm::state::{Scope, State};

use crate::world::{Fingerprint, List, Piece, PieceState, Position, Value, World};

pub(super) struct Snapshot {
    round: u64,
    position: Position,
    fingerprint: Fingerprint,
    locals: Vec<Value>,
    counters: Vec<i64>,
    /// What has been paid is a counter too.
    paid: u64,
}

/// A state of its own, to run rounds on.
struct Fork {
    world: World,
    locals: Vec<Value>,
    counters: Vec<i64>,
}

impl Tally {
    pub(super) fn snapshot(&self, state: &State) -> Snapshot {
        Snapshot {
            round: self.done,
            position: state.world.position().clone(),
            fingerprint: state.world.fingerprint(),
            paid: state.world.paid,
            locals: self.locals(state).collect(),
            counters: self.schedule.counters.iter().map(|&word| state.stack.word(word)).collect(),
        }
    }

    fn locals(&self, state: &State) -> impl Iterator<Item = Value> {
        let with_age = matches!(self.schedule.form, Form::Repeat { .. });
        let locals = self.schedule.locals.iter();
        locals.map(move |(local, ty)| holdings(state.get(*local), ty, &state.world, with_age))
    }

    /// The rounds since the checkpoint, if the state is as it was there.
    #[inline]
    pub(super) fn period(&self, state: &State) -> Option<u64> {
        let then = self.checkpoint.as_ref()?;
        let is_same = !state.world.fingerprint().surely_differs(then.fingerprint)
            && self.locals(state).zip(&then.locals).all(|(now, then)| now == *then)
            && *state.world.position() == then.position;
        is_same.then_some(self.done - then.round)
    }

    /// Roughly the work of copying the state.
    pub(super) fn weight(&self, state: &State) -> u64 {
        let position = state.world.position();
        let locals = self.schedule.locals.iter().map(|&(local, _)| state.get(local).weight());
        let globals = state.program.globals.iter().zip(&position.globals);
        let vars = globals.filter(|(global, _)| global.role == GlobalRole::Var);
        let pieces = position.pieces.iter().map(|pieces| pieces.len());
        let all = locals.chain(vars.map(|(_, value)| value.weight())).chain(pieces);
        all.fold(position.board.weight(), usize::saturating_add) as u64
    }

    /// Skips whole cycles of a `repeat`, if it is certain which piece they leave where.
    pub(super) fn skip_cycles(&mut self, state: &mut State, period: u64) {
        let Some(then) = &self.checkpoint else { return };
        let kinds = state.world.position().pieces.iter().zip(&then.position.pieces);
        let exchanges = kinds.map(|(now, then)| now.exchange_since(then, self.last_held));
        let Some(exchanges) = exchanges.collect::<Option<Vec<_>>>() else { return };

        // A counter that overflows has to do so in a round that is run. It is furthest out in the
        // last cycle, so that one is never skipped.
        let counters = self.schedule.counters.iter().zip(&then.counters);
        let gain = |(&word, &then)| (word, i128::from(state.stack.word(word)), i128::from(then));
        let counters: Vec<_> =
            counters.map(gain).map(|(word, now, then)| (word, now, now - then)).collect();
        let mut cycles = i128::from((self.total - self.done) / period);
        for &(_, now, gain) in &counters {
            let room = i128::from(if gain > 0 { i64::MAX } else { i64::MIN }) - now;
            cycles = cycles.min(room.checked_div(gain).unwrap_or(cycles));
        }
        let cycles = (cycles - i128::from(!counters.is_empty())).max(0);
        for (word, now, gain) in counters {
            state.stack.set_word(word, (now + gain * cycles) as i64);
        }
        let skipped = (state.world.paid - then.paid).saturating_mul(cycles as u64);
        state.world.paid = state.world.paid.saturating_add(skipped);
        for (kind, exchange) in exchanges.into_iter().enumerate() {
            state.world.exchange(KindId(kind), exchange, cycles as u64);
        }
        self.schedule
            .inquiry
            .iter()
            .for_each(|it| drop(it.finding.replace(Some(Finding::Skips { period }))));
        self.done += cycles as u64 * period;
        (self.checkpoint, self.next_checkpoint) = (None, u64::MAX);
    }

    /// Runs two forks of the first state, a period apart, until they meet. The one ahead has then
    /// just come to a state for the second time, which is where `loops` ends.
    pub(super) fn go_to_first_repeat(&mut self, machine: &mut Machine, period: u64) -> Result<()> {
        let Some(([mut behind, mut ahead], body)) = self.forks(machine) else { return Ok(()) };
        let (schedule, mut first) = (&*self.schedule, 0);
        ahead.run(machine, schedule, body, period)?;
        while !behind.is_like(&ahead, schedule) {
            behind.run(machine, schedule, body, 1)?;
            ahead.run(machine, schedule, body, 1)?;
            first += 1;
        }
        // Going on round the cycle keeps the journal whole, and gives an equal position.
        replay(machine, body, (period - (self.done - first) % period) % period)?;
        ahead.swap_locals(&mut machine.state, schedule);
        machine.state.world.paid = ahead.world.paid;
        machine.state.world.adopt_pieces(ahead.world);
        self.outcome = 1;
        Ok(())
    }

    /// Once age has decided between alike pieces, of which a local may hold one, a state no longer
    /// fixes those that follow, and Brent's method could miss the first to come again. From then on
    /// every state is kept, and this gives whether the present one is among them.
    pub(super) fn look_in_history(&mut self, machine: &mut Machine) -> Result<Option<bool>> {
        let (Some(mut history), Some((start, ..))) = (self.history.take(), &self.start) else {
            return Ok(None);
        };
        let mut kinds = machine.position().pieces.iter().zip(&start.position.pieces);
        if history.is_empty()
            && kinds.any(|(now, then)| now.have_tied_since(then))
            && let Some(([mut fork, _], body)) = self.forks(machine)
        {
            for _ in 0..self.done {
                history.insert(whole_state(&self.schedule, &fork.locals, &fork.world));
                fork.run(machine, &self.schedule, body, 1)?;
            }
        }
        // With fewer states than rounds, a cycle came before any tie, and is a true one.
        let is_old = (history.len() as u64 == self.done).then(|| {
            let locals: Vec<_> =
                self.schedule.locals.iter().map(|it| machine.state.get(it.0)).collect();
            !history.insert(whole_state(&self.schedule, &locals, &machine.state.world))
        });
        self.history = Some(history);
        Ok(is_old)
    }

    /// Two forks of the first state of `loops`, and the body's first op.
    fn forks(&self, machine: &Machine) -> Option<([Fork; 2], Target)> {
        let (start, locals, body) = self.start.as_ref()?;
        let fork = |()| Fork {
            world: machine.state.world.fork(start.position.clone(), start.paid),
            locals: locals.clone(),
            counters: start.counters.clone(),
        };
        Some(([(); 2].map(fork), *body))
    }

    /// Whether the round in hand of `loops` began in a state that had come before.
    fn began_in_old_state(&self, machine: &mut Machine) -> Result<bool> {
        let Some(([mut old, mut new], body)) = self.forks(machine) else { return Ok(false) };
        let registers = (machine.state.stack.words.clone(), machine.state.stack.values.clone());
        let mut rounds_apart = self.done;
        new.run(machine, &self.schedule, body, self.done)?;
        while rounds_apart > 0 && !old.is_like(&new, &self.schedule) {
            old.run(machine, &self.schedule, body, 1)?;
            rounds_apart -= 1;
        }
        (machine.state.stack.words, machine.state.stack.values) = registers;
        Ok(rounds_apart > 0)
    }
}

/// Brent's method runs some rounds beyond the end of `loops`. They repeat earlier ones, so all that
/// can fail in them is a counter, whose value is then thrown away. Gives back any other error.
#[cold]
pub(in crate::vm) fn forgive_overshoot(machine: &mut Machine, error: Diagnostic) -> Result<()> {
    let frames = machine.state.stack.frames.len();
    let scopes = if error.is_the_programs() { machine.state.stack.scopes.len() } else { 0 };
    for at in (0..scopes).rev() {
        let mut scope = mem::replace(&mut machine.state.stack.scopes[at], Scope::Replay(0));
        let has_overshot = match &mut scope {
            Scope::Rounds(tally)
                if tally.frames == frames && !tally.schedule.counters.is_empty() =>
            {
                tally.has_overshot = tally.has_overshot || tally.began_in_old_state(machine)?;
                tally.has_overshot
            }
            scope => matches!(*scope, Scope::Replay(depth) if depth == frames),
        };
        machine.state.stack.scopes[at] = scope;
        if has_overshot {
            return Ok(());
        }
    }
    Err(error)
}

impl Fork {
    fn run(
        &mut self,
        machine: &mut Machine,
        schedule: &Schedule,
        body: Target,
        rounds: u64,
    ) -> Result<()> {
        mem::swap(&mut machine.state.world, &mut self.world);
        self.swap_locals(&mut machine.state, schedule);
        let edits = machine.state.stack.local_edits.len();
        let outcome = machine.unwatched(|machine| replay(machine, body, rounds));
        machine.state.stack.local_edits.truncate(edits);
        mem::swap(&mut machine.state.world, &mut self.world);
        // After an error, the frame of these locals need not be the one on top.
        outcome.map(|()| self.swap_locals(&mut machine.state, schedule))
    }

    fn swap_locals(&mut self, state: &mut State, schedule: &Schedule) {
        for (&(local, _), value) in schedule.locals.iter().zip(&mut self.locals) {
            let theirs = mem::replace(value, state.get(local));
            state.stack.put(local, theirs);
        }
        for (&counter, count) in schedule.counters.iter().zip(&mut self.counters) {
            let theirs = mem::replace(count, state.stack.word(counter));
            state.stack.set_word(counter, theirs);
        }
    }

    fn is_like(&self, other: &Fork, schedule: &Schedule) -> bool {
        let held = |fork: &Fork, index: usize| {
            holdings(fork.locals[index].clone(), &schedule.locals[index].1, &fork.world, false)
        };
        (0..self.locals.len()).all(|index| held(self, index) == held(other, index))
            && self.world.position() == other.world.position()
    }
}

/// Runs rounds like ones that have been run before, so none of them leaves the body.
fn replay(machine: &mut Machine, body: Target, rounds: u64) -> Result<()> {
    let (resume, floor) = (machine.state.stack.top().next, machine.state.stack.frames.len() - 1);
    for _ in 0..rounds {
        machine.state.stack.scopes.push(Scope::Replay(floor + 1));
        machine.state.stack.top().next = body;
        machine.execute_nested(floor)?;
    }
    machine.state.stack.top().next = resume;
    Ok(())
}

/// A state in a form that can be hashed.
fn whole_state(schedule: &Schedule, locals: &[Value], world: &World) -> Vec<Value> {
    let Position { globals, pieces, board, .. } = world.position();
    let locals = locals.iter().zip(&schedule.locals);
    let locals = locals.map(|(value, (_, ty))| holdings(value.clone(), ty, world, false));
    let kinds = pieces.iter().map(|all| {
        Value::Tuple(
            all.sorted_slots().into_iter().flat_map(|slot| held(all.state(slot))).collect(),
        )
    });
    locals.chain(kinds).chain(globals.iter().cloned()).chain([Value::Grid(board.clone())]).collect()
}

fn held(piece: PieceState) -> impl Iterator<Item = Value> {
    [piece.pos.into(), piece.dir.into()].into_iter().chain(piece.fields)
}

/// A value with each piece in it replaced by what that holds and, `with_age`, by which one it is.
pub(super) fn holdings(value: Value, ty: &Type, world: &World, with_age: bool) -> Value {
    match ty {
        _ if !ty.holds_piece() => value,
        Type::Piece(kind) => {
            let (pieces, piece) = (world.pieces(*kind), Piece::from_int(value.int()));
            let state = pieces.holds(piece).then(|| pieces.state(piece.slot));
            let age = with_age.then(|| pieces.seniority(piece)).flatten().map(Value::from);
            Value::Tuple(state.into_iter().flat_map(held).chain(age).collect())
        }
        Type::List(item) => {
            List::Values(value.items().map(|it| holdings(it, item, world, with_age)).collect())
                .into()
        }
        _ => {
            let fields = (0..).zip(ty.fields());
            Value::Tuple(
                fields.map(|(i, it)| holdings(value.field(i), &it.ty, world, with_age)).collect(),
            )
        }
    }
}
