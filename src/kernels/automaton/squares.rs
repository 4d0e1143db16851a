//! Builds a plane from nested squares, as a macrocell file gives them, without expanding it.

use super::field::{Field, Form};
use super::quadtree::{Id, LEAF, LEAF_LEVEL, LeafRows, NOTHING, Nodes, TILE_LEVEL};
use super::strips::depth_for;
use super::tree::Tree;

/// A square of `2^level` cells a side, made by one [`Squares`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub level: u8,
    /// A state at level 0, an index of `small` below a leaf's level, and from there on a node.
    id: Id,
}

impl Square {
    pub const MOST_LEVEL: u8 = 120;

    pub fn cell(state: u8) -> Square {
        Square { level: 0, id: state.into() }
    }

    pub fn empty(level: u8) -> Square {
        Square { level, id: NOTHING }
    }
}

pub(crate) struct Squares {
    nodes: Nodes,
    /// The quarters of each square that is smaller than a leaf.
    small: Vec<[Id; 4]>,
}

impl Squares {
    /// No cell may have a state of `states` or more.
    pub fn new(states: usize) -> Squares {
        Squares { nodes: Nodes::new(depth_for(states)), small: vec![[NOTHING; 4]] }
    }

    /// About the memory taken so far.
    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + size_of_val(&self.small[..])
    }

    /// The square of a northwest, a northeast, a southwest and a southeast quarter. `None` if their
    /// levels differ, or it would be over [`Square::MOST_LEVEL`].
    pub fn join(&mut self, quarters: [Square; 4]) -> Option<Square> {
        let level = quarters[0].level + 1;
        let fits = level <= Square::MOST_LEVEL && quarters.iter().all(|it| it.level + 1 == level);
        fits.then(|| Square { level, id: self.join_ids(quarters.map(|it| it.id), level) })
    }

    fn join_ids(&mut self, quarters: [Id; 4], level: u8) -> Id {
        if quarters == [NOTHING; 4] {
            NOTHING
        } else if level < LEAF_LEVEL {
            self.small.push(quarters);
            self.small.len() as Id - 1
        } else if level == LEAF_LEVEL {
            let mut rows: LeafRows = [0; _];
            self.draw(quarters, level, (0, 0), &mut rows);
            self.nodes.leaf(&rows)
        } else {
            self.nodes.join(quarters, level)
        }
    }

    fn draw(&self, quarters: [Id; 4], level: u8, (x, y): (usize, usize), rows: &mut LeafRows) {
        for (at, id) in quarters.into_iter().enumerate().filter(|&(_, id)| id != NOTHING) {
            let (x, y) = (x + ((at & 1) << (level - 1)), y + ((at >> 1) << (level - 1)));
            if level > 1 {
                self.draw(self.small[id as usize], level - 1, (x, y), rows);
            } else {
                (0..self.nodes.depth)
                    .for_each(|plane| rows[plane * LEAF + y] |= (id >> plane & 1) << x);
            }
        }
    }

    /// The plane that holds `root` with its northwest corner at `(x, y)`. `None` if a live cell
    /// would lie beyond 64-bit coordinates.
    pub fn into_plane(mut self, root: Square, (x, y): (i128, i128)) -> Option<Field> {
        let Square { mut level, mut id } = root;
        while level < TILE_LEVEL {
            level += 1;
            id = self.join_ids([id, NOTHING, NOTHING, NOTHING], level);
        }
        let half = 1 << (level - 1);
        let mut tree = Tree::new(self.nodes, id, level, (x + half, y + half));
        tree.trim();
        tree.is_in_range().then_some(Field::of(Form::Tree(tree)))
    }
}
