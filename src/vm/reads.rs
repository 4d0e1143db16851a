//! Notes which cells are read, while something is tried out to learn what it depends on.

use crate::world::Point;

#[derive(Default)]
pub(super) struct Reads {
    /// How many tries are under way.
    pub depth: u32,
    cells: Vec<Point>,
    /// Whether the board was read in a way that may depend on any cell.
    pub everything: bool,
}

impl Reads {
    #[inline(always)]
    pub fn note(&mut self, cell: Point) {
        if self.depth > 0 {
            self.push(cell);
        }
    }

    #[cold]
    fn push(&mut self, cell: Point) {
        const MOST_NOTED: usize = 1 << 20;
        match self.cells.len() < MOST_NOTED {
            true => self.cells.push(cell),
            false => self.everything = true,
        }
    }

    #[inline]
    pub fn note_everything(&mut self) {
        self.everything = true;
    }

    /// Gives what [`Reads::end`] takes.
    pub fn begin(&mut self) -> usize {
        if self.depth == 0 {
            self.cells.clear();
            self.everything = false;
        }
        self.depth += 1;
        self.cells.len()
    }

    pub fn end(&mut self, first: usize) -> &[Point] {
        self.depth -= 1;
        &self.cells[first..]
    }
}
