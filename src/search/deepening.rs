//! IDA* from the frontier of A*. A *dive* searches depth first from one state, as far as its total
//! (cost so far plus estimate) allows. The state then waits again with the least total exceeded.

use super::frontier::Waiting;
use super::recent::Recent;
use super::{Ending, Limit, Search, Space, Successors, Verdict, is_same};

const STATES_PER_POLL: u64 = 256;
/// The work on one state is a long chain of loads, each waiting for the last. So a dive takes this
/// many steps at a time, which lets the CPU overlap them.
const STEPS_AT_ONCE: usize = 16;

/// The buffers of a dive, kept from one to the next.
#[derive(Default)]
pub(super) struct Dive {
    /// The state before the first, the first, and then the successors of those on the way down.
    states: Successors,
    /// For each of those, how it was reached. Any further ones are stale.
    trail: Vec<Arrival>,
    /// A stack of the steps that are still to take. Those above its top are stale.
    steps: Vec<Step>,
    /// The successors of the steps in hand that are worth judging.
    candidates: Vec<u32>,
    recent: Recent,
    /// Some cost went beyond an `i64`.
    pub overflowed: bool,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    /// An index into [`Dive::states`].
    from: u32,
    paid: i64,
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// Indices into [`Dive::states`]: where it leads, and the end of the states that it still needs.
    state: u32,
    end: u32,
    /// Its total is below the bound. Too little lies beyond the other steps to be worth a look-up.
    has_slack: bool,
}

/// A state that has successors, and the end of those.
#[derive(Clone, Copy, Default)]
struct Expanded {
    state: u32,
    end: u32,
}

pub(super) enum Surfaced {
    Ended(Ending),
    Needs { total: i64, depth: i64 },
    DeadEnd,
}

/// A copy of a state. Most are one word, and then the dive is compiled for that.
trait Held: Default {
    fn hold(&mut self, state: &[u64]);
    fn words(&self) -> &[u64];
    /// One of `states`, with its number of words known to the compiler if that is fixed.
    fn among(states: &Successors, index: usize) -> &[u64];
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
    fn among(states: &Successors, index: usize) -> &[u64] {
        std::slice::from_ref(&states.words()[index])
    }
}

impl Held for Vec<u64> {
    fn hold(&mut self, state: &[u64]) {
        state.clone_into(self);
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn among(states: &Successors, index: usize) -> &[u64] {
        states.get(index).0
    }
}

impl Dive {
    #[inline(always)]
    fn state<H: Held>(&self, index: u32) -> &[u64] {
        H::among(&self.states, index as usize)
    }

    /// Notes how the states from `first` on were reached, and lists those that do not go back. Gives
    /// how many they are.
    #[inline(always)]
    fn list_candidates<H: Held>(&mut self, first: u32, expanded: &[Expanded]) -> usize {
        let end = self.states.len();
        if self.trail.len() < end {
            self.trail.resize(end, Arrival::default());
            self.candidates.resize(end, 0);
        }
        let Dive { states, trail, candidates, overflowed, .. } = self;
        let (trail, candidates) = (&mut trail[..end], &mut candidates[..end]);
        let (mut owner, mut count) = (0, 0);
        for (index, cost) in (first as usize..).zip(states.costs_from(first as usize)) {
            let Expanded { state: from, end } = expanded[owner];
            owner += usize::from(index + 1 == end as usize);
            let Arrival { from: previous, paid } = trail[from as usize];
            let is_at =
                |other: u32| is_same(H::among(states, index), H::among(states, other as usize));
            let goes_back = is_at(from) | is_at(previous);
            let Some(paid) = paid.checked_add(cost) else {
                *overflowed |= !goes_back;
                continue;
            };
            trail[index] = Arrival { from, paid };
            // No total would ever stop moves that cost nothing and lead back to where they began.
            if cost == 0
                && way_back(trail, from)
                    .take_while(|&it| trail[it as usize].paid == paid)
                    .any(is_at)
            {
                continue;
            }
            candidates[count] = index as u32;
            count += usize::from(!goes_back);
        }
        count
    }
}

/// A state and those before it, back to the first of the dive.
fn way_back(trail: &[Arrival], last: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(last), |&it| Some(trail[it as usize].from)).take_while(|&it| it != 0)
}

