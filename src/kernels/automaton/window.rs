//! What one step reads and reports: some rows of a strip, amid the eight strips around it.

use super::strips::{WORD, low_bits};

/// The most rows in a window: few enough that a step's working set stays in the first cache.
pub(super) const MOST_ROWS: usize = 256;

/// Three strips side by side: west, middle and east.
pub(super) type Band<'a> = [&'a [u64]; 3];

/// Rows `first..first + rows` of the middle strip of `level`. All nine strips have one shape.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub above: Band<'a>,
    pub level: Band<'a>,
    pub below: Band<'a>,
    pub pitch: usize,
    pub height: usize,
    pub first: usize,
    pub rows: usize,
    /// The columns that count. The others come out as 0, and never fail.
    pub columns: u64,
}

impl<'a> Window<'a> {
    /// All of the tile in the middle of nine.
    #[inline(always)]
    pub fn of_tile(above: Band<'a>, level: Band<'a>, below: Band<'a>) -> Self {
        let (pitch, height, rows) = (WORD, WORD, WORD);
        Window { above, level, below, pitch, height, first: 0, rows, columns: u64::MAX }
    }

    /// The window's rows of one plane, in the west, middle and east strips.
    #[inline(always)]
    pub fn body(&self, plane: usize) -> Band<'a> {
        let (start, [west, middle, east]) = (plane * self.pitch + self.first, self.level);
        let rows = start..start + self.rows;
        [&west[rows.clone()], &middle[rows.clone()], &east[rows]]
    }

    /// The three words that are `distance` rows above the window.
    #[inline(always)]
    pub fn row_above(&self, plane: usize, distance: usize) -> [u64; 3] {
        let (mut band, mut row) = (&self.level, self.first);
        // A torus may be less high than its rule reaches.
        while row < distance {
            (band, row) = (&self.above, row + self.height);
        }
        words(band, plane * self.pitch + row - distance)
    }

    /// The three words that are `distance` rows below the window.
    #[inline(always)]
    pub fn row_below(&self, plane: usize, distance: usize) -> [u64; 3] {
        let (mut band, mut row) = (&self.level, self.first + self.rows - 1 + distance);
        while row >= self.height {
            (band, row) = (&self.below, row - self.height);
        }
        words(band, plane * self.pitch + row)
    }
}

#[inline(always)]
fn words(band: &Band, index: usize) -> [u64; 3] {
    [band[0][index], band[1][index], band[2][index]]
}

/// The columns in which a step's result differs from what it overwrote.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub anywhere: u64,
    /// In the rows within the rule's reach of the top.
    pub top: u64,
    pub bottom: u64,
    /// A cell met an entry that fails, so the result means nothing.
    pub failed: bool,
}

impl Change {
    /// Which of the three by three strips, as bits in reading order, can see the change.
    #[inline(always)]
    pub fn seen_by(&self, reach: usize) -> u16 {
        let (west, east) = (low_bits(reach), !low_bits(64 - reach));
        let across = |columns: u64| {
            u16::from(columns & west != 0)
                | u16::from(columns != 0) << 1
                | u16::from(columns & east != 0) << 2
        };
        across(self.top) | across(self.anywhere) << 3 | across(self.bottom) << 6
    }
}
