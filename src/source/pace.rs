//! How Ctrl-C and the memory limit reach native code, such as a built-in or a reader.
//!
//! Such code does no polling of its own. Its building blocks (collecting a list or a set, sorting,
//! making a grid, reading a row of one, printing) each call [`pace`] first. If the work has to
//! stop, `pace` unwinds to the nearest [`stoppable`], so no signature has to carry an error.
//! Only work that changes nothing but what it is building may be made stoppable.
//!
//! WebAssembly cannot unwind, so the playground sets no permit, and replaces its worker instead.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;

use super::{Diagnostic, Result};

/// Decides whether work may go on and take so many more bytes. Until it is set, nothing is stopped.
pub(crate) static PERMIT: OnceLock<fn(usize) -> Result<()>> = OnceLock::new();

/// A small step of work counts as so many bytes.
pub(crate) const STEP: usize = 32;
const BYTES_BETWEEN_PERMITS: isize = 4 << 20;
/// So that the count cannot overflow.
const MOST_COUNTED: usize = 1 << 30;

thread_local! {
    /// The bytes until [`PERMIT`] is next asked. Outside stoppable work, they never run out.
    static BYTES_LEFT: Cell<isize> = const { Cell::new(isize::MAX) };
}

/// Call this before allocating or processing so many bytes.
#[inline]
pub(crate) fn pace(bytes: usize) {
    let left = BYTES_LEFT.get() - bytes.min(MOST_COUNTED) as isize;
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

/// Runs `work`, and gives the refusal as an error if [`pace`] stops it.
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
