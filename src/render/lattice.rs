//! Where the cells of a board go on the page.
//!
//! Drawing works in *places*: columns and rows of the page, so that a box of them is a rectangle. A
//! square cell's place is its point. On a hex board each row lies half a cell further right than the
//! one above; as places, the odd rows stick out by half a cell and the even ones do not:
//!
//! ```text
//! cells   (0,0) (1,0)           places   (0,0) (1,0)
//!            (0,1) (1,1)                    (0,1) (1,1)
//!               (0,2) (1,2)                    (1,2) (2,2)
//! ```

use crate::world::{Bounds, Grid, HOLE, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lattice {
    Square,
    Hex,
}

impl Lattice {
    pub fn of(board: &Grid) -> Lattice {
        if board.is_hex() { Lattice::Hex } else { Lattice::Square }
    }

    #[inline]
    pub fn place(self, cell: Point) -> Point {
        cell + self.drift(cell.y)
    }

    pub fn cell(self, place: Point) -> Point {
        place - self.drift(place.y)
    }

    #[inline]
    fn drift(self, y: i64) -> Point {
        if self == Lattice::Hex { Point::new(y >> 1, 0) } else { Point::ZERO }
    }

    /// Whether the places of this row lie half a cell to the right.
    pub fn is_staggered(self, y: i64) -> bool {
        self == Lattice::Hex && y % 2 != 0
    }

    /// The steps to the cells that share a side with a cell, clockwise.
    pub fn sides(self) -> &'static [Point] {
        if self == Lattice::Hex { &Point::HEXAGONAL } else { &Point::ORTHOGONAL }
    }

    /// A cell or a step as it lies on the page, with `x` in half cells.
    pub fn in_halves(self, Point { x, y }: Point) -> Point {
        let x = 2 * i128::from(x) + if self == Lattice::Hex { y.into() } else { 0 };
        Point::new(x.clamp(i64::MIN.into(), i64::MAX.into()) as i64, y)
    }

    /// The box around the cells at these places.
    pub fn cells_around(self, places: Bounds) -> Bounds {
        let Bounds { min, max } = places;
        let x = |x: i64, y: i64| x.saturating_sub(self.drift(y).x);
        Bounds { min: Point::new(x(min.x, max.y), min.y), max: Point::new(x(max.x, min.y), max.y) }
    }
}

/// The value that is drawn for `cell`. A torus does not repeat beyond its edges.
pub(super) fn value_at(board: &Grid, cell: Point) -> i64 {
    if board.wrap(cell) == cell { board.get(cell) } else { HOLE }
}

/// As [`value_at`], for the places from `start` eastwards.
pub(super) fn read_places(board: &Grid, start: Point, values: &mut [i64]) {
    let start = Lattice::of(board).cell(start);
    if board.background().is_some() {
        return board.read_row(start, values);
    }
    values.fill(HOLE);
    let index =
        |x: usize| (x as i64).saturating_sub(start.x).clamp(0, values.len() as i64) as usize;
    let within = index(0)..index(board.width());
    if !within.is_empty() && (0..board.height() as i64).contains(&start.y) {
        board.read_row(Point::new(start.x.max(0), start.y), &mut values[within]);
    }
}
