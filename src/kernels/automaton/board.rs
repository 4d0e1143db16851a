//! A bounded board, with hard edges or as a torus: one strip for every 64 columns.

use super::board_step::Past;
use super::strips::{Strips, WORD, enclose, low_bits, pieces, same_strip};
use super::{Corners, LiveCell};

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

    #[inline]
    fn has_row(&self, strip: i64, y: i64) -> bool {
        (strip as u64) < self.width.div_ceil(WORD) as u64 && (y as u64) < self.height as u64
    }

    #[inline]
    pub fn get(&self, x: i64, y: i64) -> u8 {
        let is_inside = (x as u64) < self.width as u64 && (y as u64) < self.height as u64;
        let (x, y) = (x as usize, y as usize);
        if is_inside { self.cells.get(x / WORD, y, x % WORD) } else { 0 }
    }

    /// Gives `state` to the cells that `mask` picks in one row of a strip.
    #[inline]
    pub fn paint(&mut self, strip: i64, y: i64, mask: u64, state: u8) {
        if self.has_row(strip, y) {
            self.past.rule = 0;
            let columns = low_bits((self.width - strip as usize * WORD).min(WORD));
            self.cells.paint(strip as usize, y as usize, mask & columns, state);
        }
    }

    pub fn read_row(&self, x: i64, y: i64, mut out: &mut [u8]) {
        for (strip, bit, count) in pieces(x, out.len()) {
            let piece = out.split_off_mut(..count).expect("the pieces make up the row");
            match self.has_row(strip, y) {
                true => self.cells.read(strip as usize, y as usize, bit, piece),
                false => piece.fill(0),
            }
        }
    }

    pub fn count(&self, state: u8) -> u64 {
        match state {
            0 => (self.width * self.height) as u64 - self.cells.count_live(),
            _ => self.cells.count(state),
        }
    }

    pub fn bounds(&self) -> Option<Corners> {
        let strips = 0..self.cells.len();
        strips.filter_map(|strip| self.cells.bounds(strip, corner(strip))).reduce(enclose)
    }

    pub fn live_cells(&self) -> impl Iterator<Item = LiveCell> {
        (0..self.cells.len()).flat_map(|strip| self.cells.live_cells(strip, corner(strip)))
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
