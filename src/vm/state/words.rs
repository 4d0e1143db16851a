//! The word registers of the frame that is running.

use super::Stack;
use crate::vm::code::{Pair, Word};
use crate::world::Point;

/// They are read without bounds checks, which would double the instructions of most ops.
#[derive(Clone, Copy)]
pub(in crate::vm) struct Words {
    first: *mut i64,
    #[cfg(debug_assertions)]
    count: Word,
}

// SAFETY, for every access: `Words::of` has the caller's promise.
impl Words {
    /// # Safety
    /// It may be asked only for the registers that the top frame's ops name, which
    /// `Routine::verify` has checked, and only until a frame is pushed, which may move them.
    #[inline(always)]
    pub unsafe fn of(stack: &mut Stack) -> Words {
        Words {
            #[cfg(debug_assertions)]
            count: stack.top().routine.size.words,
            first: stack.words.as_mut_ptr().wrapping_add(stack.base.words),
        }
    }

    #[inline(always)]
    fn address(self, word: Word, _length: Word) -> *mut i64 {
        #[cfg(debug_assertions)]
        assert!(word + _length <= self.count, "w{word} is not this frame's");
        self.first.wrapping_add(word as usize)
    }

    #[inline(always)]
    pub fn get(self, word: Word) -> i64 {
        unsafe { self.address(word, 1).read() }
    }

    #[inline(always)]
    pub fn set(self, word: Word, int: i64) {
        unsafe { self.address(word, 1).write(int) }
    }

    #[inline(always)]
    pub fn pair(self, pair: Pair) -> Point {
        // Two loads, since one wide load of two narrow stores would stall.
        let first = self.address(pair, 2);
        unsafe { Point::new(first.read_volatile(), first.add(1).read_volatile()) }
    }

    #[inline(always)]
    pub fn set_pair(self, pair: Pair, point: Point) {
        unsafe { self.address(pair, 2).cast::<[i64; 2]>().write([point.x, point.y]) }
    }
}
