//! The cheapest ways to win, found by walking back from the wins over each state's *arrivals*: the
//! moves that reach it at its least cost. So a cycle of free moves counts only if it lies on a way.

use super::column::Column;
use super::store::{START, StateId};

/// Ends a list of arrivals.
const END: u32 = u32::MAX;

/// What stands in the place of a state's count before that is known.
const UNSEEN: u64 = 0;
const OPEN: u64 = u64::MAX;
/// Counts stop growing here.
const TOO_MANY: u64 = 1 << 63;

/// How many ways there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Exactly(i64),
    /// More than an `i64` holds.
    TooMany,
    /// A way can go round a cycle that costs nothing.
    Endless,
}

pub(crate) struct Ways {
    pub count: Count,
    /// Those that any of the ways passes through.
    pub(super) states: Vec<StateId>,
}

/// For each state, a linked list of the states that its arrivals come from, one entry a move.
#[derive(Default)]
pub(super) struct Arrivals {
    heads: Column<u32>,
    states: usize,
    /// Where a move comes from, and the next link.
    links: Column<(StateId, u32)>,
    link_count: u32,
}

impl Arrivals {
    /// Empties the list of a state that has one, or else starts that of the next in number.
    #[inline]
    pub fn forget(&mut self, id: StateId) {
        if id as usize == self.states {
            self.heads.push(END);
            self.states += 1;
        } else {
            self.heads[id] = END;
        }
    }

    #[inline]
    pub fn add(&mut self, from: StateId, to: StateId) {
        self.links.push((from, self.heads[to]));
        self.heads[to] = self.link_count;
        self.link_count += 1;
    }

    /// With the counts that [`Arrivals::ways_to`] will need.
    pub fn bytes(&self) -> usize {
        (size_of::<u32>() + size_of::<u64>()) * self.states
            + size_of::<(StateId, u32)>() * self.link_count as usize
    }

    /// A state has as many ways to it as those that its arrivals come from have together.
    pub fn ways_to(&self, wins: &[StateId]) -> Ways {
        let (mut counts, mut states) = (vec![UNSEEN; self.states], vec![]);
        let (mut total, mut is_endless) = (0, false);
        let plus = |a: u64, b: u64| a.saturating_add(b).min(TOO_MANY);
        let opened = |id: StateId| (id, self.heads[id], u64::from(id == START));
        for &win in wins {
            // Each open state, with its next link and the ways by the links before that.
            let mut open = vec![opened(win)];
            while let Some((id, link, sum)) = open.last_mut() {
                if *link == END {
                    // Within a cycle the sum may be 0, which must not read as unseen.
                    counts[*id as usize] = (*sum).max(1);
                    states.push(*id);
                    open.pop();
                    continue;
                }
                let (from, next) = self.links[*link];
                match counts[from as usize] {
                    UNSEEN => {
                        counts[from as usize] = OPEN;
                        open.push(opened(from));
                    }
                    OPEN => (is_endless, *link) = (true, next),
                    count => (*sum, *link) = (plus(*sum, count), next),
                }
            }
            total = plus(total, counts[win as usize]);
        }
        let finite = i64::try_from(total).map_or(Count::TooMany, Count::Exactly);
        Ways { count: if is_endless { Count::Endless } else { finite }, states }
    }
}
