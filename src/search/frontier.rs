//! What a best-first search keeps beside the states: what each cost, and which are still to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::StateId;
use super::column::Column;

/// A state that waits to be expanded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub id: StateId,
    pub paid: i64,
    /// No solution that goes this way costs less.
    pub total: i64,
    /// What has been paid on the deepest way through it that is known. Only a dive gets beyond `paid`.
    pub depth: i64,
}

/// The least total first, and of those the deepest. Last comes what it has cost.
type Rank = (i64, Reverse<i64>, i64);

impl Waiting {
    #[inline]
    pub fn new(id: StateId, paid: i64, total: i64) -> Waiting {
        Waiting { id, paid, total, depth: paid }
    }

    #[inline]
    fn rank(self) -> Rank {
        (self.total, Reverse(self.depth), self.paid)
    }
}

const RECENT: usize = 256;
/// An emptied bucket keeps room for no more states than this.
const KEPT_CAPACITY: usize = 256;

/// States of one rank. The latest leaves first.
#[derive(Default)]
struct Bucket {
    rank: Rank,
    ids: Vec<StateId>,
}

/// Gives states by rank. Many share one, so it is buckets that are kept in order.
pub(super) struct Frontier {
    buckets: Vec<Bucket>,
    order: BinaryHeap<Reverse<(Rank, u32)>>,
    emptied: Vec<u32>,
    /// The bucket last used for the ranks that hash to each entry. Where that has another rank, a
    /// second bucket for a rank does no harm.
    recent: [u32; RECENT],
    len: usize,
}

impl Default for Frontier {
    fn default() -> Frontier {
        let (buckets, order, emptied) = Default::default();
        Frontier { buckets, order, emptied, recent: [0; RECENT], len: 0 }
    }
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, waiting @ Waiting { id, paid, total, depth }: Waiting) {
        let (rank, beyond) = (waiting.rank(), depth.wrapping_sub(paid).wrapping_mul(7));
        let entry =
            total.wrapping_mul(64).wrapping_add(paid).wrapping_add(beyond) as usize % RECENT;
        match self.buckets.get_mut(self.recent[entry] as usize) {
            Some(bucket) if bucket.rank == rank && !bucket.ids.is_empty() => bucket.ids.push(id),
            _ => self.recent[entry] = self.open_bucket(rank, id),
        }
        self.len += 1;
    }

    fn open_bucket(&mut self, rank: Rank, id: StateId) -> u32 {
        let index = self.emptied.pop().unwrap_or_else(|| {
            self.buckets.push(Bucket::default());
            self.buckets.len() as u32 - 1
        });
        let bucket = &mut self.buckets[index as usize];
        bucket.rank = rank;
        bucket.ids.push(id);
        self.order.push(Reverse((rank, index)));
        index
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        let Reverse(((total, Reverse(depth), paid), index)) = *self.order.peek()?;
        let ids = &mut self.buckets[index as usize].ids;
        let id = ids.pop()?;
        if ids.is_empty() {
            ids.shrink_to(KEPT_CAPACITY);
            self.order.pop();
            self.emptied.push(index);
        }
        self.len -= 1;
        Some(Waiting { id, paid, total, depth })
    }

    /// The next state, if it has the same rank as `other`.
    #[inline]
    pub fn pop_like(&mut self, other: Waiting) -> Option<Waiting> {
        let Reverse((rank, _)) = *self.order.peek()?;
        if rank == other.rank() { self.pop() } else { None }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        const BUCKET: usize = 96;
        size_of::<StateId>() * self.len + BUCKET * self.buckets.len()
    }
}

/// The least cost yet of reaching each state. Nearly always it fits in half a word.
#[derive(Default)]
pub(super) struct Costs {
    small: Column<u32>,
    large: HashMap<StateId, i64>,
    len: usize,
}

impl Costs {
    const LARGE: u32 = u32::MAX;

    #[inline]
    pub fn get(&self, id: StateId) -> i64 {
        match self.small[id] {
            Costs::LARGE => self.large[&id],
            small => small.into(),
        }
    }

    /// For a state that has a cost already, or else for the next in number.
    #[inline]
    pub fn set(&mut self, id: StateId, cost: i64) {
        let small = u32::try_from(cost).unwrap_or(Costs::LARGE);
        if small == Costs::LARGE {
            self.large.insert(id, cost);
        }
        if id as usize == self.len {
            self.small.push(small);
            self.len += 1;
        } else {
            self.small[id] = small;
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of::<u32>() * self.len + self.large.allocation_size()
    }
}
