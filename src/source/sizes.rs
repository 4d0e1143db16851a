//! A program's ints have 64 bits everywhere, but a `usize` has only 32 in WebAssembly. There `as usize`
//! would wrap, and turn a huge index into a small one. These cost nothing on a 64-bit machine.
//! The modules in which such ints arrive turn on `clippy::cast_possible_truncation`.

/// An int as an index. One that is negative or too large is out of range for every collection.
#[inline(always)]
pub(crate) fn to_index(int: i64) -> usize {
    usize::try_from(int.cast_unsigned()).unwrap_or(usize::MAX)
}

/// A number of things: 0 if it is negative, and at most `isize::MAX`, which is over every limit.
#[inline(always)]
pub(crate) fn to_count(number: impl Into<i128>) -> usize {
    isize::try_from(number.into().max(0)).unwrap_or(isize::MAX).cast_unsigned()
}
