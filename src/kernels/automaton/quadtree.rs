//! Squares of cells, each distinct one kept once: the nodes of HashLife's quadtrees.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable};

use super::strips::WORD;

/// A square of `2^level` cells a side. An id does not tell its level: whoever holds it knows that.
pub(super) type Id = u32;

/// The empty square of any level.
pub(super) const NOTHING: Id = 0;
pub(super) const UNKNOWN: Id = Id::MAX;

/// A leaf is 32 cells a side, so that four of them are one tile, which is stepped as vectors.
pub(super) const LEAF_LEVEL: u8 = 5;
pub(super) const LEAF: usize = 32;
pub(super) const TILE_LEVEL: u8 = 6;

/// Room for the rows of any leaf, plane after plane.
pub(super) type LeafRows = [u32; LEAF * 8];

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Northwest, northeast, southwest and southeast.
    pub quarters: [Id; 4],
    pub level: u8,
    /// The middle of the square after as many generations as its size allows.
    pub future: Id,
    /// The same after only `2^near_leap` generations.
    pub near_future: Id,
    pub near_leap: u8,
}

#[derive(Debug)]
pub(super) struct Nodes {
    pub depth: usize,
    /// The rule that the futures are for, or 0.
    pub rule: u64,
    pub nodes: Vec<Node>,
    leaves: Vec<u32>,
    node_index: HashTable<Id>,
    /// Each leaf with its hash, which is too long to work out again when the table grows.
    leaf_index: HashTable<(Id, u32)>,
}

fn hash_node([a, b, c, d]: [Id; 4], level: u8) -> u64 {
    let pair = |low, high| u64::from(low) | u64::from(high) << 32;
    FixedState::with_seed(level.into()).hash_one((pair(a, b), pair(c, d)))
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Node {
    fn new(quarters: [Id; 4], level: u8) -> Node {
        Node { quarters, level, future: UNKNOWN, near_future: UNKNOWN, near_leap: 0 }
    }
}

impl Nodes {
    pub fn new(depth: usize) -> Nodes {
        Nodes {
            depth,
            rule: 0,
            nodes: vec![Node::new([NOTHING; 4], 0)],
            leaves: vec![0; LEAF * depth],
            node_index: HashTable::new(),
            leaf_index: HashTable::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let indexes = self.node_index.capacity() * 6 + self.leaf_index.capacity() * 10;
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..]) + indexes
    }

    #[inline]
    pub fn quarters(&self, node: Id) -> [Id; 4] {
        self.nodes[node as usize].quarters
    }

    /// A leaf's rows, plane after plane.
    #[inline]
    pub fn rows(&self, leaf: Id) -> &[u32] {
        &self.leaves[leaf as usize * LEAF * self.depth..][..LEAF * self.depth]
    }

    #[inline]
    pub fn join(&mut self, quarters: [Id; 4], level: u8) -> Id {
        if quarters == [NOTHING; 4] {
            return NOTHING;
        }
        let (nodes, hash) = (&mut self.nodes, hash_node(quarters, level));
        let is_it = |node: &Node| node.quarters == quarters && node.level == level;
        if let Some(&id) = self.node_index.find(hash, |&id| is_it(&nodes[id as usize])) {
            return id;
        }
        let id = nodes.len() as Id;
        nodes.push(Node::new(quarters, level));
        let rehash = |&id: &Id| hash_node(nodes[id as usize].quarters, nodes[id as usize].level);
        self.node_index.insert_unique(hash, id, rehash);
        id
    }

    pub fn leaf(&mut self, rows: &LeafRows) -> Id {
        let rows = &rows[..LEAF * self.depth];
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return NOTHING;
        }
        let hash = FixedState::default().hash_one(rows) as u32;
        let is_it = |&(id, known): &(Id, u32)| known == hash && self.rows(id) == rows;
        if let Some(&(id, _)) = self.leaf_index.find(widen(hash), is_it) {
            return id;
        }
        let id = (self.leaves.len() / rows.len()) as Id;
        self.leaves.extend_from_slice(rows);
        self.leaf_index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        id
    }

    /// The leaf that is `(x, y)` cells into a tile.
    pub fn leaf_within(&mut self, tile: &[u64], x: usize, y: usize) -> Id {
        let mut rows: LeafRows = [0; _];
        let planes = tile.as_chunks::<WORD>().0;
        for (rows, plane) in rows.as_chunks_mut::<LEAF>().0.iter_mut().zip(planes) {
            for (row, word) in rows.iter_mut().zip(&plane[y..y + LEAF]) {
                *row = (word >> x) as u32;
            }
        }
        self.leaf(&rows)
    }

    pub fn join_tile(&mut self, tile: &[u64]) -> Id {
        let corners = [(0, 0), (LEAF, 0), (0, LEAF), (LEAF, LEAF)];
        let quarters = corners.map(|(x, y)| self.leaf_within(tile, x, y));
        self.join(quarters, TILE_LEVEL)
    }

    /// Writes four leaves as a tile.
    pub fn write_tile(&self, leaves: [Id; 4], tile: &mut [u64]) {
        let halves = tile.as_chunks_mut::<LEAF>().0.iter_mut().take(2 * self.depth);
        for (index, half) in halves.enumerate() {
            let side =
                |east: usize| &self.rows(leaves[index % 2 * 2 + east])[index / 2 * LEAF..][..LEAF];
            for ((word, &west), &east) in half.iter_mut().zip(side(0)).zip(side(1)) {
                *word = u64::from(west) | u64::from(east) << LEAF;
            }
        }
    }

    pub fn padded_rows(&self, leaf: Id) -> LeafRows {
        let mut rows: LeafRows = [0; _];
        rows[..LEAF * self.depth].copy_from_slice(self.rows(leaf));
        rows
    }

    /// Each plane of one row of a leaf.
    pub fn planes(&self, leaf: Id, row: usize) -> impl Iterator<Item = u32> {
        self.rows(leaf)[row..].iter().step_by(LEAF).copied()
    }

    /// The cells in one row of a leaf that are not state 0.
    pub fn live(&self, leaf: Id, row: usize) -> u32 {
        self.planes(leaf, row).fold(0, |live, plane| live | plane)
    }

    pub fn state(&self, leaf: Id, x: usize, y: usize) -> u8 {
        let planes = self.planes(leaf, y).enumerate();
        planes.fold(0, |state, (plane, row)| state | ((row >> x & 1) as u8) << plane)
    }

    /// Works out a value for a square, from the leaves up. An empty square has the default value,
    /// and `known` remembers the others, so that each distinct one is worked out once.
    pub fn fold<T: Copy + Default>(
        &self,
        (id, level): (Id, u8),
        value_of: &mut impl FnMut(Folded<T>) -> T,
        known: &mut HashMap<(Id, u8), T>,
    ) -> T {
        if id == NOTHING {
            return T::default();
        }
        if let Some(&value) = known.get(&(id, level)) {
            return value;
        }
        let value = if level == LEAF_LEVEL {
            value_of(Folded::Leaf(id))
        } else {
            let values = self.quarters(id).map(|id| self.fold((id, level - 1), value_of, known));
            value_of(Folded::Quarters(values, level))
        };
        known.insert((id, level), value);
        value
    }
}

/// A square as [`Nodes::fold`] presents it: a leaf, or the values of its quarters and its level.
pub(super) enum Folded<T> {
    Leaf(Id),
    Quarters([T; 4], u8),
}
