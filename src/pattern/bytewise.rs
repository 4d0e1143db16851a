//! The tests of a pattern's fixed cells, laid out for a board of one size that is stored as bytes.

use super::shape::Shape;
use crate::kernels::ones;
use crate::world::{BYTE_HOLE, Bounds, Grid, HOLE, Point, widen};

pub(super) struct Bytewise {
    pub size: (usize, usize),
    /// Every place that watches one of these cells has all its own cells within the edges.
    pub inland: Bounds,
    tests: Vec<Test>,
}

struct Test {
    offset: Point,
    /// The same, in bytes.
    distance: isize,
    passes: [bool; 256],
    /// The byte that passes, if only one does.
    only: Option<u8>,
}

impl Bytewise {
    /// `offsets` are those of the fixed elements, and are among `watched`.
    pub fn new(shape: &Shape, offsets: &[Point], watched: &[Point], board: &Grid) -> Bytewise {
        let size @ (width, height) = (board.width(), board.height());
        let tests = shape.elements.iter().zip(offsets).map(|(element, &offset)| {
            let passes = std::array::from_fn(|byte| element.test.passes(widen(byte as u8)));
            let mut passing = (0..=u8::MAX).filter(|&byte| passes[usize::from(byte)]);
            let only = passing.next().filter(|_| passing.next().is_none());
            let distance = offset.y.wrapping_mul(width as i64).wrapping_add(offset.x) as isize;
            Test { offset, distance, passes, only }
        });
        let mut tests: Vec<_> = tests.collect();
        tests.sort_by_key(|test| test.only.is_none());
        let reach = watched.iter().map(|offset| offset.reach()).max().unwrap_or(0).min(1 << 40);
        let margin = Point::new(1, 1) * (2 * reach as i64);
        let max = Point::new(width as i64 - 1, height as i64 - 1) - margin;
        Bytewise { size, inland: Bounds { min: margin, max }, tests }
    }

    /// For a place that watches a cell inland.
    #[inline(always)]
    pub fn fit(&self, here: Point, bytes: &[u8]) -> bool {
        let index = here.y as usize * self.size.0 + here.x as usize;
        let mut fits = true;
        for test in &self.tests {
            fits &= test.passes[usize::from(bytes[index.wrapping_add_signed(test.distance)])];
            // Testing all of a short pattern costs less than guessing wrongly where it fails.
            if self.tests.len() > 3 && !fits {
                break;
            }
        }
        fits
    }

    /// Visits every place that fits. One element is tested on a whole row at a time, which needs no
    /// branches.
    pub fn search(&self, board: &Grid, bytes: &[u8], mut visit: impl FnMut(Point)) {
        let (width, height) = self.size;
        let mut fits = vec![0; width.next_multiple_of(8)];
        for y in 0..height as i64 {
            fits[..width].fill(1);
            if self.tests.iter().all(|test| test.sift(&mut fits[..width], y, board, bytes)) {
                for (at, &eight) in fits.as_chunks().0.iter().enumerate() {
                    let columns = ones(u64::from_le_bytes(eight)).map(|bit| at * 8 + bit / 8);
                    columns.for_each(|x| visit(Point::new(x as i64, y)));
                }
            }
        }
    }
}

impl Test {
    /// Clears the places of row `y` at which this fails, and gives whether any are left.
    fn sift(&self, fits: &mut [u8], y: i64, board: &Grid, bytes: &[u8]) -> bool {
        // The places from which the element lies between the left and right edges.
        let (offset, width) = (self.offset, fits.len() as i64);
        let start = offset.x.saturating_neg().clamp(0, width) as usize;
        let end = width.saturating_sub(offset.x).clamp(0, width) as usize;
        let first = board.wrap(Point::new(start as i64, y) + offset);
        let first = board.index_of(first).filter(|_| start < end);
        let within = first.map_or(0..0, |_| start..end);
        let row = fits[within.clone()].iter_mut().zip(&bytes[first.unwrap_or(0)..]);
        match self.only {
            Some(only) => row.for_each(|(fit, &byte)| *fit &= u8::from(byte == only)),
            None => row.for_each(|(fit, &byte)| *fit &= u8::from(self.passes[usize::from(byte)])),
        }
        for x in (0..within.start).chain(within.end..fits.len()) {
            let cell = board.get(Point::new(x as i64, y) + offset);
            let byte = if cell == HOLE { BYTE_HOLE } else { cell as u8 };
            fits[x] &= u8::from(self.passes[usize::from(byte)]);
        }
        fits.iter().fold(0, |any, fit| any | fit) != 0
    }
}
