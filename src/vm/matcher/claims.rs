//! What the matches taken so far have claimed.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::names::InHand;
use super::{ArmCode, Matching, Purpose, Put};
use crate::ir::KindId;
use crate::world::{Grid, Point, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Cell(Point),
    Piece(KindId, u32),
}

/// What makes two matches of `score` the same: `here`, the way and the pieces.
type Spot = (Point, Point, SmallVec<[(KindId, u32); 2]>);

#[derive(Default)]
pub(super) struct Claims {
    is_any: bool,
    /// A bit for each cell of the board, then for each slot of each kind.
    banks: Vec<Vec<u64>>,
    /// The bank and index of each word that is not 0.
    used: Vec<(u32, u32)>,
    elsewhere: HashSet<Point>,
    spots: HashSet<Spot>,
}

impl Claims {
    #[inline]
    pub fn clear(&mut self) {
        if !std::mem::take(&mut self.is_any) {
            return;
        }
        self.used.drain(..).for_each(|(bank, word)| self.banks[bank as usize][word as usize] = 0);
        if !self.elsewhere.is_empty() || !self.spots.is_empty() {
            (self.elsewhere, self.spots) = Default::default();
        }
    }

    #[inline]
    fn bit(claim: Claim, board: &Grid) -> Result<(usize, usize), Point> {
        match claim {
            Claim::Cell(p) => board.index_of(p).map(|index| (0, index)).ok_or(p),
            Claim::Piece(kind, slot) => Ok((1 + kind.0, slot as usize)),
        }
    }

    #[inline(always)]
    pub fn contains(&self, claim: Claim, board: &Grid) -> bool {
        match Claims::bit(claim, board) {
            Ok((bank, bit)) => {
                let word = self.banks.get(bank).and_then(|bank| bank.get(bit / 64));
                word.is_some_and(|word| word >> (bit % 64) & 1 != 0)
            }
            Err(p) => self.elsewhere.contains(&p),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, claim: Claim, board: &Grid) {
        self.is_any = true;
        let (bank, bit) = match Claims::bit(claim, board) {
            Ok(bit) => bit,
            Err(p) => return self.insert_elsewhere(p),
        };
        if self.banks.get(bank).is_none_or(|bank| bank.len() <= bit / 64) {
            self.make_room(bank, bit);
        }
        let word = &mut self.banks[bank][bit / 64];
        if *word == 0 {
            self.used.push((bank as u32, (bit / 64) as u32));
        }
        *word |= 1 << (bit % 64);
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, p: Point) {
        self.elsewhere.insert(p);
    }

    #[cold]
    fn make_room(&mut self, bank: usize, bit: usize) {
        self.banks.resize_with(self.banks.len().max(bank + 1), Vec::new);
        self.banks[bank].resize(bit / 64 + 1, 0);
    }

    #[inline]
    pub fn add(&mut self, arm: &ArmCode, hand: InHand<'_>) {
        self.is_any = true;
        match (&arm.purpose, hand.world.board()) {
            (Purpose::Rule { .. }, board) => hand.needs(arm, |need| self.insert(need, board)),
            (Purpose::Score { contested: true }, board) => match hand.spot() {
                Ok(claim) => self.insert(claim, board),
                Err(spot) => _ = self.spots.insert(spot),
            },
            _ => {}
        }
    }
}

impl Matching {
    #[inline]
    pub(super) fn is_dropped(&self, arm: &ArmCode, world: &World) -> bool {
        let (claims, board) = (&self.claims, world.board());
        match &arm.purpose {
            _ if !claims.is_any => false,
            Purpose::Rule { .. } => {
                let mut is_claimed = false;
                self.in_hand(world).needs(arm, |need| is_claimed |= claims.contains(need, board));
                is_claimed
            }
            Purpose::Score { contested: true } => match self.in_hand(world).spot() {
                Ok(claim) => claims.contains(claim, board),
                Err(spot) => claims.spots.contains(&spot),
            },
            _ => false,
        }
    }
}

impl InHand<'_> {
    /// Its pieces and the cells where the replacement is not `_`; if that is nothing, `here`.
    #[inline]
    pub fn needs(self, arm: &ArmCode, mut visit: impl FnMut(Claim)) {
        let mut is_any = false;
        let mut need = |claim| {
            is_any = true;
            visit(claim);
        };
        self.for_each_piece(|kind, slot| need(Claim::Piece(kind, slot)));
        self.for_each_output(arm, |_, first, length| {
            (0..length as i64).for_each(|i| need(Claim::Cell(self.place(first + Point::EAST * i))));
        });
        if !is_any {
            visit(Claim::Cell(self.found.here));
        }
    }

    /// Gives each item of the replacement its first step and its number of cells.
    #[inline]
    pub fn for_each_output(self, arm: &ArmCode, mut visit: impl FnMut(Put, Point, usize)) {
        let mut shift = Point::ZERO;
        for output in arm.outputs() {
            let (length, is_run) = match output.put {
                Put::CellsOf(element) | Put::PiecesOf(element, _) => {
                    (self.length(element), self.shape.elements[element].run.is_some())
                }
                Put::Text(_) => (self.shape.cells, false),
                _ => (1, false),
            };
            visit(output.put, output.step + shift, length);
            shift.x += if is_run { length as i64 } else { 0 };
        }
    }

    /// The commonest spots are a claim each, which needs no hashing.
    fn spot(self) -> Result<Claim, Spot> {
        let (here, way, mut pieces) = (self.found.here, self.found.way, SmallVec::new());
        self.for_each_piece(|kind, slot| pieces.push((kind, slot)));
        pieces.sort_unstable();
        match (way, &pieces[..]) {
            (Point::EAST, []) => Ok(Claim::Cell(here)),
            (Point::EAST, &[(kind, slot)]) if self.world.pieces(kind).pos(slot) == here => {
                Ok(Claim::Piece(kind, slot))
            }
            _ => Err((here, way, pieces)),
        }
    }
}
