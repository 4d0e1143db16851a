//! Native simulators that run from tables. They know nothing of the language.

pub(crate) mod automaton;
pub(crate) mod router;
pub(crate) mod slide;
pub(crate) mod stencil;
pub(crate) mod sweep;
pub(crate) mod table;
pub(crate) mod walker;

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
