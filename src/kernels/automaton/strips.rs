//! Cells as bit planes, in upright strips one word wide: the columns of a board, or the tiles of
//! a plane. Bit `x` of a word is the cell `x` places from the strip's west side.

use super::{Corners, LiveCell};
use crate::kernels::ones;

/// The cells in a word, and so the width of a strip.
pub(super) const WORD: usize = 64;

/// How many bit planes hold `states` states.
pub(super) fn depth_for(states: usize) -> usize {
    states.max(2).next_power_of_two().ilog2() as usize
}

/// A word with its lowest `count` bits set, for a `count` from 0 to 64.
#[inline(always)]
pub(super) fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr((WORD - count) as u32)
}

/// The word that 64 cells of `state` have in `plane`.
#[inline(always)]
pub(super) fn spread(state: u8, plane: usize) -> u64 {
    u64::from(state >> plane & 1).wrapping_neg()
}

/// The lowest bit of each byte.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Puts each of eight bits at the bottom of a byte of its own.
fn bits_to_bytes(bits: u8) -> u64 {
    let picked = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    (picked + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// Gathers the lowest bits of eight bytes.
fn bytes_to_bits(bytes: u64) -> u8 {
    ((bytes & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Strips of one height. Each lies in one piece, plane after plane, so a thread can own it.
#[derive(Clone, Debug, Default)]
pub(super) struct Strips {
    pub words: Vec<u64>,
    /// The words from the start of one plane of a strip to the start of the next.
    pub pitch: usize,
    pub depth: usize,
}

impl Strips {
    pub fn new(count: usize, pitch: usize, depth: usize) -> Self {
        Strips { words: vec![0; count * pitch * depth], pitch, depth }
    }

    /// The words in one strip.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.pitch * self.depth
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.size()
    }

    pub fn push_empty(&mut self) {
        self.words.resize(self.words.len() + self.size(), 0);
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[strip * self.size()..][..self.size()]
    }

    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        let size = self.size();
        &mut self.words[strip * size..][..size]
    }

    /// Adds planes until there are `depth`.
    #[cold]
    pub fn deepen(&mut self, depth: usize) {
        if depth > self.depth {
            let mut deeper = Strips::new(self.len(), self.pitch, depth);
            for strip in 0..self.len() {
                deeper.strip_mut(strip)[..self.size()].copy_from_slice(self.strip(strip));
            }
            *self = deeper;
        }
    }

    /// The word of each plane in one row of a strip.
    #[inline]
    fn row(&self, strip: usize, row: usize) -> impl Iterator<Item = u64> {
        let start = strip * self.size() + row;
        (0..self.depth).map(move |plane| self.words[start + plane * self.pitch])
    }

    #[inline]
    pub fn get(&self, strip: usize, row: usize, bit: usize) -> u8 {
        let planes = self.row(strip, row).enumerate();
        planes.fold(0, |state, (plane, word)| state | ((word >> bit & 1) as u8) << plane)
    }

    /// Gives `state` to the cells of one row that `mask` picks.
    #[inline]
    pub fn paint(&mut self, strip: usize, row: usize, mask: u64, state: u8) {
        if usize::from(state) >> self.depth != 0 {
            self.deepen(depth_for(usize::from(state) + 1));
        }
        let start = strip * self.size() + row;
        for plane in 0..self.depth {
            let word = &mut self.words[start + plane * self.pitch];
            *word = *word & !mask | spread(state, plane) & mask;
        }
    }

    /// Reads cells of one row, from `bit` on.
    pub fn read(&self, strip: usize, row: usize, bit: usize, out: &mut [u8]) {
        let mut eights = [0; WORD / 8];
        for (plane, word) in self.row(strip, row).enumerate() {
            for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
                *eight |= bits_to_bytes(bits) << plane;
            }
        }
        out.copy_from_slice(&eights.map(u64::to_le_bytes).as_flattened()[bit..][..out.len()]);
    }

    /// Writes all the cells of one row.
    pub fn write(&mut self, strip: usize, row: usize, states: &[u8; WORD]) {
        let (start, eights) = (strip * self.size() + row, states.as_chunks::<8>().0);
        for plane in 0..self.depth {
            let bits = |at: usize| bytes_to_bits(u64::from_le_bytes(eights[at]) >> plane);
            self.words[start + plane * self.pitch] = u64::from_le_bytes(std::array::from_fn(bits));
        }
    }

    /// The cells of one row that are not state 0.
    #[inline]
    pub fn live(&self, strip: usize, row: usize) -> u64 {
        self.row(strip, row).fold(0, |live, word| live | word)
    }

    /// How many cells hold `state`, which is not 0.
    pub fn count(&self, state: u8) -> u64 {
        if usize::from(state) >> self.depth != 0 {
            return 0;
        }
        self.count_picked(|strip, row| self.holding(strip, row, state))
    }

    /// The cells of one row that hold `state`, which the planes have room for.
    #[inline]
    pub fn holding(&self, strip: usize, row: usize, state: u8) -> u64 {
        let planes = self.row(strip, row).enumerate();
        !planes.fold(0, |differing, (plane, word)| differing | word ^ spread(state, plane))
    }

    pub fn count_live(&self) -> u64 {
        self.count_picked(|strip, row| self.live(strip, row))
    }

    /// Counts the live cells that `pick` gives for each strip and row. One plane has only one live
    /// state, so there all of them count.
    fn count_picked(&self, pick: impl Fn(usize, usize) -> u64) -> u64 {
        if self.depth == 1 {
            return self.words.iter().map(|word| u64::from(word.count_ones())).sum();
        }
        let rows = (0..self.len()).flat_map(|strip| (0..self.pitch).map(move |row| (strip, row)));
        rows.map(|(strip, row)| u64::from(pick(strip, row).count_ones())).sum()
    }

    /// The box around a strip's live cells, with the strip's corner at `(x, y)`.
    pub fn bounds(&self, strip: usize, (x, y): (i64, i64)) -> Option<Corners> {
        let top = (0..self.pitch).find(|&row| self.live(strip, row) != 0)? as i64;
        let bottom = (0..self.pitch).rfind(|&row| self.live(strip, row) != 0)? as i64;
        let columns = self.strip(strip).iter().fold(0, |columns, word| columns | word);
        let (left, right) = (columns.trailing_zeros(), columns.ilog2());
        Some(((x + i64::from(left), y + top), (x + i64::from(right), y + bottom)))
    }

    /// A strip's live cells, with the strip's corner at `(x, y)`.
    pub fn live_cells(&self, strip: usize, (x, y): (i64, i64)) -> impl Iterator<Item = LiveCell> {
        (0..self.pitch).flat_map(move |row| {
            let cell = move |bit| (x + bit as i64, y + row as i64, self.get(strip, row, bit));
            ones(self.live(strip, row)).map(cell)
        })
    }
}

/// Whether two strips of one pitch hold the same cells, though one may have more planes.
pub(super) fn same_strip(one: &[u64], other: &[u64]) -> bool {
    let shared = one.len().min(other.len());
    one[..shared] == other[..shared] && is_empty(&one[shared..]) && is_empty(&other[shared..])
}

pub(super) fn is_empty(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}

/// The box around two boxes.
pub(super) fn enclose<T: Ord>(one: Corners<T>, (least, greatest): Corners<T>) -> Corners<T> {
    let ((left, top), (right, bottom)) = one;
    ((left.min(least.0), top.min(least.1)), (right.max(greatest.0), bottom.max(greatest.1)))
}

/// Cuts `length` cells from `x` on at the sides of strips, into `(strip, first bit, cells)`.
#[inline]
pub(super) fn pieces(x: i64, mut length: usize) -> impl Iterator<Item = (i64, usize, usize)> {
    let (mut strip, mut bit) = (x >> 6, (x & 63) as usize);
    std::iter::from_fn(move || {
        let piece = (strip, bit, length.min(WORD - bit));
        (strip, bit, length) = (strip + 1, 0, length - piece.2);
        (piece.2 > 0).then_some(piece)
    })
}
