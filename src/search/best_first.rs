//! Dijkstra and A*. An estimate need only be a lower bound: a state that is reached again more
//! cheaply is expanded again.

use super::deepening::{Dive, Surfaced};
use super::frontier::{Costs, Frontier, Waiting};
use super::store::START;
use super::{Ending, Method, Search, Space, StateId, Successors, Verdict, is_same};

/// Storing is useless while fewer than one in this many successors was seen before.
const RARE_REPEATS: u64 = 8;
/// Going depth first never shows that there is no solution, so one state is still stored for this
/// many that are passed.
const PASSED_PER_STORED: u64 = 200;

#[derive(Default)]
struct Progress {
    frontier: Frontier,
    costs: Costs,
    /// The cheapest won state yet, and its cost.
    best: Option<(StateId, i64)>,
    overflowed: bool,
    /// Successors that were stored already, those that only take the last move back aside.
    repeats: u64,
    /// Whether the last rise in the least total took at least as many states as all before it.
    is_exploding: bool,
    states_at_last_rise: u64,
    next: Successors,
    hashes: Vec<u64>,
}

impl Progress {
    fn bytes(&self) -> usize {
        self.frontier.bytes() + self.costs.bytes()
    }
}

impl<S: Space> Search<'_, S> {
    pub(super) fn best_first(&mut self, estimate: i64) -> Result<Ending, S::Error> {
        let (mut progress, mut dive) = (Progress::default(), Dive::default());
        progress.costs.set(START, 0);
        progress.frontier.push(Waiting { id: START, paid: 0, total: estimate.max(0) });
        while let Some(waiting) = progress.frontier.pop() {
            if progress.best.is_some_and(|(_, cost)| cost <= waiting.total) {
                break;
            }
            if waiting.paid > progress.costs.get(waiting.id) {
                continue;
            }
            if waiting.total > self.effort.bound {
                self.effort.bound = waiting.total;
                progress.is_exploding = self.effort.states() >= 2 * progress.states_at_last_rise;
                progress.states_at_last_rise = self.effort.states();
            }
            let is_full = self.is_out_of_memory(progress.bytes());
            if self.options.method == Method::Deepening && (is_full || self.is_treelike(&progress))
            {
                self.effort.method = Method::Deepening;
                match self.dive(waiting, &mut dive)? {
                    Surfaced::Ended(ending) => return Ok(ending),
                    Surfaced::Needs(total) => progress.frontier.push(Waiting { total, ..waiting }),
                    Surfaced::DeadEnd => {}
                }
            } else if is_full {
                return Ok(Ending::OutOfMemory);
            } else {
                self.store_successors(waiting, &mut progress)?;
            }
            self.take_stock(progress.bytes());
            if self.has_too_many_states() {
                return Ok(Ending::TooManyStates);
            }
            self.poll()?;
        }
        Ok(match progress.best {
            Some((id, cost)) => self.found(cost, id),
            None if progress.overflowed || dive.overflowed => Ending::TooCostly,
            None => Ending::Unsolvable,
        })
    }

    /// Whether ways so seldom meet, and multiply so fast, that it is quicker to forget states.
    fn is_treelike(&self, progress: &Progress) -> bool {
        let stored = self.effort.stored;
        self.store.len() >= self.options.deepen_after
            && progress.is_exploding
            && progress.repeats * RARE_REPEATS < stored
            && self.effort.passed < stored * PASSED_PER_STORED
    }

    #[inline]
    fn store_successors(&mut self, from: Waiting, progress: &mut Progress) -> Result<(), S::Error> {
        let Progress { frontier, costs, best, next, hashes, .. } = progress;
        next.truncate(0);
        self.space.expand(self.store.get(from.id), next)?;
        self.store.prepare(next, hashes);
        let previous = self.store.parent(from.id);
        // Backwards, so that the first move comes off the frontier first.
        for (index, &hash) in hashes.iter().enumerate().rev() {
            let (state, cost) = next.get(index);
            if is_same(state, self.store.get(previous)) {
                continue;
            }
            let Some(paid) = from.paid.checked_add(cost) else {
                progress.overflowed = true;
                continue;
            };
            let (id, is_new) = self.store.insert(state, hash, from.id);
            if !is_new {
                progress.repeats += 1;
                if paid >= costs.get(id) {
                    continue;
                }
                self.store.set_parent(id, from.id);
            }
            costs.set(id, paid);
            match self.space.judge(state)? {
                Verdict::Won if best.is_none_or(|(_, cost)| paid < cost) => {
                    *best = Some((id, paid));
                }
                Verdict::Won | Verdict::Lost => {}
                Verdict::Open { estimate } => {
                    let total = paid.saturating_add(estimate.max(0)).max(from.total);
                    frontier.push(Waiting { id, paid, total });
                }
            }
        }
        Ok(())
    }
}
