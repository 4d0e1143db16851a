//! What the matches taken so far have claimed.

use hashbrown::HashSet;

use super::{ArmCode, Purpose, Ways};
use crate::pattern::{Claim, Match, ScoreKey};
use crate::world::{Grid, Point, World};

#[derive(Default)]
pub(super) struct Claims {
    is_any: bool,
    /// A bit for each cell of the board, then for each slot of each kind.
    banks: Vec<Vec<u64>>,
    /// The bank and index of each word that is not 0.
    used: Vec<(u32, u32)>,
    elsewhere: HashSet<Point>,
    scored: HashSet<ScoreKey>,
    /// The claims of the `score` arm in hand, if it may list a direction twice. They hold only
    /// against later arms.
    deferred: Vec<Result<Claim, ScoreKey>>,
}

impl Claims {
    #[inline]
    pub fn clear(&mut self) {
        if !std::mem::take(&mut self.is_any) {
            return;
        }
        self.deferred.clear();
        self.used.drain(..).for_each(|(bank, word)| self.banks[bank as usize][word as usize] = 0);
        if !self.elsewhere.is_empty() || !self.scored.is_empty() {
            // Clearing costs what there is room for.
            self.elsewhere.shrink_to(self.elsewhere.len() * 16);
            self.elsewhere.clear();
            self.scored = HashSet::new();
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

    /// Whether a match needs something that is claimed.
    #[inline]
    pub fn drop_out(&self, arm: &ArmCode, hand: Match, world: &World) -> bool {
        match (arm.purpose, world.board()) {
            _ if !self.is_any => false,
            (Purpose::Rule { .. }, board) => {
                let mut is_claimed = false;
                hand.needs(&arm.writes, |need| is_claimed |= self.contains(need, board));
                is_claimed
            }
            (Purpose::Score { contested: true }, board) => match score_claim(hand, world) {
                Ok(claim) => self.contains(claim, board),
                Err(key) => self.scored.contains(&key),
            },
            _ => false,
        }
    }

    #[inline]
    pub fn add(&mut self, arm: &ArmCode, hand: Match, world: &World) {
        self.is_any = true;
        match (arm.purpose, world.board()) {
            (Purpose::Rule { .. }, board) => {
                hand.needs(&arm.writes, |need| self.insert(need, board))
            }
            (Purpose::Score { contested: true }, board) => match &arm.ways {
                Ways::Known(ways) if ways.len() == 1 => self.score(score_claim(hand, world), board),
                _ => self.deferred.push(score_claim(hand, world)),
            },
            _ => {}
        }
    }

    #[inline]
    pub fn begin_arm(&mut self, board: &Grid) {
        while let Some(claim) = self.deferred.pop() {
            self.score(claim, board);
        }
    }

    #[inline]
    fn score(&mut self, claim: Result<Claim, ScoreKey>, board: &Grid) {
        match claim {
            Ok(claim) => self.insert(claim, board),
            Err(key) => _ = self.scored.insert(key),
        }
    }
}

/// The commonest keys of a `score` are a claim each, which needs no hashing.
fn score_claim(hand: Match, world: &World) -> Result<Claim, ScoreKey> {
    let key = hand.score_key();
    match (hand.way, &key.2[..]) {
        (Point::EAST, []) => Ok(Claim::Cell(hand.here)),
        (Point::EAST, &[(kind, slot)]) if world.pieces(kind).pos(slot) == hand.here => {
            Ok(Claim::Piece(kind, slot))
        }
        _ => Err(key),
    }
}
