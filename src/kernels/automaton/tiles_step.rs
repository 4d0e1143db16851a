//! One generation of a plane of tiles.
//!
//! As on a board, a generation is written over the one before last, and a tile is stepped only if
//! something in its reach differs from two generations ago. A missing tile is made when that happens.

use super::rule::Rule;
use super::run::Halt;
use super::strips::{Strips, WORD, is_empty};
use super::threads::Crew;
use super::tiles::{EMPTY, Place, Tiles};
use super::window::{Change, Window};
use crate::kernels::ones;

/// The tiles that one word of flags stands for, and that a thread takes at a time.
const GROUP: usize = 64;

/// What the tiles keep from one generation to the next. A copy of them starts without it.
#[derive(Debug, Default)]
pub(super) struct Past {
    /// The rule that made the present from `cells`, or 0 if the plane was written since.
    pub rule: u64,
    cells: Strips,
    /// The three by three tiles around each, in reading order.
    around: Vec<[u32; 9]>,
    /// A bit for each tile that the next generation must step.
    awake: Vec<u64>,
    /// For each tile just stepped, which of those around it can see a change.
    seen_by: Vec<u16>,
    /// How many tiles there may be before the empty ones are swept away.
    sweep_at: usize,
    /// Where [`Tiles::changed`] last found a change, and so looks first.
    changing: usize,
    /// Some tile is the last that coordinates can name.
    at_the_end: bool,
}

impl Clone for Past {
    fn clone(&self) -> Self {
        Past::default()
    }
}

fn beside((column, row): Place, side: usize) -> Place {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}

/// Whether the tile is the last that coordinates can name, so that life may spill out of range.
fn is_at_the_end((column, row): Place) -> bool {
    [column, row].iter().any(|&along| along == i64::MAX >> 6 || along == i64::MIN >> 6)
}

impl Tiles {
    /// The work of the next generation.
    pub fn work(&self, rule: &Rule) -> u64 {
        let awake = match self.past.rule == rule.id {
            true => self.past.awake.iter().map(|flags| u64::from(flags.count_ones())).sum(),
            false => self.places.len() as u64,
        };
        awake * WORD as u64 * rule.cost() + self.past.awake.len() as u64
    }

    /// Whether every second generation from now on is the same.
    pub fn is_asleep(&self, rule: &Rule) -> bool {
        self.past.rule == rule.id && is_empty(&self.past.awake)
    }

    /// Whether the last generation changed a cell.
    pub fn changed(&mut self) -> bool {
        let (count, past) = (self.places.len(), &mut self.past);
        let mut tiles = (past.changing..count).chain(0..past.changing.min(count));
        let changing = tiles.find(|&tile| self.cells.strip(tile) != past.cells.strip(tile));
        past.changing = changing.unwrap_or(EMPTY);
        changing.is_some()
    }

    /// Makes one generation, or leaves the cells as they are.
    pub fn step(&mut self, crew: &mut Crew) -> Result<(), Halt> {
        let rule = crew.stepper.rule;
        let fresh = self.past.rule != rule.id;
        if fresh {
            self.forget(rule);
        } else if self.places.len() >= self.past.sweep_at {
            self.sweep();
        }
        let (cells, size) = (&self.cells, self.cells.size());
        let Past { cells: next, around, awake, seen_by, at_the_end, .. } = &mut self.past;
        let (words, notes) = ((&mut next.words[..], GROUP * size), (&mut seen_by[..], GROUP));
        let failed = *at_the_end
            || crew.each(words, notes, |stepper, group, out, seen_by| {
                ones(awake[group]).any(|member| {
                    let around = &around[group * GROUP + member];
                    let strip = |side: usize| &cells.words[around[side] as usize * size..][..size];
                    let window = Window::of_tile(
                        [strip(0), strip(1), strip(2)],
                        [strip(3), strip(4), strip(5)],
                        [strip(6), strip(7), strip(8)],
                    );
                    let change = stepper.step(&window, &mut out[member * size..][..size]);
                    seen_by[member] = change.seen_by(rule.reach);
                    change.failed
                })
            });
        if failed {
            self.past.rule = 0;
            return Err(if self.past.at_the_end { Halt::OutOfRange } else { Halt::Failed });
        }
        std::mem::swap(&mut self.cells, &mut self.past.cells);
        let stepped = self.past.awake.clone();
        if !fresh {
            self.past.awake.fill(0);
        }
        for (group, flags) in stepped.into_iter().enumerate() {
            for tile in ones(flags).map(|member| group * GROUP + member) {
                self.wake_around(tile, self.past.seen_by[tile]);
            }
        }
        Ok(())
    }

