//! Gosper's HashLife. The *future* of a square is its middle half, some generations on. It follows
//! from the futures of smaller squares, and is memoised. A *leap* takes the root to its future.

use super::quadtree::{Id, LEAF, LEAF_LEVEL, NOTHING, Nodes, TILE_LEVEL, UNKNOWN};
use super::rule::Stepper;
use super::run::{Halt, Runner};
use super::strips::{WORD, low_bits};
use super::tree::Tree;
use super::window::Window;

/// The work of finding a square's future from those of its parts, mostly in cache misses.
const NODE_WORK: u64 = 400;
/// The work between two looks at the budget, the memory and the cancel flag.
const CHECK_WORK: u64 = 1 << 16;

/// Why a leap was given up. The tree's cells are then as they were.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setback {
    /// On the way, a cell fails or leaves the coordinates, or the run is cancelled.
    Stopped(Halt),
    OutOfMemory,
    OverBudget,
}

impl Runner<'_> {
    /// Makes `2^leap` generations, and gives the work that took.
    pub(super) fn leap(&mut self, tree: &mut Tree, leap: u8, budget: u64) -> Result<u64, Setback> {
        let Runner { rule, means, done, .. } = *self;
        let keep_going = &mut || (self.keep_going)(done);
        if tree.nodes.depth < rule.depth || ![0, rule.id].contains(&tree.nodes.rule) {
            *tree = tree.copy(rule.depth);
        }
        tree.nodes.rule = rule.id;
        // A square's future is its middle, which must hold all that the cells can grow into.
        let slowness = rule.reach.next_power_of_two().ilog2() as u8;
        tree.trim();
        let level = (tree.level + 2).max(leap + slowness + 3);
        (tree.level..level).for_each(|_| tree.widen());

        let (root, size) = (tree.root, WORD * tree.nodes.depth);
        let mut leaper = Leaper {
            nodes: &mut tree.nodes,
            stepper: Stepper::new(rule, means.simd),
            tiles: [vec![0; size], vec![0; size], vec![0; size]],
            leap,
            slowness,
            work: 0,
            check_at: 0,
            budget,
            memory: means.tree_memory,
            keep_going,
        };
        let (future, work) = (leaper.future(root, level), leaper.work);
        (tree.root, tree.level) = (future?, level - 1);
        tree.trim();
        if !tree.is_in_range() {
            (tree.root, tree.level) = (root, level);
            return Err(Setback::Stopped(Halt::OutOfRange));
        }
        Ok(work)
    }
}

struct Leaper<'a> {
    nodes: &'a mut Nodes,
    stepper: Stepper<'a>,
    /// A generation, the next, and an empty tile to stand around them.
    tiles: [Vec<u64>; 3],
    leap: u8,
    /// Log2 of the rule's reach, rounded up. A square can leap `2^(level - 2 - slowness)` at most.
    slowness: u8,
    work: u64,
    check_at: u64,
    budget: u64,
    memory: usize,
    keep_going: &'a mut dyn FnMut() -> bool,
}

