//! What a front end offers a board.

use crate::render::Colors;

/// The part of a terminal that a board may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub colors: Colors,
    pub columns: usize,
    pub rows: usize,
    /// The most rows that a cell may grow to, if the board is small and in colour.
    pub largest: usize,
    /// Whether a large board in colour may shrink to half a row a cell, and lose its letters.
    pub may_shrink: bool,
    /// Whether plain text leaves room for brackets around highlighted cells.
    pub has_brackets: bool,
}

impl Room {
    /// A room in which each cell takes one row.
    pub fn new(colors: Colors, columns: usize, rows: usize) -> Room {
        Room { colors, columns, rows, largest: 1, may_shrink: false, has_brackets: false }
    }
}
