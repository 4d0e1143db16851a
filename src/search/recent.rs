//! A transposition table: some of the states that dives have gone through under the present bound.
//! A second way to one of them, if it is no cheaper, would only repeat that work.

use super::is_same;
use super::store::mix;

/// Small enough for a CPU's cache.
const WORDS: usize = 1 << 19;
const MOST_WIDTH: usize = 30;

#[derive(Default)]
pub(super) struct Recent {
    /// Each entry is a state's words, the bound, and what was paid to get there.
    entries: Vec<u64>,
    /// Of the dives in hand. A state is noted only under a bound above 0, so no empty entry fits.
    bound: i64,
    /// The least total beyond the bound that any of them has met.
    least_excess: u64,
}

impl Recent {
    /// Whether it takes the states of a search with this width.
    pub fn serves(width: Option<usize>) -> bool {
        width.is_some_and(|width| width <= MOST_WIDTH)
    }

    pub fn begin(&mut self, bound: i64) {
        if self.entries.is_empty() {
            self.entries = vec![0; WORDS];
        } else if bound == self.bound {
            return;
        }
        (self.bound, self.least_excess) = (bound, u64::MAX);
    }

    /// Reads the entries of those states that will be looked up, so that the waits for memory overlap.
    #[inline(always)]
    pub fn prepare<'s>(&self, states: impl Iterator<Item = (&'s [u64], bool)>) {
        let word = |(state, is_wanted)| self.entries[entry_of(state) * usize::from(is_wanted)];
        std::hint::black_box(states.map(word).fold(0, |all, word| all | word));
    }

    /// Notes the state, unless it has been gone through as cheaply.
    #[inline(always)]
    pub fn is_repeat(&mut self, state: &[u64], paid: i64) -> bool {
        let (width, marks) = (state.len(), [self.bound as u64, paid as u64]);
        let entry = &mut self.entries[entry_of(state)..][..width + 2];
        let (held, held_marks) = entry.split_at_mut(width);
        if is_same(held, state) && held_marks[0] == marks[0] && held_marks[1] <= marks[1] {
            return true;
        }
        held.copy_from_slice(state);
        held_marks.copy_from_slice(&marks);
        false
    }

    /// Takes the least excess of a dive, and gives that of all so far. A dive that has skipped a
    /// repeat must wait with this: the other way there may later be dropped for its own.
    pub fn end(&mut self, least_excess: u64) -> u64 {
        self.least_excess = self.least_excess.min(least_excess);
        self.least_excess
    }
}

/// The word at which a state's entry begins.
#[inline(always)]
fn entry_of(state: &[u64]) -> usize {
    let size = state.len() + 2;
    (((mix(state) >> 32) * (WORDS / size) as u64) >> 32) as usize * size
}
