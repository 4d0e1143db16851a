//! Going through many cells of a grid at once, in the way that suits its store.

use super::{BYTE_HOLE, Grid, HOLE, Store, widen};
use crate::source::pace::pace;
use crate::world::{Bounds, CellSet, Point};

impl Grid {
    /// The values from `start` eastwards, with [`HOLE`] where there is none.
    pub fn read_row(&self, start: Point, cells: &mut [i64]) {
        pace(size_of_val(cells));
        let last = start + Point::EAST * (cells.len() as i64 - 1);
        let is_inside = self.index_of(start).and(self.index_of(last)).is_some();
        match &self.store {
            Store::Field { field, palette } if is_inside || self.background().is_some() => {
                let mut states = vec![0; cells.len()];
                field.read_row(start.x, start.y, &mut states);
                cells.iter_mut().zip(states).for_each(|(cell, s)| *cell = palette[s as usize]);
            }
            _ => (0..).zip(cells).for_each(|(x, cell)| *cell = self.get(start + Point::EAST * x)),
        }
    }

    /// Visits the cells that are not a plane's background, in no order. A bounded grid has no
    /// background, and is visited in reading order.
    pub fn for_each_live(&self, mut visit: impl FnMut(Point, i64)) {
        match &self.store {
            Store::Sparse(sparse) => sparse.live_cells().for_each(|(p, cell)| visit(p, cell)),
            Store::Field { field, palette } if self.background().is_some() => {
                field.live_cells().for_each(|(x, y, state)| {
                    pace(8);
                    visit(Point::new(x, y), palette[state as usize]);
                });
            }
            _ => self.for_each_within(self.bounds(), visit),
        }
    }

    /// As [`Grid::for_each_live`], but only the cells whose value passes `test`.
    pub fn for_each_passing(&self, test: impl Fn(i64) -> bool, mut visit: impl FnMut(Point)) {
        match &self.store {
            Store::Bytes(bytes) => {
                for (y, row) in (0..).zip(bytes.chunks(self.width.max(1))) {
                    let passing =
                        (0..).zip(row).filter(|&(_, &it)| it != BYTE_HOLE && test(it.into()));
                    passing.for_each(|(x, _)| visit(Point::new(x, y)));
                }
            }
            Store::Field { field, palette } if self.background().is_some() => {
                let states = (0..=u8::MAX).zip(palette).skip(1).filter(|&(_, &cell)| test(cell));
                let states: Vec<_> = states.map(|(state, _)| state).collect();
                field.for_each_holding(&states, |x, y| {
                    pace(8);
                    visit(Point::new(x, y));
                });
            }
            _ => self.for_each_live(|p, cell| {
                if test(cell) {
                    visit(p);
                }
            }),
        }
    }

    /// Visits the cells within `bounds` that are not holes, in reading order.
    pub fn for_each_within(&self, bounds: Bounds, mut visit: impl FnMut(Point, i64)) {
        // A whole row may be too long to copy.
        let mut row = vec![0; bounds.width().clamp(1, 1 << 14)];
        let (stretch, width) = (row.len(), bounds.width());
        for y in bounds.min.y..=bounds.max.y {
            for done in (0..width).step_by(stretch) {
                let (x, part) = (bounds.min.x + done as i64, &mut row[..stretch.min(width - done)]);
                self.read_row(Point::new(x, y), part);
                let cells = (0..).zip(part).filter(|(_, cell)| **cell != HOLE);
                cells.for_each(|(along, cell)| visit(Point::new(x + along, y), *cell));
            }
        }
    }

    /// How many cells [`Grid::for_each_live`] visits at most. Check it against a limit first.
    pub fn live_count(&self) -> u128 {
        match &self.store {
            Store::Sparse(sparse) => sparse.live_count() as u128,
            Store::Field { field, .. } if self.background().is_some() => field.count_live(),
            _ => (self.width * self.height) as u128,
        }
    }

    /// How many cells within the bounds hold such a value. No store is converted for it.
    pub fn count(&self, cells: &CellSet) -> u128 {
        let live = match &self.store {
            Store::Bytes(bytes) => {
                let wanted: [bool; 256] = std::array::from_fn(|b| cells.contains(widen(b as u8)));
                bytes.iter().filter(|&&byte| wanted[byte as usize]).count() as u128
            }
            Store::Words(words) => {
                words.iter().filter(|&&cell| cells.contains(cell)).count() as u128
            }
            Store::Sparse(sparse) => {
                sparse.live_cells().filter(|&(_, cell)| cells.contains(cell)).count() as u128
            }
            Store::Field { field, palette } => {
                let states = usize::from(self.background().is_some())..palette.len();
                let wanted = states.filter(|&state| cells.contains(palette[state]));
                wanted.map(|state| field.count(state as u8)).sum()
            }
        };
        match self.background() {
            Some(cell) if cells.contains(cell) => live + self.bounds().area() - self.live_count(),
            _ => live,
        }
    }
}