impl<S: Space> Search<'_, S> {
    pub(super) fn dive(&mut self, from: Waiting, dive: &mut Dive) -> Result<Surfaced, S::Error> {
        dive.states.truncate(0);
        dive.states.push(self.store.get(self.store.parent(from.id)), 0);
        dive.states.push(self.store.get(from.id), 0);
        if dive.steps.is_empty() {
            (dive.trail, dive.candidates) = (vec![Arrival::default(); 2], vec![0; 2]);
            dive.steps.push(Step::default());
        }
        dive.trail[1] = Arrival { from: 0, paid: from.paid };
        dive.steps[0] = Step { state: 1, end: 2, has_slack: false };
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
        let (mut current, mut top, mut least_excess) = (H::default(), 1_usize, u64::MAX);
        let (is_served, mut has_skipped) = (Recent::serves(self.options.width), false);
        let mut poll_at = self.effort.passed + STATES_PER_POLL;
        let mut depth = from.paid;
        let mut expanded = [Expanded::default(); STEPS_AT_ONCE];
        while top > 0 {
            let (in_hand, first) =
                (top.saturating_sub(STEPS_AT_ONCE)..top, dive.steps[top - 1].end);
            top = in_hand.start;
            dive.states.truncate(first as usize);
            if is_served {
                let steps = dive.steps[in_hand.clone()].iter();
                dive.recent.prepare(steps.map(|it| (dive.state::<H>(it.state), it.has_slack)));
            }
            let (mut owners, mut end) = (0, first);
            for index in in_hand.rev() {
                let Step { state, has_slack, .. } = dive.steps[index];
                current.hold(dive.state::<H>(state));
                let paid = dive.trail[state as usize].paid;
                depth = depth.max(paid);
                if has_slack && is_served && dive.recent.is_repeat(current.words(), paid) {
                    has_skipped = true;
                    continue;
                }
                self.space.expand(current.words(), &mut dive.states)?;
                let start = std::mem::replace(&mut end, dive.states.len() as u32);
                expanded[owners] = Expanded { state, end };
                owners += usize::from(end > start);
            }
            let count = dive.list_candidates::<H>(first, &expanded);
            if dive.steps.len() < top + count {
                dive.steps.resize(top + count, Step::default());
            }
            // Backwards, so that the first move comes off the stack first.
            for candidate in (0..count).rev() {
                let index = dive.candidates[candidate];
                let (state, paid) = (dive.state::<H>(index), dive.trail[index as usize].paid);
                self.effort.passed += 1;
                let total = match self.space.judge(state)? {
                    Verdict::Open { estimate } => paid.saturating_add(estimate.max(0)),
                    Verdict::Lost => continue,
                    Verdict::Won if paid > from.total => paid,
                    Verdict::Won => {
                        let way: Vec<_> = way_back(&dive.trail, index).collect();
                        let mut path = self.store.path_to(from.id);
                        path.extend(
                            way.iter().rev().skip(1).map(|&it| dive.state::<H>(it).to_vec()),
                        );
                        return Ok(Surfaced::Ended(Ending::Found { cost: paid, path }));
                    }
                };
                let (is_within, has_slack) = (total <= from.total, total < from.total);
                least_excess = least_excess.min(total as u64 | u64::from(is_within).wrapping_neg());
                dive.steps[top] = Step { state: index, end, has_slack };
                top += usize::from(is_within);
            }
            if self.effort.passed >= poll_at {
                if self.has_too_many_states() {
                    return Ok(Surfaced::Ended(Ending::GaveUp(Limit::States)));
                }
                self.poll()?;
                poll_at = self.effort.passed + STATES_PER_POLL;
            }
        }
        let least_of_all = dive.recent.end(least_excess);
        let least_excess = if has_skipped { least_of_all } else { least_excess };
        Ok(i64::try_from(least_excess)
            .map_or(Surfaced::DeadEnd, |total| Surfaced::Needs { total, depth }))
    }
}
