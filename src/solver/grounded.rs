//! The fast state space: moves and verdicts are read from decision trees, and never touch the
//! world. A state that a tree cannot serve falls back on the interpreter.

use super::dead::DeadStates;
use super::interpreted::Interpreted;
use super::keys::Halt;
use super::questions::Grounds;
use super::trace::Subject;
use super::tree::{Gap, Tree};
use crate::search::{Space, Successors, Verdict};

/// The tracing steps that a tree earns for each state, and for each move from it. This budget keeps
/// code whose traces are never reused from being much slower than on the interpreter alone.
const CREDIT_PER_STATE: i64 = 1;
const CREDIT_PER_MOVE: i64 = 2;
/// After so many states, the questions that all moves ask are hoisted to the root of the tree.
const HOISTED_AFTER: u64 = 4;

pub(super) struct Grounded<'m, 'a> {
    pub general: Interpreted<'m, 'a, Grounds>,
    pub moves: Tree<'static>,
    pub verdicts: Tree<'static>,
    /// For `--explain`: how `x` was read, if it was.
    pub reading: Option<String>,
    /// The dead states, or why none are known.
    pub dead: Result<DeadStates, String>,
    pub pruned: u64,
    /// The number of states at which more dead ones are worth finding.
    refine_at: u64,
    /// How far the search has got.
    pub states: u64,
}

impl<'m, 'a> Grounded<'m, 'a> {
    pub fn new(general: Interpreted<'m, 'a, Grounds>, dead: Result<DeadStates, String>) -> Self {
        let (moves, verdicts) = (Tree::new(Subject::Move), Tree::new(Subject::Verdict));
        Grounded {
            general,
            moves,
            verdicts,
            reading: None,
            dead,
            pruned: 0,
            refine_at: 0,
            states: 0,
        }
    }
}

impl Space for Grounded<'_, '_> {
    type Error = Halt;

    #[inline]
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Halt> {
        let (first, tree) = (next.len(), &mut self.moves);
        if tree.asked == HOISTED_AFTER {
            tree.hoist(&mut self.general.packing);
        }
        tree.asked += 1;
        loop {
            let (grounds, mut pruned) = (&mut self.general.packing, 0);
            let found = tree.moves(grounds, state, &mut |cost, changes| {
                let after = next.push_sum(state, changes, cost);
                if self.dead.as_ref().is_ok_and(|dead| dead.is_fatal(state, after)) {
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
                tree.missed += 1;
                self.general.expand(state, next)?;
                break;
            }
        }
        tree.earn(CREDIT_PER_STATE + CREDIT_PER_MOVE * (next.len() - first) as i64);
        Ok(())
    }

    #[inline]
    fn judge(&mut self, state: &[u64]) -> Result<Verdict, Halt> {
        let verdict = consult(&mut self.verdicts, &mut self.general, state, Tree::verdict)?;
        verdict.map_or_else(|| self.general.judge(state), Ok)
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

/// What a tree says of a state, once it has grown to serve it; `None` if the interpreter must.
#[inline]
pub(super) fn consult<'s, T>(
    tree: &mut Tree<'s>,
    general: &mut Interpreted<Grounds>,
    state: &[u64],
    ask: impl Fn(&Tree<'s>, &Grounds, &[u64]) -> Result<T, Gap>,
) -> Result<Option<T>, Halt> {
    tree.asked += 1;
    tree.earn(CREDIT_PER_STATE);
    loop {
        let grounds = &mut general.packing;
        match ask(tree, grounds, state) {
            Ok(answer) => return Ok(Some(answer)),
            Err(gap) if tree.grow(gap, general.machine.program, grounds, state)? => {}
            Err(_) => {
                tree.missed += 1;
                return Ok(None);
            }
        }
    }
}
