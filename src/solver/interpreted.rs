//! The general state space: a state is unpacked into the world, the interpreter makes each move,
//! and the journal takes it back.

use std::rc::Rc;

use hashbrown::HashSet;

use super::keys::{Halt, Packing};
use super::outline::{Aim, Listing, Outline};
use crate::ir::{ArmId, FunctionId};
use crate::search::{Space, Successors, Verdict};
use crate::source::Result;
use crate::vm::{Machine, MoveCall, Observed, Probe, Progress, Solution};
use crate::world::{Change, Mark, Value};

const POLLS_PER_REPORT: u32 = 32;

/// Runs moves on the machine, and restores its position when dropped.
pub(super) struct Interpreted<'m, 'a, P> {
    pub machine: &'m mut Machine<'a>,
    pub packing: &'m mut P,
    aim: Aim,
    listing: Listing,
    start: Mark,
    /// Every candidate move, in the positions for which `listing` says that they are the same.
    fixed_moves: Option<Rc<Vec<MoveCall>>>,
    packed: Vec<u64>,
    polls: u32,
}

impl<'m, 'a, P: Packing> Interpreted<'m, 'a, P> {
    pub fn new(machine: &'m mut Machine<'a>, packing: &'m mut P, outline: &Outline) -> Self {
        let (start, &Outline { aim, listing, .. }) = (machine.world().mark(), outline);
        Interpreted {
            machine,
            packing,
            aim,
            listing,
            start,
            fixed_moves: None,
            packed: vec![],
            polls: 0,
        }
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

    fn candidates(&mut self) -> Result<Rc<Vec<MoveCall>>> {
        let (world, is_board) =
            (self.machine.world(), |it: &Change| matches!(it, Change::Board(_)));
        let are_fixed = match self.listing {
            Listing::Fixed => true,
            Listing::ByShape => {
                world.board().background().is_none()
                    && !world.changes_since(self.start).iter().any(is_board)
            }
            Listing::Varying => false,
        };
        if let Some(moves) = self.fixed_moves.as_ref().filter(|_| are_fixed) {
            return Ok(moves.clone());
        }
        let mut moves = self.machine.candidate_moves()?;
        if self.aim == Aim::Count {
            let mut seen = HashSet::new();
            moves.retain(|call| seen.insert((call.id, call.args.clone())));
        }
        let moves = Rc::new(moves);
        if are_fixed {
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
        let mut barred = None;
        for (index, call) in self.candidates()?.iter().enumerate() {
            if barred == Some(call.id) {
                continue;
            }
            let mark = self.machine.world().mark();
            if let Some(cost) = self.machine.make_and_cost(call)? {
                let marks = [self.start, mark];
                self.packing.repack(self.machine.world(), marks, state, &mut self.packed)?;
                visit(index, cost, &self.packed);
            } else if self.machine.is_barred {
                barred = Some(call.id);
            }
            self.machine.world().rollback(mark);
        }
        Ok(())
    }

    /// The arms that take effect in those moves from a state that are `wanted`, given their cost and
    /// the state that they lead to.
    pub fn arms_used(
        &mut self,
        state: &[u64],
        wanted: impl Fn(i64, &[u64]) -> bool,
    ) -> Result<Vec<ArmId>, Halt> {
        let (mut moves, mut arms) = (vec![], vec![]);
        self.try_moves(state, |index, cost, after| {
            moves.extend(wanted(cost, after).then_some(index))
        })?;
        let candidates = self.candidates()?;
        for index in moves {
            arms.extend(self.machine.arms_of(&candidates[index])?);
        }
        Ok(arms)
    }

    pub fn value_in(&mut self, state: &[u64], x: &Observed) -> Result<Value> {
        self.load(state)?;
        self.machine.call(x.function, &x.args)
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
        let program = self.machine.program;
        let estimate = self.aim.estimate(program);
        if program.lose.or(program.win).or(estimate).is_some() {
            self.load(state)?;
        }
        let mut read = |function: Option<FunctionId>| {
            function.map_or(Ok(0), |function| self.machine.call_for_int(function, &[]))
        };
        Ok(if read(program.lose)? != 0 {
            Verdict::Lost
        } else if read(program.win)? != 0 {
            Verdict::Won
        } else {
            Verdict::Open { estimate: read(estimate)? }
        })
    }

    #[inline]
    fn poll(&mut self, states: u64, cost: i64) -> Result<(), Halt> {
        self.polls = self.polls.wrapping_add(1);
        if self.polls.is_multiple_of(POLLS_PER_REPORT) {
            let progress = match self.aim {
                Aim::Everywhere => Progress::Reaching { states },
                Aim::Win | Aim::Count => Progress::Searching { states, cost },
            };
            self.machine.world_and_host().1.poll(progress)?;
        }
        Ok(())
    }
}
