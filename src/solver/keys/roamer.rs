//! A *roamer* is the only moving piece on a large board, as in a maze. It visits each cell so
//! seldom that a trace about one cell would never be reused. So its moves are grounded by the
//! *terrain* around it (the cell values at small offsets), and hold wherever that terrain recurs.
//!
//! Where cells have many values, as on a map of digits, a run of them seldom recurs. There a move asks
//! only for its *footing* (is that cell on the board?), and pays a cell's value as a *toll*, unseen.

use super::capacity::{Misfit, OFF_THE_BOARD};
use super::layout::{BitField, Region, bits_for};
use crate::ir::KindId;
use crate::world::{Bounds, HOLE, Point, Position, Topology};

/// How far from itself the piece can look, and how far off the board it can stand: at first, and
/// once a move has looked further.
const NEAR: i64 = 2;
const FAR: i64 = 16;
/// With more cell values than this, the terrain is varied.
const FEW_VALUES: usize = 4;
const MOST_BITS: u32 = 28;

/// The terrain of a cell whose exact place matters: it is written, has another piece, or is too far
/// off the board.
const PARTICULAR: u8 = 0;
const OFF: u8 = 1;
/// The footing of every other terrain.
const ON: u8 = 2;

pub(crate) struct Roamer {
    pub kind: KindId,
    /// Holds an index into `terrain`.
    pub field: BitField,
    /// Where the piece can stand.
    bounds: Bounds,
    reach: i64,
    width: i64,
    /// The terrain of each cell, row by row, with a margin around the board.
    terrain: Vec<u8>,
    /// The cell value of each terrain.
    values: Vec<i64>,
}

impl Roamer {
    /// No toll is higher, so that their sum cannot overflow.
    pub const MOST_TOLL: i64 = 1 << 32;
    pub const FOOTINGS: usize = 3;

    pub fn new(
        kind: KindId,
        start: &Position,
        written: &Region,
        looks_far: bool,
        allot: impl FnOnce(u32) -> BitField,
    ) -> Option<Roamer> {
        let board = &*start.board;
        let reach = if looks_far { FAR } else { NEAR };
        let width = board.width() as i64 + 4 * reach;
        let area = width as usize * (board.height() + 4 * reach as usize);
        if board.topology() != Topology::Edges || bits_for(area) > MOST_BITS {
            return None;
        }
        let corner = Point::new(reach, reach);
        let bounds = Bounds { min: -corner, max: board.bounds().max + corner };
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
            terrain[index(p, width, reach)] = *guess;
        }
        let others = start.pieces.iter().enumerate().filter(|&(other, _)| other != kind.0);
        let stood_on = others.flat_map(|(_, pieces)| pieces.slots().map(|slot| pieces.pos(slot)));
        for p in stood_on.chain(written.places.values.iter().copied()) {
            if bounds.contains(p) {
                terrain[index(p, width, reach)] = PARTICULAR;
            }
        }
        Some(Roamer { kind, field: allot(bits_for(area)), bounds, reach, width, terrain, values })
    }

    pub fn encode(&self, p: Point) -> Result<usize, Misfit> {
        self.bounds
            .contains(p)
            .then(|| index(p, self.width, self.reach))
            .ok_or(Misfit::Always(OFF_THE_BOARD))
    }

    pub fn decode(&self, code: usize) -> Point {
        let margin = 2 * self.reach;
        Point::new(code as i64 % self.width - margin, code as i64 / self.width - margin)
    }

    /// What a step of `offset` adds to the code, if that is within reach. It is a misfit if it could be.
    pub fn stride(&self, offset: Point) -> Result<Option<i32>, Misfit> {
        let is_within =
            |reach: i64| [offset.x, offset.y].iter().all(|it| (-reach..=reach).contains(it));
        if is_within(self.reach) {
            return Ok(Some((offset.y * self.width + offset.x) as i32));
        }
        if is_within(FAR) { Err(Misfit::Reach) } else { Ok(None) }
    }

    #[inline]
    pub fn terrain(&self, state: &[u64], stride: i32) -> usize {
        self.terrain[self.field.get(state).wrapping_add_signed(stride as isize)].into()
    }

    #[inline]
    pub fn footing(&self, state: &[u64], stride: i32) -> usize {
        self.terrain(state, stride).min(ON.into())
    }

    /// The value of a cell whose footing is known to be on the board.
    #[inline]
    pub fn toll(&self, state: &[u64], stride: i32) -> i64 {
        self.values[self.terrain(state, stride)]
    }

    pub fn is_varied(&self) -> bool {
        self.values[ON.into()..].len() > FEW_VALUES
    }

    pub fn takes_tolls(&self) -> bool {
        let is_toll = |value| (0..=Roamer::MOST_TOLL).contains(value);
        self.is_varied() && self.values[ON.into()..].iter().all(is_toll)
    }

    pub fn terrains(&self) -> usize {
        self.values.len()
    }

    /// The cell value of a terrain, unless that is [`PARTICULAR`]. A footing stands for the first
    /// terrain that has it.
    pub fn value_of(&self, terrain: usize) -> Option<i64> {
        (terrain != usize::from(PARTICULAR)).then(|| self.values[terrain])
    }
}

/// The margin is twice the reach, since the piece may stand off the board and look further.
fn index(p: Point, width: i64, reach: i64) -> usize {
    ((p.y + 2 * reach) * width + p.x + 2 * reach) as usize
}
