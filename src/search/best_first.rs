//! Dijkstra and A*. An estimate need only be a lower bound: a state that is reached again more
//! cheaply is expanded again.

use super::deepening::{Dive, Surfaced};
use super::frontier::{Costs, Frontier, Waiting};
use super::store::START;
use super::{Ending, Limit, Method, Search, Space, StateId, Successors, Verdict, is_same};

/// Storing is useless while fewer than one in this many successors was seen before.
const RARE_REPEATS: u64 = 8;
/// Going depth first never shows that there is no solution, so one state is still stored for this
/// many that are passed.
const PASSED_PER_STORED: u64 = 200;

#[derive(Default)]
struct Agenda {
    frontier: Frontier,
    costs: Costs,
    /// The cheapest won state yet, and its cost.
    best: Option<(StateId, i64)>,
    overflowed: bool,
    /// How many successors were already stored, not counting those that undo the last move.
    repeats: u64,
    /// Whether the last rise in the least total took at least as many states as all before it.
    is_exploding: bool,
    states_at_last_rise: u64,
    next: Successors,
    hashes: Vec<u64>,
}

impl Agenda {
    fn bytes(&self) -> usize {
        self.frontier.bytes() + self.costs.bytes()
    }
}

impl<S: Space> Search<'_, S> {
    pub(super) fn best_first(&mut self, estimate: i64) -> Result<Ending, S::Error> {
        let (mut agenda, mut dive) = (Agenda::default(), Dive::default());
        agenda.costs.set(START, 0);
        agenda.frontier.push(Waiting::new(START, 0, estimate.max(0)));
        while let Some(waiting) = agenda.frontier.pop() {
            if agenda.best.is_some_and(|(_, cost)| cost <= waiting.total) {
                break;
            }
            if waiting.paid > agenda.costs.get(waiting.id) {
                continue;
            }
            if waiting.total > self.effort.bound {
                self.effort.bound = waiting.total;
                agenda.is_exploding = self.effort.states() >= 2 * agenda.states_at_last_rise;
                agenda.states_at_last_rise = self.effort.states();
            }
            let is_full = self.is_out_of_memory(agenda.bytes());
            if self.options.method == Method::Deepening && (is_full || self.is_treelike(&agenda)) {
                self.effort.method = Method::Deepening;
                match self.dive(waiting, &mut dive)? {
                    Surfaced::Ended(ending) => return Ok(ending),
                    Surfaced::Needs { total, depth } => {
                        agenda.frontier.push(Waiting { total, depth, ..waiting })
                    }
                    Surfaced::DeadEnd => {}
                }
            } else if is_full {
                return Ok(Ending::GaveUp(Limit::Memory));
            } else {
                self.store_successors(waiting, &mut agenda)?;
            }
            self.take_stock(agenda.bytes());
            if self.has_too_many_states() {
                return Ok(Ending::GaveUp(Limit::States));
            }
            self.poll()?;
        }
        Ok(match agenda.best {
            Some((id, cost)) => self.found(cost, id),
            None if agenda.overflowed || dive.overflowed => Ending::GaveUp(Limit::Cost),
            None => Ending::Unsolvable,
        })
    }

    /// Whether ways so seldom meet, and multiply so fast, that it is quicker to forget states.
    fn is_treelike(&self, agenda: &Agenda) -> bool {
        let stored = self.effort.stored;
        self.store.len() >= self.options.deepen_after
            && agenda.is_exploding
            && agenda.repeats * RARE_REPEATS < stored
            && self.effort.passed < stored * PASSED_PER_STORED
    }

    #[inline]
    fn store_successors(&mut self, from: Waiting, agenda: &mut Agenda) -> Result<(), S::Error> {
        let Agenda { frontier, costs, best, next, hashes, .. } = agenda;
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
                agenda.overflowed = true;
                continue;
            };
            let (id, is_new) = self.store.insert(state, hash, from.id);
            if !is_new {
                agenda.repeats += 1;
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
                    frontier.push(Waiting::new(id, paid, total));
                }
            }
        }
        Ok(())
    }
}
