//! One generation of a bounded board.
//!
//! A strip is stepped in *blocks* of rows, and a generation is written over the one before last. So
//! a block whose surroundings are as they were two generations ago already holds its result. It is
//! *asleep*, and is skipped: that covers what is still or blinks.

use std::ops::Range;

use super::board::Board;
use super::rule::Rule;
use super::strips::{Strips, WORD, low_bits, spread};
use super::threads::Crew;
use super::window::{MOST_ROWS, Window};

/// What a board keeps from one generation to the next. A copy of the board starts without it.
#[derive(Debug, Default)]
pub(super) struct Past {
    /// The rule that made the present from `cells`, or 0 if the board was written since.
    pub rule: u64,
    pub cells: Strips,
    /// For each block of each strip, whether the next generation must step it.
    awake: Vec<bool>,
    /// A strip of what lies beyond a hard edge.
    edge: Vec<u64>,
    /// Where the width is no whole number of words: the strip before the first, the last one
    /// filled up, and the one after it.
    seam: Strips,
}

impl Clone for Past {
    fn clone(&self) -> Self {
        Past::default()
    }
}

impl Board {
    /// Whether the next generation must step most of the board.
    pub fn is_busy(&self, rule: &Rule) -> bool {
        let awake = &self.past.awake;
        self.past.rule != rule.id || 2 * awake.iter().filter(|&&awake| awake).count() > awake.len()
    }

    /// Whether the last generation changed a cell.
    pub fn changed(&self) -> bool {
        self.cells.words != self.past.cells.words
    }

    /// Makes one generation, or gives `false` and leaves the cells as they are if one of them fails.
    pub fn step(&mut self, crew: &mut Crew) -> bool {
        let rule = crew.stepper.rule;
        let fresh = self.past.rule != rule.id;
        if fresh {
            self.forget(rule);
        }
        let (strips, blocks) = (self.cells.len(), self.height.div_ceil(MOST_ROWS));
        if strips == 0 || blocks == 0 {
            return true;
        }
        let has_seam = !self.width.is_multiple_of(WORD) && (self.wraps || rule.edge != 0);
        if has_seam {
            self.sew(rule);
        }

        let Board { width, height, wraps, ref cells, ref mut past } = *self;
        let edge = &past.edge[..];
        let [before, last, after] = match (has_seam, wraps) {
            (true, _) => [0, 1, 2].map(|strip| past.seam.strip(strip)),
            (false, true) => [strips - 1, strips - 1, 0].map(|strip| cells.strip(strip)),
            (false, false) => [edge, cells.strip(strips - 1), edge],
        };
        let strip_at = |strip: usize| match strip {
            _ if strip == strips - 1 => last,
            _ if strip == strips => after,
            _ => cells.strip(strip),
        };
        let (words, awake) =
            ((&mut past.cells.words[..], cells.size()), (&mut past.awake[..], blocks));
        let failed = crew.each(words, awake, |stepper, strip, out, awake| {
            let west = strip.checked_sub(1).map_or(before, strip_at);
            let (level, pitch) = ([west, strip_at(strip), strip_at(strip + 1)], cells.pitch);
            let [above, below] = [if wraps { level } else { [edge; 3] }; 2];
            let columns = low_bits((width - strip * WORD).min(WORD));
            awake.iter_mut().enumerate().filter(|(_, awake)| **awake).any(|(block, awake)| {
                let first = block * MOST_ROWS;
                let rows = MOST_ROWS.min(height - first);
                let window = Window { above, level, below, pitch, height, first, rows, columns };
                let change = stepper.step(&window, out);
                *awake = fresh || change.anywhere != 0;
                change.failed
            })
        });
        if failed {
            self.past.rule = 0;
            return false;
        }
        std::mem::swap(&mut self.cells, &mut self.past.cells);
        self.wake_neighbours(blocks, rule.reach);
        true
    }

    /// Starts anew under `rule`, with every block awake.
    pub fn forget(&mut self, rule: &Rule) {
        self.cells.deepen(rule.depth);
        let (Strips { pitch, depth, .. }, past) = (&self.cells, &mut self.past);
        past.rule = rule.id;
        // Planes that the rule does not write must be empty; the others may hold anything.
        if past.cells.depth != *depth || rule.depth < *depth {
            past.cells = Strips::new(self.cells.len(), *pitch, *depth);
        }
        past.awake.clear();
        past.awake.resize(self.cells.len() * self.height.div_ceil(MOST_ROWS), true);
        past.edge.clear();
        if !self.wraps {
            (1..=*depth)
                .for_each(|planes| past.edge.resize(planes * pitch, spread(rule.edge, planes - 1)));
        }
    }

    /// Fills the seam's strips, as far as the rule reaches beyond the board.
    fn sew(&mut self, rule: &Rule) {
        let (mut seam, cells) = (std::mem::take(&mut self.past.seam), &self.cells);
        if seam.depth != cells.depth {
            seam = Strips::new(3, cells.pitch, cells.depth);
        }
        seam.words.fill(0);
        seam.strip_mut(1).copy_from_slice(cells.strip(cells.len() - 1));
        // The seam's own columns run on through its three strips.
        let east = WORD + self.width % WORD;
        self.copy_columns(-(rule.reach as isize), WORD - rule.reach..WORD, &mut seam);
        self.copy_columns(self.width as isize, east..east + rule.reach, &mut seam);
        self.past.seam = seam;
    }

    /// Fills some empty `columns` of `target` with those from `x` on, on the board or beyond it.
    pub fn copy_columns(&self, mut x: isize, mut columns: Range<usize>, target: &mut Strips) {
        while !columns.is_empty() {
            let (from, to) = (x.rem_euclid(self.width as isize) as usize, columns.start);
            let room = (WORD - to % WORD).min(WORD - from % WORD).min(self.width - from);
            let (count, is_cell) = (columns.len().min(room), self.wraps || from as isize == x);
            let source = if is_cell { self.cells.strip(from / WORD) } else { &self.past.edge };
            for (word, source) in target.strip_mut(to / WORD).iter_mut().zip(source) {
                *word |= (source >> (from % WORD) & low_bits(count)) << (to % WORD);
            }
            (x, columns.start) = (x + count as isize, to + count);
        }
    }

    /// Wakes the blocks around those that changed.
    fn wake_neighbours(&mut self, blocks: usize, reach: usize) {
        let awake = &mut self.past.awake;
        if !awake.contains(&false) {
            return;
        }
        // Round a torus, a rule may reach right across a thin last strip or block.
        let is_thin = |length: usize, full: usize| (1..reach).contains(&(length % full));
        let thin = self.wraps && (is_thin(self.width, WORD) || is_thin(self.height, MOST_ROWS));
        for _ in 0..=usize::from(thin) {
            spread_along(awake, blocks, self.wraps);
            awake.chunks_mut(blocks).for_each(|strip| spread_along(strip, 1, self.wraps));
        }
    }
}

/// Sets each flag that is `stride` away from one that is set.
fn spread_along(flags: &mut [bool], stride: usize, wraps: bool) {
    let was = smallvec::SmallVec::<[bool; 128]>::from_slice(flags);
    let last = flags.len() - stride;
    let mut wake = |to: usize, from: &[bool]| {
        flags[to..].iter_mut().zip(from).for_each(|(flag, set)| *flag |= set);
    };
    wake(0, &was[stride..]);
    wake(stride, &was[..last]);
    if wraps {
        wake(0, &was[last..]);
        wake(last, &was[..stride]);
    }
}
