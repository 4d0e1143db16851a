//! A transposition table for dives: the states lately gone down from, so that another way to one of
//! them need not search it again under the same bound. A newer state takes the slot of an older one.

use super::is_same;

/// Few enough to stay in the processor's cache.
const SLOT_BITS: u32 = 16;

/// Each slot is a word for the bound and the cost, and then a state. All states have one width.
#[derive(Default)]
pub(super) struct Recent(Vec<u64>);

impl Recent {
    /// Notes a visit, unless the state has had one under this bound at no higher cost.
    #[inline(always)]
    pub fn is_repeat(&mut self, state: &[u64], paid: i64, bound: i64) -> bool {
        if bound >= i32::MAX.into() {
            return false;
        }
        let width = 1 + state.len();
        if self.0.is_empty() {
            self.0 = vec![0; width << SLOT_BITS];
        }
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let index = (state.iter().fold(0, mix) >> (64 - SLOT_BITS)) as usize;
        let (visit, held) = self.0[index * width..][..width].split_at_mut(1);
        let free = (bound as u64 + 1) << 32;
        if is_same(held, state) && (free..=free + paid as u64).contains(&visit[0]) {
            return true;
        }
        visit[0] = free + paid as u64;
        held.copy_from_slice(state);
        false
    }
}
