//! IDA* from the frontier of A*. A *dive* searches depth first from one state, as far as its total
//! (cost so far plus estimate) allows. The state then waits again with the least total exceeded.

use super::frontier::Waiting;
use super::{Ending, Limit, Search, Space, Successors, Verdict, is_same};

const STATES_PER_POLL: u64 = 256;

/// The buffers of a dive, kept from one to the next.
#[derive(Default)]
pub(super) struct Dive {
    /// The state before the first, the first, and then the successors of each on the way down.
    states: Successors,
    way: Vec<Frame>,
    current: Vec<u64>,
    /// Some cost went beyond an `i64`.
    pub overflowed: bool,
}

/// A state on the way down. Its numbers are indices into [`Dive::states`].
#[derive(Clone, Copy)]
struct Frame {
    state: usize,
    previous: usize,
    paid: i64,
    /// Its first successor, and the next one to try.
    first: usize,
    next: usize,
}

pub(super) enum Surfaced {
    Ended(Ending),
    Needs(i64),
    DeadEnd,
}

impl Dive {
    #[inline]
    fn descend<S: Space>(
        &mut self,
        space: &mut S,
        (previous, state): (usize, usize),
        paid: i64,
    ) -> Result<(), S::Error> {
        let first = self.states.len();
        self.way.push(Frame { state, previous, paid, first, next: first });
        if let [word] = *self.states.get(state).0 {
            return space.expand(&[word], &mut self.states);
        }
        self.current.clear();
        self.current.extend_from_slice(self.states.get(state).0);
        space.expand(&self.current, &mut self.states)
    }

    /// Whether moves that cost nothing have led back to `state`: no total would ever stop them.
    fn is_free_loop(&self, state: &[u64], paid: i64) -> bool {
        let mut as_cheap = self.way.iter().rev().take_while(|frame| frame.paid == paid);
        as_cheap.any(|frame| is_same(self.states.get(frame.state).0, state))
    }
}

impl<S: Space> Search<'_, S> {
    pub(super) fn dive(&mut self, from: Waiting, dive: &mut Dive) -> Result<Surfaced, S::Error> {
        dive.states.truncate(0);
        dive.states.push(self.store.get(self.store.parent(from.id)), 0);
        dive.states.push(self.store.get(from.id), 0);
        dive.descend(self.space, (0, 1), from.paid)?;
        let mut least_excess: Option<i64> = None;
        while let Some(top) = dive.way.last_mut() {
            let frame = *top;
            top.next += 1;
            if frame.next == dive.states.len() {
                dive.states.truncate(frame.first);
                dive.way.pop();
                continue;
            }
            let (state, cost) = dive.states.get(frame.next);
            let Some(paid) = frame.paid.checked_add(cost) else {
                dive.overflowed = true;
                continue;
            };
            if is_same(state, dive.states.get(frame.previous).0)
                || is_same(state, dive.states.get(frame.state).0)
                || cost == 0 && dive.is_free_loop(state, paid)
            {
                continue;
            }
            self.effort.passed += 1;
            if self.effort.passed.is_multiple_of(STATES_PER_POLL) {
                if self.has_too_many_states() {
                    return Ok(Surfaced::Ended(Ending::GaveUp(Limit::States)));
                }
                self.poll()?;
            }
            let verdict = self.space.judge(state)?;
            let total = match verdict {
                Verdict::Lost => continue,
                Verdict::Won => paid,
                Verdict::Open { estimate } => paid.saturating_add(estimate.max(0)),
            };
            if total > from.total {
                least_excess = Some(least_excess.map_or(total, |least| least.min(total)));
            } else if verdict == Verdict::Won {
                let mut path = self.store.path_to(from.id);
                let way = dive.way[1..].iter().map(|frame| dive.states.get(frame.state).0);
                path.extend(way.chain([state]).map(<[u64]>::to_vec));
                return Ok(Surfaced::Ended(Ending::Found { cost: paid, path }));
            } else {
                dive.descend(self.space, (frame.state, frame.next), paid)?;
            }
        }
        Ok(least_excess.map_or(Surfaced::DeadEnd, Surfaced::Needs))
    }
}
