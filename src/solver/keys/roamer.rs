//! A *roamer* is the only moving piece on a large board, as in a maze, or a `var` that holds a place
//! on it. It visits each cell so seldom that a trace about one cell would never be reused. So its
//! moves are grounded by the *terrain* around it (the cell values at small offsets), and hold
//! wherever that terrain recurs.
//!
//! Where cells have many values, as on a map of digits, a run of them seldom recurs. There a move asks
//! only for its *footing* (is that cell on the board?), and pays a cell's value as a *toll*, unseen.

use super::capacity::Misfit;
use super::layout::{BitField, Region, Variable, bits_for};
use crate::ir::{Attribute, KindId};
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
    pub place: Variable,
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
        place: Variable,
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
        let is_other = |kind| place != Variable::Of(KindId(kind), Attribute::Pos);
        let others = start.pieces.iter().enumerate().filter(|&(kind, _)| is_other(kind));
        let stood_on = others.flat_map(|(_, pieces)| pieces.slots().map(|slot| pieces.pos(slot)));
        for p in stood_on.chain(written.places.values.iter().copied()) {
            if bounds.contains(p) {
                terrain[index(p, width, reach)] = PARTICULAR;
            }
        }
        Some(Roamer { place, field: allot(bits_for(area)), bounds, reach, width, terrain, values })
    }

    #[inline]
    pub fn encode(&self, p: Point) -> Result<usize, Misfit> {
        self.bounds.contains(p).then(|| index(p, self.width, self.reach)).ok_or(Misfit::Astray)
    }

    #[inline]
    pub fn decode(&self, code: usize) -> Point {
        let (code, width, margin) = (code as u32, self.width as u32, 2 * self.reach);
        Point::new(i64::from(code % width) - margin, i64::from(code / width) - margin)
    }

    pub fn is_piece(&self, kind: KindId) -> bool {
        self.place == Variable::Of(kind, Attribute::Pos)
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

    /// 0 for a particular terrain, 2 for one whose bit is set in `terrains`, and 1 for any other.
    #[inline]
    pub fn among(&self, state: &[u64], stride: i32, terrains: u64) -> usize {
        let terrain = self.terrain(state, stride);
        usize::from(terrain != usize::from(PARTICULAR)) + (terrains >> terrain & 1) as usize
    }

    /// A bit for each terrain that passes a test, if asking for the terrain itself would ask too much.
    pub fn passing(&self, passes: impl Fn(i64) -> bool) -> Option<u64> {
        let passing = (OFF.into()..self.terrains()).filter(|&terrain| passes(self.values[terrain]));
        (self.is_varied() && self.terrains() <= 64)
            .then(|| passing.map(|terrain| 1 << terrain).sum())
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
