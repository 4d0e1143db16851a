//! The word registers of the frame that is running.

use super::Word;
use crate::world::Point;

/// They are read without bounds checks, which would double the instructions of most ops.
#[derive(Clone, Copy)]
pub(super) struct Words(pub *mut i64);

// SAFETY, for all four: the compiler counts every register that it names in `Code::size`, for which
// `Stack::push` makes room, and the pointer is taken anew after anything that may move the bank.
impl Words {
    #[inline(always)]
    pub fn get(self, word: Word) -> i64 {
        unsafe { self.0.add(word as usize).read() }
    }

    #[inline(always)]
    pub fn set(self, word: Word, int: i64) {
        unsafe { self.0.add(word as usize).write(int) }
    }

    #[inline(always)]
    pub fn pair(self, first: Word) -> Point {
        // Two loads, since one wide load of two narrow stores would stall.
        let first = self.0.wrapping_add(first as usize);
        unsafe { Point::new(first.read_volatile(), first.add(1).read_volatile()) }
    }

    #[inline(always)]
    pub fn set_pair(self, first: Word, pair: Point) {
        unsafe { self.0.add(first as usize).cast::<[i64; 2]>().write([pair.x, pair.y]) }
    }
}