impl Leaper<'_> {
    /// The middle of a square after the leap, or after as much of it as the square's size allows.
    #[inline]
    fn future(&mut self, id: Id, level: u8) -> Result<Id, Setback> {
        let node = &self.nodes.nodes[id as usize];
        let whole = self.leap >= level - 2 - self.slowness;
        match whole {
            _ if id == NOTHING => Ok(NOTHING),
            true if node.future != UNKNOWN => Ok(node.future),
            false if node.near_future != UNKNOWN && node.near_leap == self.leap => {
                Ok(node.near_future)
            }
            _ => self.work_out(id, level, whole),
        }
    }

    fn work_out(&mut self, id: Id, level: u8, whole: bool) -> Result<Id, Setback> {
        self.spend(NODE_WORK)?;
        let quarters = self.nodes.quarters(id);
        let future = match level {
            TILE_LEVEL => self.step_tile(quarters)?,
            _ => self.step_in_halves(quarters, level - 1, whole)?,
        };
        let node = &mut self.nodes.nodes[id as usize];
        match whole {
            true => node.future = future,
            false => (node.near_future, node.near_leap) = (future, self.leap),
        }
        Ok(future)
    }

    /// Takes nine overlapping squares of `level` half of the way, and four made of those the rest.
    /// If the leap is less than `whole`, the four make all of it.
    fn step_in_halves(&mut self, quarters: [Id; 4], level: u8, whole: bool) -> Result<Id, Setback> {
        let [a, b, c, d] = quarters.map(|quarter| self.nodes.quarters(quarter));
        let overlapping = [
            a,
            [a[1], b[0], a[3], b[2]],
            b,
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            c,
            [c[1], d[0], c[3], d[2]],
            d,
        ];
        let mut halfway = [NOTHING; 9];
        for (index, parts) in overlapping.into_iter().enumerate() {
            halfway[index] = if whole {
                let square = match index {
                    0 | 2 | 6 | 8 => quarters[index / 6 * 2 + index % 3 / 2],
                    _ => self.nodes.join(parts, level),
                };
                self.future(square, level)?
            } else {
                self.middle(parts, level)
            };
        }
        let mut futures = [NOTHING; 4];
        for (future, first) in futures.iter_mut().zip([0, 1, 3, 4]) {
            let square = self.nodes.join([0, 1, 3, 4].map(|offset| halfway[first + offset]), level);
            *future = self.future(square, level)?;
        }
        Ok(self.nodes.join(futures, level))
    }

    /// The middle of the square of `level` that has these quarters.
    fn middle(&mut self, quarters: [Id; 4], level: u8) -> Id {
        if quarters == [NOTHING; 4] {
            NOTHING
        } else if level - 1 == LEAF_LEVEL {
            self.nodes.write_tile(quarters, &mut self.tiles[0]);
            self.nodes.leaf_within(&self.tiles[0], LEAF / 2, LEAF / 2)
        } else {
            let inner = [0, 1, 2, 3].map(|at| self.nodes.quarters(quarters[at])[3 - at]);
            self.nodes.join(inner, level - 1)
        }
    }

    /// Steps four leaves as one tile. Each generation leaves a wider rim of it unknown.
    fn step_tile(&mut self, leaves: [Id; 4]) -> Result<Id, Setback> {
        let (rule, generations) =
            (self.stepper.rule, 1 << self.leap.min(TILE_LEVEL - 2 - self.slowness));
        self.spend((generations * WORD) as u64 * rule.cost())?;
        let [now, next, empty] = &mut self.tiles;
        self.nodes.write_tile(leaves, now);
        for generation in 1..=generations {
            let rim = generation * rule.reach;
            // Whole vectors are quicker, but an unknown cell must not be taken to fail.
            let first = if rule.can_fail() { rim } else { rim / 8 * 8 };
            let (rows, columns) = (WORD - 2 * first, low_bits(WORD - 2 * rim) << rim);
            let tile = Window::of_tile([empty; 3], [empty, now, empty], [empty; 3]);
            if self.stepper.step(&Window { first, rows, columns, ..tile }, next).failed {
                return Err(Setback::Stopped(Halt::Failed));
            }
            std::mem::swap(now, next);
        }
        Ok(self.nodes.leaf_within(now, LEAF / 2, LEAF / 2))
    }

    #[inline]
    fn spend(&mut self, work: u64) -> Result<(), Setback> {
        self.work += work;
        if self.work < self.check_at {
            return Ok(());
        }
        self.check_at = self.work + CHECK_WORK;
        if self.nodes.bytes() > self.memory {
            Err(Setback::OutOfMemory)
        } else if self.work > self.budget {
            Err(Setback::OverBudget)
        } else if !(self.keep_going)() {
            Err(Setback::Stopped(Halt::Cancelled))
        } else {
            Ok(())
        }
    }
}