    /// Starts anew under `rule`, as if the generation before had been empty.
    fn forget(&mut self, rule: &Rule) {
        self.cells.deepen(rule.depth);
        self.past.rule = rule.id;
        self.past.cells = Strips::new(self.places.len(), WORD, self.cells.depth);
        self.past.awake = vec![0; self.places.len().div_ceil(GROUP)];
        self.sweep();
        if self.past.at_the_end {
            return;
        }
        for tile in 1..self.places.len() {
            let live = |rows: std::ops::Range<usize>| {
                rows.fold(0, |live, row| live | self.cells.live(tile, row))
            };
            let (top, bottom) = (live(0..rule.reach), live(WORD - rule.reach..WORD));
            let change = Change { anywhere: live(0..WORD), top, bottom, failed: false };
            self.wake_around(tile, change.seen_by(rule.reach));
        }
    }

    #[inline]
    fn wake_around(&mut self, tile: usize, sides: u16) {
        for side in ones(sides.into()) {
            let woken = match self.past.around[tile][side] as usize {
                EMPTY => self.grow(beside(self.places[tile], side)),
                neighbour => neighbour,
            };
            self.past.awake[woken / GROUP] |= 1 << (woken % GROUP);
        }
    }

    /// Adds an empty tile, and links it with those around it.
    #[cold]
    fn grow(&mut self, place: Place) -> usize {
        self.past.at_the_end |= is_at_the_end(place);
        let tile = self.find_or_add(place);
        let around = self.find_around(place);
        let past = &mut self.past;
        past.cells.push_empty();
        past.around.push(around);
        past.seen_by.push(0);
        past.awake.resize(self.places.len().div_ceil(GROUP), 0);
        for (side, neighbour) in around.into_iter().enumerate() {
            past.around[neighbour as usize][8 - side] = tile as u32;
        }
        tile
    }

    fn find_around(&self, place: Place) -> [u32; 9] {
        std::array::from_fn(|side| self.find(beside(place, side)) as u32)
    }

    /// Drops the tiles that are empty and asleep, and lays the rest in rows, near their neighbours.
    #[cold]
    fn sweep(&mut self) {
        let is_awake = |tile: usize| self.past.awake[tile / GROUP] >> (tile % GROUP) & 1 == 1;
        let is_used =
            |tile| !is_empty(self.cells.strip(tile)) || !is_empty(self.past.cells.strip(tile));
        let mut kept: Vec<_> =
            (1..self.places.len()).filter(|&tile| is_awake(tile) || is_used(tile)).collect();
        kept.sort_unstable_by_key(|&tile| (self.places[tile].1, self.places[tile].0));
        kept.insert(0, EMPTY);

        let mut awake = vec![0; kept.len().div_ceil(GROUP)];
        for (new, &old) in kept.iter().enumerate() {
            awake[new / GROUP] |= u64::from(is_awake(old)) << (new % GROUP);
        }
        self.past.awake = awake;
        for strips in [&mut self.cells, &mut self.past.cells] {
            strips.words = kept.iter().map(|&tile| strips.strip(tile)).collect::<Vec<_>>().concat();
        }
        self.places = kept.iter().map(|&tile| self.places[tile]).collect();
        self.index = self.places.iter().copied().zip(0..).skip(1).collect();
        self.past.at_the_end = self.places.iter().copied().any(is_at_the_end);
        self.past.around = self.places.iter().map(|&place| self.find_around(place)).collect();
        self.past.seen_by = vec![0; kept.len()];
        self.past.sweep_at = kept.len() + kept.len() / 2 + 32;
    }
}
