//! IDA* from the frontier of A*. A *dive* searches depth first from one state, as far as its total
//! (cost so far plus estimate) allows. The state then waits again with the least total exceeded.

use super::frontier::Waiting;
use super::recent::Recent;
use super::{Ending, Limit, Search, Space, Successors, Verdict, is_same};

const STATES_PER_POLL: u64 = 256;

/// The buffers of a dive, kept from one to the next.
#[derive(Default)]
pub(super) struct Dive {
    /// The state before the first, the first, and then the successors of each on the way down.
    states: Successors,
    /// Every state that has been stepped to on the way down, by its depth. Deeper ones are stale.
    way: Vec<Step>,
    /// A stack of the steps that are still to take. Those above its top are stale.
    steps: Vec<Step>,
    recent: Recent,
    /// Some cost went beyond an `i64`.
    pub overflowed: bool,
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// Indices into [`Dive::states`]: where it leads, and the end of the states that it still needs.
    state: u32,
    end: u32,
    depth: u32,
    /// Its total is below the bound. Too little lies beyond the other steps to be worth a look-up.
    has_slack: bool,
    paid: i64,
}

pub(super) enum Surfaced {
    Ended(Ending),
    Needs(i64),
    DeadEnd,
}

/// A copy of a state. Most are one word, and then the dive is compiled for that.
trait Held: Default {
    fn hold(&mut self, state: &[u64]);
    fn words(&self) -> &[u64];
    /// The same words, with their number known to the compiler if it is fixed.
    fn sized(state: &[u64]) -> &[u64];
}

impl Held for [u64; 1] {
    #[inline(always)]
    fn hold(&mut self, state: &[u64]) {
        *self = [state[0]];
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline(always)]
    fn sized(state: &[u64]) -> &[u64] {
        &state[..1]
    }
}

impl Held for Vec<u64> {
    fn hold(&mut self, state: &[u64]) {
        state.clone_into(self);
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn sized(state: &[u64]) -> &[u64] {
        state
    }
}

impl Dive {
    #[inline(always)]
    fn state_at(&self, depth: usize) -> &[u64] {
        self.states.get(self.way[depth].state as usize).0
    }

    /// Whether moves that cost nothing have led back to `state`: no total would ever stop them.
    fn is_free_loop(&self, state: &[u64], depth: usize) -> bool {
        let mut as_cheap =
            (1..=depth).rev().take_while(|&it| self.way[it].paid == self.way[depth].paid);
        as_cheap.any(|it| is_same(self.state_at(it), state))
    }
}

impl<S: Space> Search<'_, S> {
    pub(super) fn dive(&mut self, from: Waiting, dive: &mut Dive) -> Result<Surfaced, S::Error> {
        dive.states.truncate(0);
        dive.states.push(self.store.get(self.store.parent(from.id)), 0);
        dive.states.push(self.store.get(from.id), 0);
        dive.way.clear();
        dive.way.push(Step::default());
        dive.recent.begin(from.total);
        match self.options.width {
            Some(1) => self.descend::<[u64; 1]>(from, dive),
            _ => self.descend::<Vec<u64>>(from, dive),
        }
    }

    /// Whether a successor is within the bound cannot be foreseen, so no branch depends on that: all
    /// are judged and written to the stack, and its top moves past those that are.
    #[inline(never)]
    fn descend<H: Held>(&mut self, from: Waiting, dive: &mut Dive) -> Result<Surfaced, S::Error> {
        let mut step = Step { state: 1, end: 2, depth: 1, has_slack: false, paid: from.paid };
        let (mut current, mut top, mut least_excess) = (H::default(), 0, u64::MAX);
        let (is_served, mut has_skipped) = (Recent::serves(self.options.width), false);
        let mut poll_at = self.effort.passed + STATES_PER_POLL;
        loop {
            let (depth, first) = (step.depth as usize, step.end as usize);
            dive.states.truncate(first);
            match dive.way.get_mut(depth) {
                Some(stale) => *stale = step,
                None => dive.way.push(step),
            }
            current.hold(dive.state_at(depth));
            if step.has_slack && is_served && dive.recent.is_repeat(current.words(), step.paid) {
                has_skipped = true;
            } else {
                self.space.expand(current.words(), &mut dive.states)?;
            }
            let end = dive.states.len();
            if dive.steps.len() < top + end - first {
                dive.steps.resize(top + end - first, Step::default());
            }
            let previous = H::sized(dive.states.get(dive.way[depth - 1].state as usize).0);
            // Backwards, so that the first move comes off the stack first.
            for index in (first..end).rev() {
                let (state, cost) = dive.states.get(index);
                let state = H::sized(state);
                if is_same(state, previous)
                    || is_same(state, current.words())
                    || cost == 0 && dive.is_free_loop(state, depth)
                {
                    continue;
                }
                let Some(paid) = step.paid.checked_add(cost) else {
                    dive.overflowed = true;
                    continue;
                };
                self.effort.passed += 1;
                let total = match self.space.judge(state)? {
                    Verdict::Open { estimate } => paid.saturating_add(estimate.max(0)),
                    Verdict::Lost => continue,
                    Verdict::Won if paid > from.total => paid,
                    Verdict::Won => {
                        let mut path = self.store.path_to(from.id);
                        let way = (2..=depth).map(|it| dive.state_at(it));
                        path.extend(way.chain([state]).map(<[u64]>::to_vec));
                        return Ok(Surfaced::Ended(Ending::Found { cost: paid, path }));
                    }
                };
                let is_within = total <= from.total;
                least_excess = least_excess.min(total as u64 | u64::from(is_within).wrapping_neg());
                let (state, end, has_slack) = (index as u32, end as u32, total < from.total);
                dive.steps[top] = Step { state, end, depth: step.depth + 1, has_slack, paid };
                top += usize::from(is_within);
            }
            if self.effort.passed >= poll_at {
                if self.has_too_many_states() {
                    return Ok(Surfaced::Ended(Ending::GaveUp(Limit::States)));
                }
                self.poll()?;
                poll_at = self.effort.passed + STATES_PER_POLL;
            }
            if top == 0 {
                let least_of_all = dive.recent.end(least_excess);
                let least_excess = if has_skipped { least_of_all } else { least_excess };
                return Ok(i64::try_from(least_excess).map_or(Surfaced::DeadEnd, Surfaced::Needs));
            }
            top -= 1;
            step = dive.steps[top];
        }
    }
}
