//! What a best-first search keeps beside the states: what each cost, and which are still to expand.

use std::cmp::Reverse;
use std::collections::BTreeMap;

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
}

/// Gives the least total first, of those the deepest, and of those the latest.
#[derive(Default)]
pub(super) struct Frontier {
    buckets: BTreeMap<(i64, Reverse<i64>), Vec<StateId>>,
    len: usize,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, Waiting { id, paid, total }: Waiting) {
        self.buckets.entry((total, Reverse(paid))).or_default().push(id);
        self.len += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        let mut bucket = self.buckets.first_entry()?;
        let (total, Reverse(paid)) = *bucket.key();
        let id = bucket.get_mut().pop()?;
        if bucket.get().is_empty() {
            bucket.remove();
        }
        self.len -= 1;
        Some(Waiting { id, paid, total })
    }

    pub fn bytes(&self) -> usize {
        const BUCKET: usize = 80;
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

    pub fn bytes(&self) -> usize {
        size_of::<u32>() * self.len + self.large.allocation_size()
    }
}
