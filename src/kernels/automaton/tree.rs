//! A plane as one quadtree, read and written without expanding it.

use hashbrown::HashMap;

use super::quadtree::{Folded, Id, LEAF, LEAF_LEVEL, NOTHING, Nodes, TILE_LEVEL};
use super::strips::{WORD, depth_for, enclose, spread};
use super::tiles::Tiles;
use super::{Corners, LiveCell};
use crate::kernels::ones;

/// An `x` and a `y` of 128 bits: empty margins may lie beyond the coordinates that cells can have.
type WidePoint = (i128, i128);

/// The square `root`, of `2^level` cells a side, whose southeast quarter starts at `centre`. It is
/// no smaller than a tile.
#[derive(Debug)]
pub(super) struct Tree {
    pub nodes: Nodes,
    pub root: Id,
    pub level: u8,
    pub centre: WidePoint,
    /// The size of `nodes` at which writes have left enough garbage to collect.
    collect_at: usize,
}

impl Clone for Tree {
    fn clone(&self) -> Tree {
        self.copy(self.nodes.depth)
    }
}

/// The corner of one quarter of the square at `(x, y)`.
fn corner_of(quarter: usize, (x, y): WidePoint, level: u8) -> WidePoint {
    (x + ((quarter as i128 & 1) << (level - 1)), y + ((quarter as i128 >> 1) << (level - 1)))
}

/// The quarter that holds a point, given from the corner of the whole tree.
fn quarter_at((x, y): WidePoint, level: u8) -> usize {
    (x >> (level - 1) & 1 | (y >> (level - 1) & 1) << 1) as usize
}

impl Tree {
    pub fn new(nodes: Nodes, root: Id, level: u8, centre: WidePoint) -> Tree {
        let collect_at = 2 * nodes.bytes() + (1 << 24);
        Tree { nodes, root, level, centre, collect_at }
    }

    /// The same cells in `depth` planes, without the squares that are no part of them.
    pub fn copy(&self, depth: usize) -> Tree {
        let mut nodes = Nodes::new(depth.max(self.nodes.depth));
        let root = self.copy_into(&mut nodes);
        Tree::new(nodes, root, self.level, self.centre)
    }

    /// Adds the tree's squares to `nodes`, which has at least as many planes, and gives the root.
    fn copy_into(&self, nodes: &mut Nodes) -> Id {
        self.fold(|square| match square {
            Folded::Leaf(leaf) => nodes.leaf(&self.nodes.padded_rows(leaf)),
            Folded::Quarters(quarters, level) => nodes.join(quarters, level),
        })
    }

    fn fold<T: Copy + Default>(&self, mut value_of: impl FnMut(Folded<T>) -> T) -> T {
        self.nodes.fold((self.root, self.level), &mut value_of, &mut HashMap::new())
    }

    pub fn from_tiles(tiles: &Tiles) -> Tree {
        let mut nodes = Nodes::new(tiles.cells.depth);
        let ids = (0..tiles.places.len()).map(|tile| nodes.join_tile(tiles.cells.strip(tile)));
        let squares = tiles.places.iter().copied().zip(ids);
        let mut squares: Vec<_> = squares.filter(|&(_, id)| id != NOTHING).collect();
        // Halving brings every place to -1 or 0: the four quarters around the origin.
        let mut level = TILE_LEVEL + 1;
        while squares.iter().any(|&((x, y), _)| x.min(y) < -1 || x.max(y) > 0) {
            squares.sort_unstable_by_key(|&((x, y), _)| (y >> 1, x >> 1));
            let families =
                squares.chunk_by(|(a, _), (b, _)| (a.0 >> 1, a.1 >> 1) == (b.0 >> 1, b.1 >> 1));
            let parents = families.map(|family| {
                let (mut quarters, (x, y)) = ([NOTHING; 4], family[0].0);
                for &((x, y), id) in family {
                    quarters[(x & 1 | (y & 1) << 1) as usize] = id;
                }
                ((x >> 1, y >> 1), nodes.join(quarters, level))
            });
            squares = parents.collect();
            level += 1;
        }
        let mut quarters = [NOTHING; 4];
        squares.iter().for_each(|&((x, y), id)| quarters[(x + 1 + 2 * (y + 1)) as usize] = id);
        let root = nodes.join(quarters, level);
        Tree::new(nodes, root, level, (0, 0))
    }

