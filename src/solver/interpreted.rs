//! The general path: a state is unpacked into the world, each move is made by the interpreter, and
//! the journal takes it back.

use std::rc::Rc;

use super::room::Misfit;
use crate::ir::{FunctionId, KindId};
use crate::search::{Space, Successors, Verdict};
use crate::source::{Diagnostic, Result};
use crate::vm::{Machine, MoveCall, Probe, Progress, Solution};
use crate::world::{Grid, Mark, PieceState, World};

const POLLS_PER_REPORT: u32 = 32;

/// What ends a search early.
pub(super) enum Halt {
    Error(Diagnostic),
    /// The search must begin again, with other states.
    Misfit(Misfit),
}

impl From<Misfit> for Halt {
    fn from(misfit: Misfit) -> Halt {
        Halt::Misfit(misfit)
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Halt {
        Halt::Error(error)
    }
}

/// Turns positions into states and back. Equal positions give equal states.
pub(super) trait Packing {
    /// The search began at `start`.
    fn pack(&mut self, world: &World, start: Mark, state: &mut Vec<u64>) -> Result<(), Halt>;

    /// `world` is as it was when the search began.
    fn unpack(&mut self, state: &[u64], world: &mut World) -> Result<()>;
}

/// Whether writing cells can turn one grid into the other.
pub(super) fn have_one_shape(a: &Grid, b: &Grid) -> bool {
    let have_same_holes = || a.bounds().points().all(|p| a.contains(p) == b.contains(p));
    a.topology() == b.topology()
        && (a.background().is_some() || a.bounds() == b.bounds() && have_same_holes())
}

/// Makes these the pieces of a kind.
pub(super) fn arrange(world: &mut World, kind: KindId, wanted: &[PieceState]) -> Result<()> {
    let slots: smallvec::SmallVec<[u32; 16]> = world.pieces(kind).slots().collect();
    slots.iter().zip(wanted).for_each(|(&slot, piece)| world.set_state(kind, slot, piece));
    slots.iter().skip(wanted.len()).for_each(|&slot| world.remove(kind, slot));
    for piece in wanted.iter().skip(slots.len()) {
        world.spawn(kind, piece.pos, piece.dir, &piece.fields)?;
    }
    Ok(())
}

/// Puts the position back when it is dropped.
pub(super) struct Interpreted<'m, 'a, P> {
    pub machine: &'m mut Machine<'a>,
    pub packing: P,
    start: Mark,
    /// Every candidate move, if they are the same in all positions.
    fixed_moves: Option<Rc<[MoveCall]>>,
    packed: Vec<u64>,
    polls: u32,
}

impl<'m, 'a, P: Packing> Interpreted<'m, 'a, P> {
    pub fn new(machine: &'m mut Machine<'a>, packing: P) -> Self {
        let start = machine.world().mark();
        Interpreted { machine, packing, start, fixed_moves: None, packed: vec![], polls: 0 }
    }

    fn rewind(&mut self) {
        self.machine.world().rollback(self.start);
        self.start = self.machine.world().mark();
    }

    fn load(&mut self, state: &[u64]) -> Result<()> {
        self.rewind();
        self.packing.unpack(state, self.machine.world())
    }

    /// The state of the world as it is now.
    pub fn state(&mut self) -> Result<&[u64], Halt> {
        self.packing.pack(self.machine.world(), self.start, &mut self.packed)?;
        Ok(&self.packed)
    }

    fn candidates(&mut self) -> Result<Rc<[MoveCall]>> {
        if let Some(moves) = &self.fixed_moves {
            return Ok(moves.clone());
        }
        let (program, moves) = (self.machine.program, self.machine.candidate_moves()?.into());
        let mut choices = program.moves.iter().flat_map(|each| program[each.function].choices());
        if choices.all(|&choice| program[choice].effects.reads.is_empty()) {
            self.fixed_moves = Some(Rc::clone(&moves));
        }
        Ok(moves)
    }

    /// Shows `visit` each legal move from a state: its index among the candidates, its cost, and the
    /// state that it leads to.
    fn try_moves(
        &mut self,
        state: &[u64],
        mut visit: impl FnMut(usize, i64, &[u64]),
    ) -> Result<(), Halt> {
        self.load(state)?;
        for (index, call) in self.candidates()?.iter().enumerate() {
            let mark = self.machine.world().mark();
            if self.machine.make_move(call)? {
                let cost = self.machine.move_cost(call)?;
                visit(index, cost, self.state()?);
            }
            self.machine.world().rollback(mark);
        }
        Ok(())
    }

    /// Finds the moves that lead along `path`.
    pub fn retrace(&mut self, path: &[Vec<u64>]) -> Result<Solution, Halt> {
        let mut steps = vec![];
        for (state, next) in path.iter().zip(&path[1..]) {
            let mut ways = vec![];
            self.try_moves(state, |index, cost, after| {
                ways.extend((after == next).then_some((cost, index)))
            })?;
            steps.push(ways.into_iter().min().expect("a move led to each state of the path"));
        }
        // Unpacking swaps pieces that are alike, so only playing tells which one an argument is.
        let mut solution = Solution { found: true, ..Solution::default() };
        self.rewind();
        for (cost, index) in steps {
            let call = self.candidates()?[index].clone();
            self.machine.spell(&call, &mut solution.moves);
            self.machine.make_move(&call)?;
            solution.cost += cost;
            solution.calls.push(call);
        }
        Ok(solution)
    }
}

impl<P> Drop for Interpreted<'_, '_, P> {
    fn drop(&mut self) {
        self.machine.world().rollback(self.start);
    }
}

impl<P: Packing> Space for Interpreted<'_, '_, P> {
    type Error = Halt;

    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Halt> {
        self.try_moves(state, |_, cost, state| _ = next.push(state, cost))
    }

    fn judge(&mut self, state: &[u64]) -> Result<Verdict, Halt> {
        self.load(state)?;
        let machine = &mut *self.machine;
        let program = machine.program;
        let mut read = |function: Option<_>| -> Result<i64> {
            function.map_or(Ok(0), |id: FunctionId| Ok(machine.call(id, &[])?.int()))
        };
        Ok(if read(program.lose)? != 0 {
            Verdict::Lost
        } else if read(program.win)? != 0 {
            Verdict::Won
        } else {
            Verdict::Open { estimate: read(program.estimate)? }
        })
    }

    #[inline]
    fn poll(&mut self, states: u64, cost: i64) -> Result<(), Halt> {
        self.polls = self.polls.wrapping_add(1);
        if self.polls.is_multiple_of(POLLS_PER_REPORT) {
            self.machine.world_and_host().1.poll(Progress::Searching { states, cost })?;
        }
        Ok(())
    }
}
