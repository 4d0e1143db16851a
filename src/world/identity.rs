//! Keeps track of which piece is which when a loop skips the rounds of a cycle.
//!
//! A position is equal to itself with two like pieces swapped, so a cycle may permute pieces. A
//! local that refers to one of them would notice, so skipping has to apply that permutation too.

use hashbrown::HashMap;

use super::{Change, Piece, Pieces, Position, World};
use crate::ir::KindId;

/// The permutation that one cycle makes of a kind's pieces: the piece in each key's slot ends up
/// with the state that the piece in the value's slot began with.
pub(crate) struct Exchange(HashMap<u32, u32>);

impl Pieces {
    /// How many pieces are older than this one, unless it is gone.
    pub fn seniority(&self, piece: Piece) -> Option<usize> {
        self.holds(piece).then(|| self.count_up_to(piece.stamp) - 1)
    }

    /// Whether age may have decided the order of two of these since they were `earlier`.
    pub fn have_tied_since(&self, earlier: &Pieces) -> bool {
        self.ties != earlier.ties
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
        if self.stamps != earlier.stamps || self.have_tied_since(earlier) {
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
    /// Applies a permutation `times` times, by rotating each of its rings.
    pub fn exchange(&mut self, kind: KindId, Exchange(mut next): Exchange, times: u64) {
        while let Some(&first) = next.keys().next() {
            let follow = |slot: &u32| next.remove(slot).filter(|&next| next != first);
            let ring: Vec<_> = std::iter::successors(Some(first), follow).collect();
            let mut states: Vec<_> =
                ring.iter().map(|&slot| self.pieces(kind).state(slot)).collect();
            states.rotate_left((times % ring.len() as u64) as usize);
            for (slot, state) in ring.into_iter().zip(states) {
                self.set_state(kind, slot, &state);
            }
        }
    }

    /// The stamp of the newest piece so far.
    pub fn last_stamp(&self) -> u32 {
        self.last_stamp
    }

    /// A separate world at an earlier position. Pieces spawned there are newer than all here.
    pub fn fork(&self, position: Position, paid: u64) -> World {
        World { last_stamp: self.last_stamp, paid, ..World::new(position) }
    }

    /// Replaces the pieces by those of a fork at an equal position, with their slots and stamps.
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

    /// The new pieces must equal the old, since the fingerprint is not updated.
    pub(super) fn swap_pieces(&mut self, kind: KindId, pieces: Pieces) -> Pieces {
        self.occupancy[kind.0] = None;
        let ours = &mut self.position.pieces[kind.0];
        pieces.ties.set(ours.ties.get() + 1);
        std::mem::replace(ours, pieces)
    }
}
