//! A search that does not stop at its first win. It makes a *chart*: the least cost of each state,
//! and if asked, every move that arrives at a state at that cost.
//!
//! As in `best_first`, a state that is reached again more cheaply is expanded again. Unlike there,
//! a move that goes back or nowhere is kept, since it makes the ways endless if it costs nothing.

use super::frontier::{Costs, Frontier, Waiting};
use super::store::{BATCH, Marks, START, StateId, Store};
use super::ways::{Arrivals, Ways};
use super::{Effort, Limit, Method, Options, Search, Space, Successors, Verdict};

/// Stands for a cost that no `i64` holds. As a `u64` it is more than any other.
const BEYOND: i64 = -1;

/// How much of the space is charted. No search goes on from a won or lost state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Every state that moves can reach.
    Everywhere,
    /// Every state on a cheapest way to win. The costs of the others may be too high.
    CheapestWays,
}

pub(crate) struct Chart {
    store: Store,
    notes: Notes,
}

/// What is known of the stored states.
#[derive(Default)]
struct Notes {
    costs: Costs,
    lost: Marks,
    /// These three are kept only for [`Extent::CheapestWays`].
    arrivals: Arrivals,
    least_win: Option<i64>,
    cheapest_wins: Vec<StateId>,
}

impl Chart {
    /// Each state that is not lost, with its cost, the latest to be found first.
    pub fn reached(&self) -> impl Iterator<Item = (&[u64], i64)> {
        let ids = (0..self.store.len() as StateId).rev();
        ids.filter(|&id| !self.notes.lost.contains(id)).map(|id| self.entry(id))
    }

    /// What a cheapest way to win costs.
    pub fn least_win(&self) -> Option<i64> {
        self.notes.least_win
    }

    pub fn ways(&self) -> Ways {
        self.notes.arrivals.ways_to(&self.notes.cheapest_wins)
    }

    /// Each state that `ways` pass through, with its cost.
    pub fn along<'c>(&'c self, ways: &'c Ways) -> impl Iterator<Item = (&'c [u64], i64)> {
        ways.states.iter().map(|&id| self.entry(id))
    }

    fn entry(&self, id: StateId) -> (&[u64], i64) {
        (self.store.get(id), self.notes.costs.get(id))
    }
}

pub(crate) fn chart<S: Space>(
    space: &mut S,
    start: &[u64],
    options: Options,
    extent: Extent,
) -> Result<(Result<Chart, Limit>, Effort), S::Error> {
    let search = Search::new(space, start, options);
    let (notes, frontier) = Default::default();
    let mut charting = Charting { search, extent, notes, frontier, has_overflowed: false };
    let limit = charting.run(start)?;
    let Charting { search: Search { store, effort, .. }, notes, .. } = charting;
    Ok((limit.map_or(Ok(Chart { store, notes }), Err), effort))
}

struct Charting<'s, S> {
    search: Search<'s, S>,
    extent: Extent,
    notes: Notes,
    frontier: Frontier,
    has_overflowed: bool,
}

impl<S: Space> Charting<'_, S> {
    /// Gives the limit that stopped it, if any.
    fn run(&mut self, start: &[u64]) -> Result<Option<Limit>, S::Error> {
        let (mut next, mut parents, mut hashes) = (Successors::default(), vec![], vec![]);
        if self.extent == Extent::CheapestWays {
            self.notes.arrivals.forget(START);
        }
        self.improve(START, start, 0, 0)?;
        while let Some(first) = self.frontier.pop()
            && self.notes.least_win.is_none_or(|least| first.total <= least)
        {
            self.search.effort.bound = first.total;
            next.truncate(0);
            parents.clear();
            let mut waiting = Some(first);
            while let Some(Waiting { id, paid, .. }) = waiting {
                if paid == self.notes.costs.get(id) {
                    self.search.space.expand(self.search.store.get(id), &mut next)?;
                    parents.resize(next.len(), id);
                }
                waiting = if next.len() < BATCH { self.frontier.pop_like(first) } else { None };
            }
            self.search.store.prepare(&next, &mut hashes);
            for (((state, cost), &hash), &id) in next.iter().zip(&hashes).zip(&parents) {
                self.arrive(Waiting { id, ..first }, cost, state, hash)?;
            }
            let bytes =
                self.frontier.bytes() + self.notes.costs.bytes() + self.notes.arrivals.bytes();
            self.search.take_stock(bytes);
            if self.search.has_too_many_states() {
                return Ok(Some(Limit::States));
            }
            if self.search.is_out_of_memory(bytes) {
                return Ok(Some(Limit::Memory));
            }
            self.search.poll()?;
        }
        Ok(self.is_too_costly().then_some(Limit::Cost))
    }

    /// Notes a move of this cost that leads to `state`.
    #[inline]
    fn arrive(
        &mut self,
        from: Waiting,
        cost: i64,
        state: &[u64],
        hash: u64,
    ) -> Result<(), S::Error> {
        let paid = from.paid.checked_add(cost).unwrap_or(BEYOND);
        let (id, is_new) = self.search.store.insert(state, hash, from.id);
        let is_cheaper = is_new || (paid as u64) < self.notes.costs.get(id) as u64;
        if self.extent == Extent::CheapestWays {
            if is_cheaper {
                self.notes.arrivals.forget(id);
            }
            if is_cheaper || paid == self.notes.costs.get(id) {
                self.notes.arrivals.add(from.id, id);
            }
        }
        if is_cheaper { self.improve(id, state, paid, from.total) } else { Ok(()) }
    }

    /// Gives a state the least cost yet. No way through it has a total below `bound`.
    #[inline]
    fn improve(
        &mut self,
        id: StateId,
        state: &[u64],
        paid: i64,
        bound: i64,
    ) -> Result<(), S::Error> {
        let Notes { costs, lost, least_win, cheapest_wins, .. } = &mut self.notes;
        costs.set(id, paid);
        match self.search.space.judge(state)? {
            Verdict::Lost => lost.insert(id),
            _ if paid == BEYOND => self.has_overflowed = true,
            Verdict::Won if self.extent == Extent::Everywhere => {}
            Verdict::Won => {
                if least_win.is_none_or(|least| paid < least) {
                    (*least_win, *cheapest_wins) = (Some(paid), vec![]);
                }
                cheapest_wins.extend((*least_win == Some(paid)).then_some(id));
            }
            Verdict::Open { estimate } => {
                let least_move = i64::from(self.search.options.method == Method::BreadthFirst);
                let total = paid.saturating_add(estimate.max(least_move)).max(bound);
                self.frontier.push(Waiting::new(id, paid, total));
            }
        }
        Ok(())
    }

    /// Whether a state that matters can only be reached for more than an `i64` holds.
    fn is_too_costly(&self) -> bool {
        let Notes { costs, lost, least_win, .. } = &self.notes;
        let is_beyond = |id| costs.get(id) == BEYOND && !lost.contains(id);
        self.has_overflowed
            && least_win.is_none()
            && (0..self.search.store.len() as StateId).any(is_beyond)
    }
}
