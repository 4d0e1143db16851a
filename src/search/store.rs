//! Every state seen, once: the words in an arena, and a table of their numbers.

use std::hint::black_box;

use super::column::{BLOCK, Column};
use super::{Options, Successors, is_same};

/// States are numbered in the order in which they were first seen.
pub(super) type StateId = u32;

pub(super) const START: StateId = 0;
/// Successors are stored this many at a time, so that their waits for memory overlap.
pub(super) const BATCH: usize = 64;

const VACANT: u32 = 0;
const FIRST_SLOTS: usize = 16;
/// A dense table is made only once one in this many of its slots would be used.
const SLOTS_PER_STATE: usize = 256;
/// The states for which room is kept beyond those stored, since limits are not looked at for each.
const HEADROOM: usize = 1024;

pub(super) struct Store {
    width: Option<usize>,
    /// Whether a state is its own hash, so that states that are alike lie together in the table.
    is_dense: bool,
    /// The size of such a table, while there are too few states for it.
    dense_slots: Option<usize>,
    /// The words of [`BLOCK`] states each.
    blocks: Vec<Vec<u64>>,
    /// Where each state ends in its block, unless there is a `width`.
    ends: Column<u32>,
    parents: Column<StateId>,
    /// Probed linearly. The bits that index the table hold a state's number plus one; the others
    /// hold some of its hash, which saves most looks into the arena.
    slots: Vec<u32>,
    len: usize,
    words: usize,
}

#[inline]
pub(super) fn mix(state: &[u64]) -> u64 {
    let fold = |word: u64| {
        let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    const SEED: u64 = 0x243f_6a88_85a3_08d3;
    match state {
        [word] => fold(fold(SEED ^ word)),
        _ => fold(state.iter().fold(SEED, |hash, word| fold(hash ^ word))),
    }
}

impl Store {
    pub fn new(&Options { width, dense_below, .. }: &Options) -> Store {
        let (ends, parents) = Default::default();
        let (slots, dense_slots) =
            (vec![VACANT; FIRST_SLOTS], dense_below.map(usize::next_power_of_two));
        Store {
            width,
            is_dense: false,
            dense_slots,
            blocks: vec![],
            ends,
            parents,
            slots,
            len: 0,
            words: 0,
        }
    }

    #[inline]
    pub fn hash(&self, state: &[u64]) -> u64 {
        if self.is_dense { state[0] } else { mix(state) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        let columns = if self.width.is_some() { 1 } else { 2 };
        8 * self.words + 4 * (columns * self.len + self.slots.len())
    }

    /// With the larger table, if a few more states will call for it.
    pub fn bytes_soon(&self) -> usize {
        let will_grow = self.is_crowded_by(self.len + HEADROOM);
        self.bytes() + if will_grow { 4 * self.slots.len() } else { 0 }
    }

    #[inline]
    fn is_crowded_by(&self, states: usize) -> bool {
        states * 4 > self.slots.len() * 3
    }

    #[inline(always)]
    pub fn get(&self, id: StateId) -> &[u64] {
        let (block, index) = (&self.blocks[id as usize / BLOCK], id as usize % BLOCK);
        match self.width {
            Some(width) => &block[index * width..][..width],
            None if index == 0 => &block[..self.ends[id] as usize],
            None => &block[self.ends[id - 1] as usize..self.ends[id] as usize],
        }
    }

    /// The start is its own parent.
    #[inline]
    pub fn parent(&self, id: StateId) -> StateId {
        self.parents[id]
    }

    pub fn set_parent(&mut self, id: StateId, parent: StateId) {
        self.parents[id] = parent;
    }

    pub fn path_to(&self, last: StateId) -> Vec<Vec<u64>> {
        let back = std::iter::successors(Some(last), |&id| (id != START).then(|| self.parent(id)));
        let mut path: Vec<_> = back.map(|id| self.get(id).to_vec()).collect();
        path.reverse();
        path
    }

    /// Hashes states, and reads their slots so that the waits for memory overlap.
    #[inline]
    pub fn prepare(&mut self, states: &Successors, hashes: &mut Vec<u64>) {
        if let Some(size) = self.dense_slots.take_if(|size| *size <= self.len * SLOTS_PER_STATE) {
            self.is_dense = true;
            self.rebuild(size.max(self.slots.len()));
        }
        hashes.clear();
        hashes.extend(states.iter().map(|(state, _)| self.hash(state)));
        black_box(hashes.iter().fold(0, |all, &hash| all | self.slots[self.home(hash).0]));
    }

    /// The first slot to try, and the bits of the hash that go into a slot.
    #[inline]
    fn home(&self, hash: u64) -> (usize, u32) {
        let mask = self.slots.len() - 1;
        (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
    }

    /// The state's number, and whether it is new. Only a new state takes `parent`.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64], hash: u64, parent: StateId) -> (StateId, bool) {
        let mask = self.slots.len() - 1;
        let (mut slot, tag) = self.home(hash);
        while self.slots[slot] != VACANT {
            let number = self.slots[slot] ^ tag;
            if number as usize <= mask && is_same(self.get(number - 1), state) {
                return (number - 1, false);
            }
            slot = (slot + 1) & mask;
        }
        let id = self.append(state, parent);
        self.slots[slot] = tag | (id + 1);
        if self.is_crowded_by(self.len) {
            self.rebuild(2 * self.slots.len());
        }
        (id, true)
    }

    #[inline]
    fn append(&mut self, state: &[u64], parent: StateId) -> StateId {
        if self.len.is_multiple_of(BLOCK) {
            self.start_block();
        }
        let block = &mut self.blocks[self.len / BLOCK];
        match *state {
            [word] => block.push(word),
            _ => block.extend_from_slice(state),
        }
        if self.width.is_none() {
            self.ends.push(block.len() as u32);
        }
        self.parents.push(parent);
        self.words += state.len();
        self.len += 1;
        (self.len - 1) as StateId
    }

    #[cold]
    fn start_block(&mut self) {
        let last_size = self.blocks.last_mut().map_or(0, |full| {
            full.shrink_to_fit();
            full.len()
        });
        self.blocks.push(Vec::with_capacity(last_size));
    }

    /// The arena has all that the old table held, so that is freed first.
    #[cold]
    fn rebuild(&mut self, size: usize) {
        self.slots = vec![];
        self.slots = vec![VACANT; size];
        let mut homes = Vec::with_capacity(BATCH);
        for first in (0..self.len).step_by(BATCH) {
            let ids = first as StateId..self.len.min(first + BATCH) as StateId;
            homes.extend(ids.clone().map(|id| self.home(self.hash(self.get(id)))));
            black_box(homes.iter().fold(0, |all, &(slot, _)| all | self.slots[slot]));
            for (id, (mut slot, tag)) in ids.zip(homes.drain(..)) {
                while self.slots[slot] != VACANT {
                    slot = (slot + 1) & (size - 1);
                }
                self.slots[slot] = tag | (id + 1);
            }
        }
    }
}

/// A set of states, a bit each.
#[derive(Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    pub fn insert(&mut self, id: StateId) {
        let word = id as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (id % 64);
    }

    #[inline]
    pub fn contains(&self, id: StateId) -> bool {
        self.0.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }
}
