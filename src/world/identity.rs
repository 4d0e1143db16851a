//! Which piece is which. Two positions are equal if their pieces hold the same, but a local may
//! hold one of them, so skipping rounds has to bring each piece to where it would have got.

use hashbrown::HashMap;

use super::{Change, Piece, Pieces, Position, World};
use crate::ir::KindId;

/// What a cycle of rounds does to the pieces of a kind: the piece in each of these slots comes to
/// hold what the piece in another held.
pub(crate) struct Exchange(HashMap<u32, u32>);

impl Pieces {
    /// How many pieces are older than this one, unless it is gone.
    pub fn seniority(&self, piece: Piece) -> Option<usize> {
        self.holds(piece).then(|| self.count_up_to(piece.stamp) - 1)
    }

    fn count_up_to(&self, stamp: u32) -> usize {
        self.slots().filter(|&slot| self.stamps[slot as usize] <= stamp).count()
    }

    fn slots_by_age(&self) -> Vec<u32> {
        let mut slots: Vec<_> = self.slots().collect();
        slots.sort_unstable_by_key(|&slot| self.stamps[slot as usize]);
        slots
    }

    /// How these have changed places since they were `earlier`, which they equal, if every further
    /// cycle is sure to do the same. Locals outside the cycle hold no piece newer than `last_held`.
    pub fn exchange_since(&self, earlier: &Pieces, last_held: u32) -> Option<Exchange> {
        let is_same = |(now, then)| self.holding(now) == earlier.holding(then);
        if self.count_up_to(last_held) == earlier.count_up_to(last_held)
            && self.slots_by_age().into_iter().zip(earlier.slots_by_age()).all(is_same)
        {
            return Some(Exchange(HashMap::new()));
        }
        // If age has decided anything, the next cycle may go otherwise.
        if self.stamps != earlier.stamps || self.ties != earlier.ties {
            return None;
        }
        let mut now: Vec<_> = self.slots().filter(|&slot| !is_same((slot, slot))).collect();
        let mut then = now.clone();
        now.sort_by_key(|&slot| self.holding(slot));
        then.sort_by_key(|&slot| earlier.holding(slot));
        Some(Exchange(now.into_iter().zip(then).collect()))
    }
}

impl World {
    /// Makes an exchange so many times over.
    pub fn exchange(&mut self, kind: KindId, Exchange(mut next): Exchange, times: u64) {
        while let Some(&first) = next.keys().next() {
            let follow = |slot: &u32| next.remove(slot).filter(|&next| next != first);
            let ring: Vec<_> = std::iter::successors(Some(first), follow).collect();
            let mut states: Vec<_> =
                ring.iter().map(|&slot| self.pieces(kind).state(slot)).collect();
            states.rotate_left((times % ring.len() as u64) as usize);
            ring.into_iter()
                .zip(states)
                .for_each(|(slot, state)| self.set_state(kind, slot, &state));
        }
    }

    /// The stamp of the newest piece so far.
    pub fn last_stamp(&self) -> u32 {
        self.last_stamp
    }

    /// A world of its own for an earlier position, whose new pieces are newer than all of ours.
    pub fn fork(&self, position: Position) -> World {
        World { last_stamp: self.last_stamp, ..World::new(position) }
    }

    /// Takes over the very pieces of a fork whose position is equal.
    pub fn adopt_pieces(&mut self, fork: World) {
        self.last_stamp = self.last_stamp.max(fork.last_stamp);
        for (kind, theirs) in (0..).map(KindId).zip(fork.position.pieces) {
            let ours = self.pieces(kind);
            if ours.stamps != theirs.stamps
                || ours.slots().any(|it| ours.holding(it) != theirs.holding(it))
            {
                let old = Box::new(self.swap_pieces(kind, theirs));
                self.journal.record(|| Change::Pieces { kind, old });
            }
        }
    }

    /// For pieces that are equal, so that the fingerprint stands.
    pub(super) fn swap_pieces(&mut self, kind: KindId, pieces: Pieces) -> Pieces {
        self.occupancy[kind.0] = None;
        let ours = &mut self.position.pieces[kind.0];
        pieces.ties.set(ours.ties.get() + 1);
        std::mem::replace(ours, pieces)
    }
}
