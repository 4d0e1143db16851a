//! An unbounded plane as tiles of 64 by 64 cells, kept only where something has lived.

use hashbrown::HashMap;

use super::strips::{Strips, WORD, enclose, pieces, same_strip};
use super::tiles_step::Past;
use super::{Corners, LiveCell};
use crate::kernels::ones;

/// A tile's column and row.
pub(super) type Place = (i64, i64);

/// The tile that stands for every missing one. It stays empty, and has no place.
pub(super) const EMPTY: usize = 0;

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub cells: Strips,
    pub places: Vec<Place>,
    pub index: HashMap<Place, u32>,
    pub past: Past,
}

impl Tiles {
    pub fn new(depth: usize) -> Self {
        let (cells, places) = (Strips::new(1, WORD, depth), vec![(0, 0)]);
        Tiles { cells, places, index: HashMap::new(), past: Past::default() }
    }

    #[inline]
    pub fn find(&self, place: Place) -> usize {
        self.index.get(&place).map_or(EMPTY, |&tile| tile as usize)
    }

    pub fn find_or_add(&mut self, place: Place) -> usize {
        *self.index.entry(place).or_insert_with(|| {
            self.cells.push_empty();
            self.places.push(place);
            self.places.len() as u32 - 1
        }) as usize
    }

    /// Each tile with the cell at its corner.
    pub fn corners(&self) -> impl Iterator<Item = (usize, (i64, i64))> {
        self.places.iter().map(|&(column, row)| (column << 6, row << 6)).enumerate().skip(1)
    }

    #[inline]
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.cells.get(self.find((x >> 6, y >> 6)), (y & 63) as usize, (x & 63) as usize)
    }

    /// Gives `state` to the cells that `mask` picks in row `y` of a column of tiles.
    #[inline]
    pub fn paint(&mut self, column: i64, y: i64, mask: u64, state: u8) {
        if mask != 0 && column <= i64::MAX >> 6 {
            self.past.rule = 0;
            let place = (column, y >> 6);
            let tile = if state == 0 { self.find(place) } else { self.find_or_add(place) };
            self.cells.paint(tile, (y & 63) as usize, mask, state);
        }
    }

    pub fn read_row(&self, x: i64, y: i64, mut out: &mut [u8]) {
        for (column, bit, count) in pieces(x, out.len()) {
            let piece = out.split_off_mut(..count).expect("the pieces make up the row");
            self.cells.read(self.find((column, y >> 6)), (y & 63) as usize, bit, piece);
        }
    }

    pub fn bounds(&self) -> Option<Corners> {
        self.corners().filter_map(|(tile, corner)| self.cells.bounds(tile, corner)).reduce(enclose)
    }

    pub fn live_cells(&self) -> impl Iterator<Item = LiveCell> {
        self.corners().flat_map(|(tile, corner)| self.cells.live_cells(tile, corner))
    }

    pub fn for_each_holding(&self, state: u8, mut visit: impl FnMut(i64, i64)) {
        if usize::from(state) >> self.cells.depth != 0 {
            return;
        }
        for (tile, (x, y)) in self.corners() {
            for row in 0..WORD {
                let cells = ones(self.cells.holding(tile, row, state));
                cells.for_each(|bit| visit(x + bit as i64, y + row as i64));
            }
        }
    }

    pub fn same_cells(&self, other: &Tiles) -> bool {
        self.agrees_with(other) && other.agrees_with(self)
    }

    /// Whether `other` has the same cells wherever this has a tile.
    fn agrees_with(&self, other: &Tiles) -> bool {
        self.places.iter().enumerate().skip(1).all(|(tile, &place)| {
            same_strip(self.cells.strip(tile), other.cells.strip(other.find(place)))
        })
    }
}
