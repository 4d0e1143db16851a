//! A bounded board, with hard edges or as a torus: one strip for every 64 columns.

use std::ops::{ControlFlow, Range};

use super::Bounds;
use super::board_step::Past;
use super::strips::{Strips, WORD, enclose, low_bits, pieces, same_strip};

/// Every bit of `cells` that is beyond the width or the height is 0.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    pub cells: Strips,
    pub past: Past,
}

impl Board {
    pub fn new(width: usize, height: usize, wraps: bool, depth: usize) -> Self {
        // An odd number of cache lines, or the words of one row would all compete for one set.
        let pitch = if height < 64 { height.max(1) } else { height.next_multiple_of(8) | 8 };
        let cells = Strips::new(width.div_ceil(WORD), pitch, depth);
        Board { width, height, wraps, cells, past: Past::default() }
    }

    /// Which of the `length` cells from `(x, y)` on are on the board, counted from `x`.
    #[inline]
    fn clip(&self, x: i64, y: i64, length: usize) -> Range<usize> {
        if y as usize >= self.height || x >= self.width as i64 {
            return 0..0;
        }
        let before = x.min(0).unsigned_abs() as usize;
        before.min(length)..length.min((self.width as i64).abs_diff(x) as usize)
    }

    #[inline]
    pub fn get(&self, x: i64, y: i64) -> u8 {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height { self.cells.get(x / WORD, y, x % WORD) } else { 0 }
    }

    #[inline]
    pub fn set_run(&mut self, x: i64, y: i64, length: usize, state: u8) {
        self.past.rule = 0;
        for (strip, bit, count) in pieces(x.max(0), self.clip(x, y, length).len()) {
            self.cells.paint(strip as usize, y as usize, low_bits(count) << bit, state);
        }
    }

    /// Gives `state` to the cells that `mask` picks in one row of a strip.
    #[inline]
    pub fn paint(&mut self, strip: i64, y: i64, mask: u64, state: u8) {
        let (strip, y) = (strip as usize, y as usize);
        if strip < self.width.div_ceil(WORD) && y < self.height {
            self.past.rule = 0;
            self.cells.paint(
                strip,
                y,
                mask & low_bits((self.width - strip * WORD).min(WORD)),
                state,
            );
        }
    }

    pub fn read_row(&self, x: i64, y: i64, out: &mut [u8]) {
        out.fill(0);
        let inside = self.clip(x, y, out.len());
        let mut done = inside.start;
        for (strip, bit, count) in pieces(x.max(0), inside.len()) {
            self.cells.read(strip as usize, y as usize, bit, &mut out[done..][..count]);
            done += count;
        }
    }

    pub fn count(&self, state: u8) -> u64 {
        match state {
            0 => (self.width * self.height) as u64 - self.cells.count_live(),
            _ => self.cells.count(state),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let strips = 0..self.cells.len();
        strips.filter_map(|strip| self.cells.bounds(strip, corner(strip))).reduce(enclose)
    }

    pub fn for_each_live(
        &self,
        visit: &mut impl FnMut(i64, i64, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut strips = 0..self.cells.len();
        strips.try_for_each(|strip| self.cells.for_each_live(strip, corner(strip), visit))
    }

    /// Whether a board of the same size holds the same cells.
    pub fn same_cells(&self, other: &Board) -> bool {
        (0..self.cells.len())
            .all(|strip| same_strip(self.cells.strip(strip), other.cells.strip(strip)))
    }
}

fn corner(strip: usize) -> (i64, i64) {
    ((strip * WORD) as i64, 0)
}
