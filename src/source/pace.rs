//! How Ctrl-C and the memory limit reach native code, such as a built-in or a reader.
//!
//! Such code polls nothing itself. The things that it is made of do: collecting a list or a set,
//! sorting, making a grid, reading a row of one, printing. Each calls [`pace`] first. If the work
//! has to stop, that unwinds to the nearest [`stoppable`], so no signature has to carry an error.
//! Only work that changes nothing but what it is building may be made stoppable.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;

use super::{Diagnostic, Result};

/// Whether work may go on, and take so many more bytes. Until it is set, nothing is ever stopped.
pub(crate) static PERMIT: OnceLock<fn(usize) -> Result<()>> = OnceLock::new();

/// A small step of work counts as so many bytes.
pub(crate) const STEP: usize = 32;
const BYTES_BETWEEN_PERMITS: isize = 4 << 20;

thread_local! {
    /// Outside stoppable work, it never runs out.
    static BYTES_LEFT: Cell<isize> = const { Cell::new(isize::MAX) };
}

/// Due before so many bytes are allocated or gone through.
#[inline]
pub(crate) fn pace(bytes: usize) {
    let left = BYTES_LEFT.get() - bytes.min(1 << 36) as isize;
    BYTES_LEFT.set(left);
    if left < 0 {
        ask(bytes);
    }
}

#[cold]
fn ask(bytes: usize) {
    BYTES_LEFT.set(BYTES_BETWEEN_PERMITS);
    if let Some(Err(refusal)) = PERMIT.get().map(|permit| permit(bytes)) {
        resume_unwind(Box::new(refusal));
    }
}

#[inline]
pub(crate) fn stoppable<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = BYTES_LEFT.replace(BYTES_BETWEEN_PERMITS);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    BYTES_LEFT.set(outer);
    outcome.unwrap_or_else(|thrown| match thrown.downcast::<Diagnostic>() {
        Ok(refusal) => Err(*refusal),
        Err(panic) => resume_unwind(panic),
    })
}

/// Also gives the bytes that `work` has paced.
#[cfg(test)]
pub(crate) fn paced<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = BYTES_LEFT.get();
    (work(), (before - BYTES_LEFT.get()) as usize)
}
