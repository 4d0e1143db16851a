//! Where native code finds a grid's cells.

use super::{Grid, Store};
use crate::ir::CellType;

/// Offsets in bytes.
pub(crate) struct GridLayout {
    pub width: i32,
    pub height: i32,
    /// Of a byte that tells the store.
    pub store: i32,
    /// Of the `Vec` of cells, in either of the two stores below.
    pub cells: i32,
    pub bytes_tag: u8,
    pub words_tag: u8,
}

impl Grid {
    pub fn layout() -> GridLayout {
        let grid = Grid::from_bytes(CellType::Int, 0, 0, vec![]);
        let Store::Bytes(cells) = &grid.store else { unreachable!("it was made so") };
        // SAFETY: a store is `repr(u8)`, so it begins with its tag.
        let tag = |store: &Store| unsafe { *std::ptr::from_ref(store).cast::<u8>() };
        GridLayout {
            width: offset_in(&grid, &grid.width),
            height: offset_in(&grid, &grid.height),
            store: offset_in(&grid, &grid.store),
            cells: offset_in(&grid, cells),
            bytes_tag: tag(&grid.store),
            words_tag: tag(&Store::Words(vec![])),
        }
    }
}

/// How far into `whole` one of its own parts lies.
pub(crate) fn offset_in<W, P>(whole: &W, part: &P) -> i32 {
    let offset = std::ptr::from_ref(part).addr().wrapping_sub(std::ptr::from_ref(whole).addr());
    assert!(offset < size_of::<W>(), "that is no part of it");
    offset as i32
}
