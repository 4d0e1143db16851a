//! Files, spans, limits and the one diagnostic type. Knows nothing of the language.

mod diagnostic;
mod escape;
mod excerpt;
mod files;
pub(crate) mod limits;
pub(crate) mod pace;
mod report;
mod sizes;
mod suggest;
#[cfg(test)]
mod tests;
pub(crate) mod threads;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Code, Result};
pub(crate) use escape::{escape, escape_lines};
pub(crate) use files::{FileId, LineColumn, Source, Sources, Span};
pub(crate) use sizes::{to_count, to_index};
pub(crate) use suggest::{closest, did_you_mean, joined, plural, what_was_meant};

/// Web pages put these where their authors typed spaces.
pub(crate) const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// Runs `work` with room on the native stack, for recursion whose depth a program decides.
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    with_stack(256 << 10, 8 << 20, work)
}

/// Runs `work` on a new stack of `size` bytes, unless `needed` are left. A browser's stack cannot
/// grow, so there the [`limits`] on depth are lower.
pub(crate) fn with_stack<T>(needed: usize, size: usize, work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(needed, size, work);
    #[cfg(target_family = "wasm")]
    return (needed, size, work()).2;
}
