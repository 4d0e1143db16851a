//! An automaton as data: for each state, the counts that it asks for and what it then becomes.

pub(crate) const MOST_STATES: usize = 256;

/// How far away a neighbour may be along each axis: one generation must fit a HashLife leaf's margin.
pub(crate) const MOST_REACH: usize = 16;

/// Counts the neighbours at `offsets` that hold one of `states`. An offset may be listed twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counter {
    pub offsets: Vec<(i8, i8)>,
    pub states: Vec<u8>,
}

/// One step on the way from a cell's state to its next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    Becomes(u8),
    /// A run stops before the generation in which a cell meets this.
    Fails,
    /// Goes on to `by_count[n]`, an earlier entry, where the counter finds `n`.
    Asks {
        counter: usize,
        by_count: Vec<usize>,
    },
}

/// A decision tree for each state, so that a state pays only for the counts that it reads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub counters: Vec<Counter>,
    pub entries: Vec<Entry>,
    /// The first entry of each state.
    pub starts: Vec<usize>,
    /// The state that counters see beyond a hard edge.
    pub edge: u8,
}

impl Table {
    /// What `state` becomes, given each counter's count; `None` where the entry fails.
    pub fn next(&self, state: u8, mut count: impl FnMut(&Counter) -> usize) -> Option<u8> {
        let mut entry = self.starts[usize::from(state)];
        loop {
            match &self.entries[entry] {
                Entry::Becomes(next) => return Some(*next),
                Entry::Fails => return None,
                Entry::Asks { counter, by_count } => {
                    entry = by_count[count(&self.counters[*counter])];
                }
            }
        }
    }

    /// How far the farthest neighbour is along an axis, and at least 1.
    pub fn reach(&self) -> usize {
        let offsets = self.counters.iter().flat_map(|counter| &counter.offsets);
        offsets.map(|&(x, y)| x.unsigned_abs().max(y.unsigned_abs())).fold(1, u8::max).into()
    }
}
