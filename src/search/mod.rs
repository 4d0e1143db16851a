//! Cheapest paths over any state space. A state is some words; what they mean is the [`Space`]'s
//! business, so nothing here knows the language.

mod best_first;
mod breadth_first;
mod chart;
mod column;
mod deepening;
mod frontier;
mod recent;
mod store;
mod successors;
#[cfg(test)]
mod tests;
mod ways;

pub(crate) use chart::{Chart, Extent, chart};
pub(crate) use successors::Successors;
pub(crate) use ways::{Count, Ways};

use store::{StateId, Store};

pub(crate) trait Space {
    type Error;

    /// Adds every state that one move leads to, with the move's cost, which is never negative.
    fn expand(&mut self, state: &[u64], next: &mut Successors) -> Result<(), Self::Error>;

    fn judge(&mut self, state: &[u64]) -> Result<Verdict, Self::Error>;

    /// Called now and then. No solution costs less than `cost`.
    fn poll(&mut self, states: u64, cost: i64) -> Result<(), Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Won,
    Lost,
    /// Winning from here costs at least `estimate`.
    Open {
        estimate: i64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    /// Only where every move costs 1.
    #[default]
    BreadthFirst,
    Dijkstra,
    AStar,
    /// A*, which goes on depth first from its frontier where storing states is useless or
    /// impossible.
    Deepening,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub method: Method,
    /// The words in a state, if all have as many.
    pub width: Option<usize>,
    /// Set if each state is one word below this bound, and many such words are states.
    pub dense_below: Option<usize>,
    pub most_states: u64,
    pub most_bytes: usize,
    /// How many states [`Method::Deepening`] stores before it thinks of going on without.
    pub deepen_after: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// `path` holds every state from the start to the won one.
    Found {
        cost: i64,
        path: Vec<Vec<u64>>,
    },
    Unsolvable,
    GaveUp(Limit),
}

/// What a search can run out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    States,
    Memory,
    /// Every way that is left costs more than an `i64` holds.
    Cost,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// What was in fact used: [`Method::Deepening`] only if it came to that.
    pub method: Method,
    pub stored: u64,
    /// Looked at depth first, and not stored.
    pub passed: u64,
    /// The peak memory of the states, their table and the frontier.
    pub bytes: u64,
    /// No solution costs less.
    pub bound: i64,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Method::BreadthFirst => "breadth-first search",
            Method::Dijkstra => "Dijkstra",
            Method::AStar => "A*",
            Method::Deepening => "A*, then IDA*",
        }
    }
}

impl Effort {
    pub fn states(&self) -> u64 {
        self.stored + self.passed
    }
}

/// Finds a cheapest way from `start` to a won state, never into a lost one.
pub(crate) fn search<S: Space>(
    space: &mut S,
    start: &[u64],
    options: Options,
) -> Result<(Ending, Effort), S::Error> {
    let mut search = Search::new(space, start, options);
    let method = search.effort.method;
    let ending = match search.space.judge(start)? {
        Verdict::Won => Ending::Found { cost: 0, path: vec![start.to_vec()] },
        Verdict::Lost => Ending::Unsolvable,
        Verdict::Open { .. } if method == Method::BreadthFirst => search.breadth_first()?,
        Verdict::Open { estimate } => search.best_first(estimate)?,
    };
    Ok((ending, search.effort))
}

/// What every method works with.
struct Search<'s, S> {
    space: &'s mut S,
    options: Options,
    store: Store,
    effort: Effort,
}

impl<'s, S: Space> Search<'s, S> {
    fn new(space: &'s mut S, start: &[u64], options: Options) -> Self {
        let method =
            if options.method == Method::Deepening { Method::AStar } else { options.method };
        let effort = Effort { method, ..Effort::default() };
        let mut search = Search { space, options, store: Store::new(&options), effort };
        search.store.insert(start, search.store.hash(start), store::START);
        search.take_stock(0);
        search
    }

    /// Brings the effort up to date, given the bytes held outside the store.
    fn take_stock(&mut self, other_bytes: usize) {
        self.effort.stored = self.store.len() as u64;
        self.effort.bytes = self.effort.bytes.max((self.store.bytes() + other_bytes) as u64);
    }

    fn has_too_many_states(&self) -> bool {
        self.effort.states() > self.options.most_states
    }

    fn is_out_of_memory(&self, other_bytes: usize) -> bool {
        self.store.bytes_soon().saturating_add(other_bytes) > self.options.most_bytes
    }

    fn poll(&mut self) -> Result<(), S::Error> {
        self.space.poll(self.effort.states(), self.effort.bound)
    }

    fn found(&self, cost: i64, last: StateId) -> Ending {
        Ending::Found { cost, path: self.store.path_to(last) }
    }
}

/// Quicker than `==` on the word or two that most states have.
#[inline]
fn is_same(a: &[u64], b: &[u64]) -> bool {
    match (a, b) {
        ([a], [b]) => a == b,
        _ => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b),
    }
}
