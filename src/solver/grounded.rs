//! The grounded path: moves and conditions are read from trees, and never touch the world. A state
//! that a tree cannot serve takes the general path.

use super::dead::DeadStates;
use super::fixed::Fixed;
use super::interpreted::{Halt, Interpreted};
use super::trace::Subject;
use super::tree::Tree;
use crate::search::{Space, Successors, Verdict};

/// The steps of tracing that each state pays for, and each move from it. So code whose traces are
/// never used again is not much slower than on the interpreter alone.
const CREDIT_PER_STATE: i64 = 1;
const CREDIT_PER_MOVE: i64 = 2;
/// The states from which it is judged what all moves ask.
const HOISTED_AFTER: u64 = 4;

/// A tree, and how many states it could not serve.
pub(super) struct TreeInUse {
    pub tree: Tree,
    pub asked: u64,
    pub missed: u64,
}

pub(super) struct Grounded<'m, 'a> {
    pub general: Interpreted<'m, 'a, Fixed>,
    pub moves: TreeInUse,
    pub verdicts: TreeInUse,
    pub dead: Option<DeadStates>,
    pub pruned: u64,
    /// The number of states at which more dead ones are worth finding.
    refine_at: u64,
    /// How far the search has got.
    pub states: u64,
}

impl<'m, 'a> Grounded<'m, 'a> {
    pub fn new(general: Interpreted<'m, 'a, Fixed>, dead: Option<DeadStates>) -> Self {
        let served = |subject| TreeInUse { tree: Tree::new(subject), asked: 0, missed: 0 };
        let (moves, verdicts) = (served(Subject::Move), served(Subject::Verdict));
        Grounded { general, moves, verdicts, dead, pruned: 0, refine_at: 0, states: 0 }
    }
}

impl Space for Grounded<'_, '_> {
    type Error = Halt;

    #[inline]
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Halt> {
        let (first, TreeInUse { tree, asked, missed }) = (next.len(), &mut self.moves);
        if *asked == HOISTED_AFTER {
            tree.hoist(&mut self.general.packing.grounds);
        }
        *asked += 1;
        loop {
            let (grounds, mut pruned) = (&mut self.general.packing.grounds, 0);
            let found = tree.moves(grounds, state, &mut |cost, changes| {
                let after = next.push_sum(state, changes, cost);
                if self.dead.as_ref().is_some_and(|dead| dead.is_fatal(state, after)) {
                    next.truncate(next.len() - 1);
                    pruned += 1;
                }
            });
            let Err(gap) = found else {
                self.pruned += pruned;
                break;
            };
            next.truncate(first);
            if !tree.grow(gap, self.general.machine.program, grounds, state)? {
                *missed += 1;
                self.general.expand(state, next)?;
                break;
            }
        }
        tree.earn(CREDIT_PER_STATE + CREDIT_PER_MOVE * (next.len() - first) as i64);
        Ok(())
    }

    #[inline]
    fn judge(&mut self, state: &[u64]) -> Result<Verdict, Halt> {
        let TreeInUse { tree, asked, missed } = &mut self.verdicts;
        *asked += 1;
        tree.earn(CREDIT_PER_STATE);
        loop {
            let grounds = &mut self.general.packing.grounds;
            match tree.verdict(grounds, state) {
                Ok(verdict) => return Ok(verdict),
                Err(gap) if tree.grow(gap, self.general.machine.program, grounds, state)? => {}
                Err(_) => {
                    *missed += 1;
                    return self.general.judge(state);
                }
            }
        }
    }

    #[inline]
    fn poll(&mut self, states: u64, cost: i64) -> Result<(), Halt> {
        self.states = states;
        if states > self.refine_at {
            self.refine_at = self.dead.as_mut().map_or(u64::MAX, |dead| dead.refine(states));
        }
        self.general.poll(states, cost)
    }
}
