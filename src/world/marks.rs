//! The program's `marks`, evaluated: what is drawn on and around the board, and changes nothing else.

use hashbrown::HashMap;

use super::{Bounds, Grid, HOLE, Point};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Marks {
    /// The board's, when the marks were read. `areas` and the margins count from their corner.
    pub bounds: Bounds,
    /// It has a hole wherever the board has one.
    pub areas: Option<Grid>,
    /// Likewise.
    pub cages: Option<Grid>,
    /// The `labels` that go in the corner of a cell.
    pub labels: HashMap<Point, String>,
    /// Those that go in its middle, since the cell is only ever shaded or not.
    pub clues: HashMap<Point, String>,
    /// By [`Side`], and then by row or column: the items that stand there. Empty for no such mark.
    pub margins: [Vec<Vec<String>>; 4],
    pub edges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

    /// True for the sides that have an entry for each row, and not for each column.
    pub fn is_by_row(self) -> bool {
        matches!(self, Side::Left | Side::Right)
    }
}

impl Default for Marks {
    fn default() -> Marks {
        let (cages, labels, clues, margins) = Default::default();
        Marks { bounds: Bounds::EMPTY, areas: None, cages, labels, clues, margins, edges: false }
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        !self.has_borders()
            && self.labels.is_empty()
            && self.clues.is_empty()
            && self.margins.iter().all(Vec::is_empty)
            && !self.edges
    }

    pub fn has_borders(&self) -> bool {
        self.areas.is_some() || self.cages.is_some()
    }

    /// Whether the marks still suit a board, which may have been replaced since they were read.
    pub fn suit(&self, board: &Grid) -> bool {
        let has_its_size = board.background().is_some() || board.bounds() == self.bounds;
        has_its_size && !(self.edges && board.is_hex())
    }

    /// What `areas` holds at `p`. Off the board that is [`HOLE`], which is no area.
    pub fn area(&self, p: Point) -> i64 {
        self.areas.as_ref().map_or(HOLE, |areas| areas.get(p - self.bounds.min))
    }

    /// Whether two cells are in different areas, or only one of them in any.
    pub fn parts(&self, one: Point, other: Point) -> bool {
        self.area(one) != self.area(other)
    }

    /// As [`Marks::area`], for `cages`.
    pub fn cage(&self, p: Point) -> i64 {
        self.cages.as_ref().map_or(HOLE, |cages| cages.get(p - self.bounds.min))
    }

    /// As [`Marks::parts`], for `cages`.
    pub fn fences(&self, one: Point, other: Point) -> bool {
        self.cage(one) != self.cage(other)
    }

    /// Whether the row or column with this number is drawn thin.
    pub fn is_thin(&self, at: i64) -> bool {
        self.edges && at % 2 == 0
    }

    /// Whether `p` is drawn as an edge or a corner, and not as a cell.
    pub fn is_edge(&self, p: Point) -> bool {
        self.is_thin(p.x) || self.is_thin(p.y)
    }

    /// Whether `p` is an edge or a corner with cells of different areas around it.
    pub fn is_border(&self, p: Point) -> bool {
        let (dx, dy) = (i64::from(self.is_thin(p.x)), i64::from(self.is_thin(p.y)));
        let others = [Point::new(-dx, dy), Point::new(dx, -dy), Point::new(-dx, -dy)];
        others.into_iter().any(|way| self.parts(p + Point::new(dx, dy), p + way))
    }

    /// The items on one side of the row or the column that `p` is in.
    pub fn beside(&self, side: Side, p: Point) -> &[String] {
        let Point { x, y } = p - self.bounds.min;
        let index = usize::try_from(if side.is_by_row() { y } else { x }).ok();
        index.and_then(|index| self.margins[side as usize].get(index)).map_or(&[], Vec::as_slice)
    }
}
