//! Rectangles of cells, moved a row at a time. Each of these serves only grids that are stored row by
//! row, and leaves the others to code that goes cell by cell.

use super::{BYTE_HOLE, Grid, HOLE, Store, widen};
use crate::source::pace::pace;
use crate::world::Point;

impl Grid {
    /// The grid with edges whose top left cell is the one at `first`, and whose rows and columns run
    /// along the steps `across` and `down`. `None` unless all of it lies within the edges.
    pub fn sampled(
        &self,
        (width, height): (usize, usize),
        first: Point,
        [across, down]: [Point; 2],
    ) -> Option<Grid> {
        let start = self.index_of(first).filter(|_| width > 0 && height > 0)?;
        Grid::checked_area(width, height).ok()?;
        self.index_of(first + across * (width as i64 - 1) + down * (height as i64 - 1))?;
        let strides = [across, down].map(|step| (step.y * self.width as i64 + step.x) as isize);
        let store = match &self.store {
            Store::Bytes(bytes) => Store::Bytes(sampled(bytes, (width, height), start, strides)),
            Store::Words(words) => Store::Words(sampled(words, (width, height), start, strides)),
            _ => return None,
        };
        Some(Grid::bounded(self.cell_type, width, height, store).with_hex(self.is_hex))
    }

    /// Moves every cell and hole of what [`Grid::sampled`] gave by less than its size, round its edges.
    pub fn roll(&mut self, east: usize, south: usize) {
        fn roll<T>(cells: &mut [T], width: usize, east: usize, south: usize) {
            cells.rotate_right(south * width);
            cells.chunks_mut(width).for_each(|row| row.rotate_right(east));
        }
        match &mut self.store {
            Store::Bytes(bytes) => roll(bytes, self.width, east, south),
            Store::Words(words) => roll(words, self.width, east, south),
            _ => unreachable!("a sample is stored row by row"),
        }
    }

    /// Writes the cells of `shape`, but not its holes, from `corner` on. Gives `false`, with nothing
    /// changed, unless they all lie on cells within the edges.
    pub fn stamp(&mut self, shape: &Grid, corner: Point) -> bool {
        self.lay(shape, corner, false)
    }

    /// Copies the cells and holes within the bounds of `part`, which must fit, to `corner` onwards.
    pub fn paste(&mut self, part: &Grid, corner: Point) {
        if !self.lay(part, corner, true) {
            let bounds = part.bounds();
            for p in bounds.points() {
                pace(2);
                self.set(corner + (p - bounds.min), part.get(p));
            }
        }
    }

    fn lay(&mut self, part: &Grid, corner: Point, with_holes: bool) -> bool {
        let Some(start) = self.index_of(corner).filter(|_| part.width > 0 && part.height > 0)
        else {
            return false;
        };
        if self
            .index_of(corner + Point::new(part.width as i64 - 1, part.height as i64 - 1))
            .is_none()
        {
            return false;
        }
        let laying = Laying { start, stride: self.width, width: part.width, with_holes };
        match (&mut self.store, &part.store) {
            (Store::Bytes(to), Store::Bytes(from)) => laying.make(to, from, |it| it, BYTE_HOLE),
            (Store::Words(to), Store::Bytes(from)) => laying.make(to, from, widen, HOLE),
            (Store::Words(to), Store::Words(from)) => laying.make(to, from, |it| it, HOLE),
            _ => false,
        }
    }
}

fn sampled<T: Copy>(
    cells: &[T],
    (width, height): (usize, usize),
    start: usize,
    [across, down]: [isize; 2],
) -> Vec<T> {
    pace(width * height * size_of::<T>());
    let mut sampled = Vec::with_capacity(width * height);
    for row in (0..height as isize).map(|y| start.wrapping_add_signed(y * down)) {
        match across {
            1 => sampled.extend_from_slice(&cells[row..row + width]),
            _ => sampled
                .extend((0..width as isize).map(|x| cells[row.wrapping_add_signed(x * across)])),
        }
    }
    sampled
}

/// Where the rows of a part go: the index of the first cell, and from one row to the next.
struct Laying {
    start: usize,
    stride: usize,
    width: usize,
    with_holes: bool,
}

impl Laying {
    fn make<T: Copy + Eq, F: Copy>(
        &self,
        to: &mut [T],
        from: &[F],
        stored: impl Fn(F) -> T,
        hole: T,
    ) -> bool {
        pace(from.len());
        let (to, rows) = (&mut to[self.start..], || from.chunks(self.width));
        let misses = |(to, row): (&[T], &[F])| {
            to.iter()
                .zip(row)
                .fold(false, |any, (&old, &new)| any | (old == hole) & (stored(new) != hole))
        };
        if !self.with_holes && to.chunks(self.stride).zip(rows()).any(misses) {
            return false;
        }
        for (to, row) in to.chunks_mut(self.stride).zip(rows()) {
            for (old, new) in to.iter_mut().zip(row.iter().map(|&it| stored(it))) {
                *old = if self.with_holes || new != hole { new } else { *old };
            }
        }
        true
    }
}
