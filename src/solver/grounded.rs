//! The fast state space: moves and verdicts are read from decision trees, and never touch the
//! world. A state that a tree cannot serve falls back on the interpreter.

use super::credit::Credit;
use super::dead::DeadStates;
use super::interpreted::Interpreted;
use super::kept::Grounding;
use super::keys::{Halt, Misfit};
use super::outline::Outline;
use super::questions::Grounds;
use super::tree::{Gap, Tree};
use crate::search::{Space, Successors, Verdict};
use crate::vm::Machine;

/// After so many states served, the questions that all moves ask are hoisted to the root of the tree.
const HOISTED_AFTER: u64 = 4;
/// After so many states that the tree could not serve, it shows whether it serves most.
const JUDGED_AFTER: u64 = 4096;
pub(super) const NEW_VALUES: &str = "moves keep writing new values";

pub(super) struct Grounded<'m, 'a> {
    pub general: Interpreted<'m, 'a, Grounds>,
    pub moves: &'m mut Tree<'static>,
    pub verdicts: &'m mut Tree<'static>,
    /// For `--explain`: how `x` was read, if it was.
    pub reading: Option<String>,
    /// The dead states, or why none are known.
    pub dead: &'m mut Result<DeadStates, String>,
    pub pruned: u64,
    /// The number of states at which more dead ones are worth finding.
    refine_at: u64,
    /// Whether a variable has outgrown a field before, and so is likely to again.
    may_overflow: bool,
    /// How far the search has got.
    pub states: u64,
}

impl<'m, 'a> Grounded<'m, 'a> {
    /// `loans` are what the tree of moves, and that of verdicts, may spend before they earn any.
    pub fn new(
        machine: &'m mut Machine<'a>,
        grounding: &'m mut Grounding,
        outline: &Outline,
        loans: [Credit; 2],
    ) -> Self {
        let Grounding { capacity, grounds, moves, verdicts, dead } = grounding;
        let may_overflow = grounds
            .layout
            .dictionaries
            .iter()
            .any(|it| capacity.overflows.contains_key(&it.variable));
        moves.begin(loans[0]);
        verdicts.begin(loans[1]);
        let general = Interpreted::new(machine, grounds, outline);
        Grounded {
            general,
            moves,
            verdicts,
            reading: None,
            dead,
            pruned: 0,
            refine_at: 0,
            may_overflow,
            states: 0,
        }
    }
}

impl Grounded<'_, '_> {
    /// Adds the successors that the tree has, unless it has a gap.
    #[inline(always)]
    fn expand_by_tree(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Gap> {
        let (first, grounds, mut pruned) = (next.len(), &*self.general.packing, 0);
        let tried = match &*self.dead {
            Ok(dead) => self.moves.moves(
                grounds,
                state,
                #[inline(always)]
                |cost, changes| {
                    if dead.is_fatal(state, next.push_sum(state, changes, cost)) {
                        next.truncate(next.len() - 1);
                        pruned += 1;
                    }
                },
            ),
            Err(_) => self.moves.moves(
                grounds,
                state,
                #[inline(always)]
                |cost, changes| _ = next.push_sum(state, changes, cost),
            ),
        };
        let tried = tried.inspect_err(|_| next.truncate(first))?;
        self.moves.count_served(1 + tried);
        self.pruned += pruned;
        if !self.moves.is_hoisted && self.moves.asked - self.moves.missed == HOISTED_AFTER {
            self.moves.hoist(self.general.packing);
        }
        Ok(())
    }

    #[inline(never)]
    fn expand_past(
        &mut self,
        mut gap: Gap,
        state: &[u64],
        next: &mut Successors,
    ) -> Result<(), Halt> {
        while self.moves.grow(gap, self.general.machine.program, self.general.packing, state)? {
            let Err(another) = self.expand_by_tree(state, next) else { return Ok(()) };
            gap = another;
        }
        // Work that is left to the interpreter would be done twice after an overflow, so leave early.
        let Tree { asked, missed, .. } = *self.moves;
        if self.may_overflow && missed >= JUDGED_AFTER && 2 * missed > asked {
            return Err(Misfit::Always(NEW_VALUES).into());
        }
        let first = next.len();
        self.general.expand(state, next)?;
        self.moves.count_missed(1 + next.len() - first);
        Ok(())
    }

    #[inline(never)]
    fn judge_by_tree(&mut self, state: &[u64]) -> Result<Verdict, Halt> {
        match self.verdicts.verdict(self.general.packing, state) {
            Ok(verdict) => {
                self.verdicts.count_served(1);
                Ok(verdict)
            }
            Err(gap) => self.judge_past(gap, state),
        }
    }

    #[inline(never)]
    fn judge_past(&mut self, gap: Gap, state: &[u64]) -> Result<Verdict, Halt> {
        let verdict = fill(self.verdicts, gap, &mut self.general, state, Tree::verdict)?;
        verdict.map_or_else(|| self.general.judge(state), Ok)
    }
}

impl Space for Grounded<'_, '_> {
    type Error = Halt;

    #[inline]
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Halt> {
        // Most states are one word, and code that knows so has no loops over words.
        let served = match *state {
            [word] => self.expand_by_tree(&[word], next),
            _ => self.expand_by_tree(state, next),
        };
        served.or_else(|gap| self.expand_past(gap, state, next))
    }

    #[inline(always)]
    fn judge(&mut self, state: &[u64]) -> Result<Verdict, Halt> {
        let Some(verdict) = self.verdicts.verdict_by_table(self.general.packing, state) else {
            return self.judge_by_tree(state);
        };
        self.verdicts.count_served(1);
        Ok(verdict)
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

/// What a tree says of a state, once it has grown past a gap; `None` if the interpreter must.
#[inline]
pub(super) fn fill<'s, T>(
    tree: &mut Tree<'s>,
    gap: Gap,
    general: &mut Interpreted<Grounds>,
    state: &[u64],
    ask: impl Fn(&Tree<'s>, &Grounds, &[u64]) -> Result<T, Gap>,
) -> Result<Option<T>, Halt> {
    let has_grown = tree.grow(gap, general.machine.program, general.packing, state)?;
    let answer = has_grown.then(|| ask(tree, general.packing, state).ok()).flatten();
    if answer.is_some() {
        tree.count_served(1)
    } else {
        tree.count_missed(1)
    }
    Ok(answer)
}