    pub fn to_tiles(&self) -> Tiles {
        let mut tiles = Tiles::new(self.nodes.depth);
        for (leaf, (x, y)) in self.leaves() {
            for (index, &row) in self.nodes.rows(leaf).iter().enumerate() {
                let (y, bits) = ((y + (index % LEAF) as i128) as i64, u128::from(row) << (x & 63));
                for (column, word) in [(x >> 6, bits as u64), ((x >> 6) + 1, (bits >> 64) as u64)] {
                    if word != 0 {
                        let tile = tiles.find_or_add((column as i64, y >> 6));
                        tiles.cells.strip_mut(tile)[index / LEAF * WORD + (y & 63) as usize] |=
                            word;
                    }
                }
            }
        }
        tiles
    }

    fn corner(&self) -> WidePoint {
        let half = 1 << (self.level - 1);
        (self.centre.0 - half, self.centre.1 - half)
    }

    /// Doubles the side, with an empty margin all round.
    pub fn widen(&mut self) {
        let ([a, b, c, d], o) = (self.nodes.quarters(self.root), NOTHING);
        let quarters = [[o, o, o, a], [o, o, b, o], [o, c, o, o], [d, o, o, o]];
        let quarters = quarters.map(|quarter| self.nodes.join(quarter, self.level));
        self.level += 1;
        self.root = self.nodes.join(quarters, self.level);
    }

    /// Takes off all the empty margins that [`Tree::widen`] could have added.
    pub fn trim(&mut self) {
        while self.level > TILE_LEVEL {
            let parts = self.nodes.quarters(self.root).map(|quarter| self.nodes.quarters(quarter));
            let is_margin_empty =
                |at: usize| (0..4).all(|part| part == 3 - at || parts[at][part] == NOTHING);
            if !(0..4).all(is_margin_empty) {
                break;
            }
            self.level -= 1;
            self.root = self.nodes.join([0, 1, 2, 3].map(|at| parts[at][3 - at]), self.level);
        }
    }

    /// A point as seen from the corner, if it is in the tree.
    fn within(&self, (x, y): WidePoint) -> Option<WidePoint> {
        let (x, y) = (x - self.corner().0, y - self.corner().1);
        ((x | y) >> self.level == 0).then_some((x, y))
    }

    fn leaf_at(&self, point: WidePoint) -> Id {
        self.within(point).map_or(NOTHING, |point| {
            let down = |id, level| self.nodes.quarters(id)[quarter_at(point, level)];
            (TILE_LEVEL..=self.level).rev().fold(self.root, down)
        })
    }

    /// Where a point is in its leaf.
    fn in_leaf(&self, (x, y): WidePoint) -> (usize, usize) {
        ((x - self.centre.0) as usize % LEAF, (y - self.centre.1) as usize % LEAF)
    }

    pub fn get(&self, x: i64, y: i64) -> u8 {
        let point = (x.into(), y.into());
        let (column, row) = self.in_leaf(point);
        self.nodes.state(self.leaf_at(point), column, row)
    }

    pub fn read_row(&self, x: i64, y: i64, out: &mut [u8]) {
        let mut leaf = NOTHING;
        for (offset, cell) in out.iter_mut().enumerate() {
            let point = (i128::from(x) + offset as i128, y.into());
            let (column, row) = self.in_leaf(point);
            if offset == 0 || column == 0 {
                leaf = self.leaf_at(point);
            }
            *cell = if leaf == NOTHING { 0 } else { self.nodes.state(leaf, column, row) };
        }
    }

    /// Gives `state` to the cells that `mask` picks among the 64 from `(64 * column, y)` on.
    pub fn paint(&mut self, column: i64, y: i64, mut mask: u64, state: u8) {
        let depth = depth_for(usize::from(state) + 1);
        if depth > self.nodes.depth || self.nodes.bytes() > self.collect_at {
            *self = self.copy(depth);
        }
        while mask != 0 && column <= i64::MAX >> 6 {
            let skipped = mask.trailing_zeros();
            let point = (i128::from(column) * 64 + i128::from(skipped), y.into());
            let (first, row) = self.in_leaf(point);
            let cells = (mask >> skipped << first) as u32;
            mask ^= u64::from(cells) >> first << skipped;
            let mut rows = self.nodes.padded_rows(self.leaf_at(point));
            for plane in 0..self.nodes.depth {
                let row = &mut rows[plane * LEAF + row];
                *row = *row & !cells | spread(state, plane) as u32 & cells;
            }
            let leaf = self.nodes.leaf(&rows);
            let point = loop {
                match self.within(point) {
                    Some(point) => break point,
                    None => self.widen(),
                }
            };
            self.root = self.with_leaf(self.root, self.level, point, leaf);
        }
    }

