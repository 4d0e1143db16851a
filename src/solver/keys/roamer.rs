//! A *roamer* is the only moving piece on a large board, as in a maze. It visits each cell so
//! seldom that a trace about one cell would never be reused. So its moves are grounded by the
//! *terrain* around it (the cell values at small offsets), and hold wherever that terrain recurs.

use super::capacity::{Misfit, OFF_THE_BOARD};
use super::layout::{BitField, Region, bits_for};
use crate::ir::KindId;
use crate::world::{Bounds, HOLE, Point, Position, Topology};

/// How far from itself the piece can look, and how far off the board it can stand.
const REACH: i64 = 2;
const MARGIN: i64 = 2 * REACH;
const MOST_BITS: u32 = 28;

/// The terrain of a cell whose exact place matters: it is written, has another piece, or is too far
/// off the board.
const PARTICULAR: u8 = 0;
const OFF: u8 = 1;

pub(crate) struct Roamer {
    pub kind: KindId,
    /// Holds an index into `terrain`.
    pub field: BitField,
    /// Where the piece can stand.
    bounds: Bounds,
    width: i64,
    /// The terrain of each cell, row by row, with a margin around the board.
    terrain: Vec<u8>,
    /// The cell value of each terrain.
    values: Vec<i64>,
}

impl Roamer {
    pub fn new(
        kind: KindId,
        start: &Position,
        written: &Region,
        allot: impl FnOnce(u32) -> BitField,
    ) -> Option<Roamer> {
        let board = &*start.board;
        let width = board.width() as i64 + 2 * MARGIN;
        let area = width as usize * (board.height() + 2 * MARGIN as usize);
        if board.topology() != Topology::Edges || bits_for(area) > MOST_BITS {
            return None;
        }
        let reach = Point::new(REACH, REACH);
        let bounds = Bounds { min: -reach, max: board.bounds().max + reach };
        let (mut terrain, mut values) = (vec![PARTICULAR; area], vec![HOLE, HOLE]);
        // The terrain last given to a value with this low byte, which is nearly always the one.
        let mut guesses = [OFF; 256];
        for p in bounds.points() {
            let cell = board.get(p);
            let guess = &mut guesses[cell as u8 as usize];
            if values[*guess as usize] != cell {
                let known = values.iter().rposition(|&value| value == cell);
                *guess = u8::try_from(known.unwrap_or(values.len())).ok()?;
                values.extend(known.is_none().then_some(cell));
            }
            terrain[index(p, width)] = *guess;
        }
        let others = start.pieces.iter().enumerate().filter(|&(other, _)| other != kind.0);
        let stood_on = others.flat_map(|(_, pieces)| pieces.slots().map(|slot| pieces.pos(slot)));
        for p in stood_on.chain(written.places.values.iter().copied()) {
            if bounds.contains(p) {
                terrain[index(p, width)] = PARTICULAR;
            }
        }
        Some(Roamer { kind, field: allot(bits_for(area)), bounds, width, terrain, values })
    }

    pub fn encode(&self, p: Point) -> Result<usize, Misfit> {
        self.bounds.contains(p).then(|| index(p, self.width)).ok_or(Misfit::Always(OFF_THE_BOARD))
    }

    pub fn decode(&self, code: usize) -> Point {
        Point::new(code as i64 % self.width - MARGIN, code as i64 / self.width - MARGIN)
    }

    /// What a step of `offset` adds to the code, if that is within reach.
    pub fn stride(&self, offset: Point) -> Option<i32> {
        let reach = -REACH..=REACH;
        (reach.contains(&offset.x) && reach.contains(&offset.y))
            .then(|| (offset.y * self.width + offset.x) as i32)
    }

    #[inline]
    pub fn terrain(&self, state: &[u64], stride: i32) -> usize {
        self.terrain[self.field.get(state).wrapping_add_signed(stride as isize)].into()
    }

    pub fn terrains(&self) -> usize {
        self.values.len()
    }

    /// The cell value of a terrain, unless that is [`PARTICULAR`].
    pub fn value_of(&self, terrain: usize) -> Option<i64> {
        (terrain != usize::from(PARTICULAR)).then(|| self.values[terrain])
    }
}

fn index(p: Point, width: i64) -> usize {
    ((p.y + MARGIN) * width + p.x + MARGIN) as usize
}