    fn with_leaf(&mut self, id: Id, level: u8, point: WidePoint, leaf: Id) -> Id {
        if level == LEAF_LEVEL {
            return leaf;
        }
        let (mut quarters, at) = (self.nodes.quarters(id), quarter_at(point, level));
        quarters[at] = self.with_leaf(quarters[at], level - 1, point, leaf);
        self.nodes.join(quarters, level)
    }

    fn sum(&self, of_leaf: impl Fn(Id) -> u32) -> u128 {
        self.fold(|square| match square {
            Folded::Leaf(leaf) => of_leaf(leaf).into(),
            Folded::Quarters(sums, _) => sums.into_iter().fold(0, u128::saturating_add),
        })
    }

    /// How many cells hold `state`, which is not 0.
    pub fn count(&self, state: u8) -> u128 {
        if usize::from(state) >> self.nodes.depth != 0 {
            return 0;
        }
        let holding = |leaf, row: usize| {
            let planes = self.nodes.planes(leaf, row).enumerate();
            !planes.fold(0, |others, (plane, row)| others | row ^ spread(state, plane) as u32)
        };
        self.sum(|leaf| (0..LEAF).map(|row| holding(leaf, row).count_ones()).sum())
    }

    pub fn count_live(&self) -> u128 {
        self.sum(|leaf| (0..LEAF).map(|row| self.nodes.live(leaf, row).count_ones()).sum())
    }

    /// How many leaves are not empty, which is about the most tiles that the cells would take.
    pub fn count_leaves(&self) -> u128 {
        self.sum(|_| 1)
    }

    /// The box around the live cells, or `None` if there is none or it is out of range.
    pub fn bounds(&self) -> Option<Corners> {
        let of_row = |leaf, row: usize| {
            let (live, y) = (self.nodes.live(leaf, row), row as i128);
            (live != 0).then(|| ((live.trailing_zeros().into(), y), (live.ilog2().into(), y)))
        };
        let placed = |at, (a, b), level| (corner_of(at, a, level), corner_of(at, b, level));
        let (least, greatest) =
            self.fold(|square: Folded<Option<Corners<i128>>>| match square {
                Folded::Leaf(leaf) => (0..LEAF).filter_map(|row| of_row(leaf, row)).reduce(enclose),
                Folded::Quarters(boxes, level) => {
                    (0..4).filter_map(|at| Some(placed(at, boxes[at]?, level))).reduce(enclose)
                }
            })?;
        let place = |(x, y): WidePoint| {
            Some(((x + self.corner().0).try_into().ok()?, (y + self.corner().1).try_into().ok()?))
        };
        Some((place(least)?, place(greatest)?))
    }

    /// Whether every live cell has coordinates.
    pub fn is_in_range(&self) -> bool {
        let farthest = self.centre.0.abs().max(self.centre.1.abs()) + (1 << (self.level - 1));
        farthest <= i64::MAX.into() || self.root == NOTHING || self.bounds().is_some()
    }

    /// Each leaf that is not empty, with its corner.
    fn leaves(&self) -> impl Iterator<Item = (Id, WidePoint)> {
        let mut waiting = vec![(self.root, self.level, self.corner())];
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    (NOTHING, ..) => {}
                    (leaf, LEAF_LEVEL, corner) => return Some((leaf, corner)),
                    (id, level, corner) => waiting.extend((0..4).rev().map(|at| {
                        (self.nodes.quarters(id)[at], level - 1, corner_of(at, corner, level))
                    })),
                }
            }
        })
    }

    pub fn live_cells(&self) -> impl Iterator<Item = LiveCell> {
        self.leaves().flat_map(move |(leaf, (left, top))| {
            (0..LEAF).flat_map(move |row| {
                ones(self.nodes.live(leaf, row).into()).map(move |column| {
                    let (x, y) = (left + column as i128, top + row as i128);
                    (x as i64, y as i64, self.nodes.state(leaf, column, row))
                })
            })
        })
    }

    /// Whether a tree with the same centre holds the same cells.
    pub fn same_cells(&self, other: &Tree) -> bool {
        // Among one set of nodes, squares that are alike are the same node.
        let mut both = self.copy(other.nodes.depth);
        both.trim();
        let mine = (both.root, both.level);
        (both.root, both.level) = (other.copy_into(&mut both.nodes), other.level);
        both.trim();
        mine == (both.root, both.level)
    }
}
